/* The version of a file that a comment was written on. From there it is followed like any note. */
#pragma once

#include "base/strings.h"
#include "forge/forge.h"
#include "review/writing.h"

typedef struct {
    const char *key;
    Slice text; /* no pointer if it cannot be had */
    size_t lines;
} AnchorFile;

/* Zeroed but for the first two. */
typedef struct {
    Session *session;
    const Pull *pull;
    VEC(AnchorFile) files;
    const char *commit; /* the last that was read from, and its snapshot or NULL */
    Snapshot *snapshot;
    Strings sought; /* the commits that were asked for */
} Anchors;

/* Fills in what the draft is on, in the session's memory. */
void anchors_place(Anchors *anchors, const Comment *comment, NoteDraft *draft);
void anchors_free(Anchors *anchors);
