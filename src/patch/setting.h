/* What surrounds the diffs: a log, a mail or nothing. It decides what a doubtful line can be. */
#pragma once

#include "patch/landmark.h"

typedef enum {
    MEDIUM_EMPTY,      /* nothing has been read */
    MEDIUM_TEXT,       /* only text so far */
    MEDIUM_PREFACE,    /* text that ends by announcing something, as no log's message does */
    MEDIUM_PATCH,      /* diffs that are in no log or mail */
    MEDIUM_CUSTOM_LOG, /* text of no known form, and then one of git's own diffs */
    MEDIUM_LOG,
    MEDIUM_MAIL,
    MEDIUM_EXPORT, /* a commit written as a mail, where a quoted diff is part of the message */
} Medium;

static inline bool medium_is_undecided(Medium medium) {
    return medium == MEDIUM_EMPTY || medium == MEDIUM_TEXT || medium == MEDIUM_PREFACE;
}

typedef enum {
    ZONE_TEXT,
    ZONE_COMMIT,  /* just after a commit's first line */
    ZONE_MESSAGE, /* between that and its first file */
    ZONE_HEADER,
    ZONE_HUNKS,
    ZONE_OTHER_FORMAT, /* among the rows of a diff that is not unified */
    ZONE_BROKEN_OFF,   /* after a hunk of git's that ended early, as those of a word diff do */
} Zone;

/* Zeroed at the start of the input. */
typedef struct {
    uint8_t medium, zone;
    bool has_index : 1;      /* the file's header has git's "index" line */
    bool has_flush_line : 1; /* some line began at the very left, so indentation is no margin */
} Setting;

/* Takes the early end of a hunk, before the line that ends it. */
void setting_take_cut(Setting *setting);

/* Takes a line outside hunks, without its margin or leading colours. */
void setting_take(Setting *setting, Slice text, Landmark landmark, bool has_margin);

static inline bool setting_in_mail(const Setting *setting) {
    return setting->medium == MEDIUM_MAIL || setting->medium == MEDIUM_EXPORT;
}

static inline bool setting_in_message(const Setting *setting) {
    return setting->zone == ZONE_COMMIT || setting->zone == ZONE_MESSAGE;
}

/* Its lines may hold anything, even a diff, after a sign that is no margin. */
static inline bool setting_in_other_diff(const Setting *setting) {
    return setting->zone == ZONE_OTHER_FORMAT || setting->zone == ZONE_BROKEN_OFF;
}

static inline bool setting_in_file(const Setting *setting) {
    return setting->zone == ZONE_HEADER || setting->zone == ZONE_HUNKS;
}
