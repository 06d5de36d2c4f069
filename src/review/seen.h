/* What a reviewer has seen: for each file, both sides of its change as they then were. A finished
 * round has all the files; marks made since are laid over the last one. */
#pragma once

#include "git/annex.h"
#include "review/database.h"

/* With no entries, it says that nothing of the file was seen. Owns the change. */
typedef struct {
    int64_t id; /* later ones are larger */
    TreeChange change;
    char base[GIT_ID_BYTES]; /* the commit that has the old side */
    bool is_mark;            /* rather than part of a finished round */
} Seen;

/* Oldest first. */
typedef VEC(Seen) SeenFiles;

enum { LATEST_SEEN = 0 };

/* Fills an empty list with a round, or with LATEST_SEEN. Release it regardless. */
bool seen_list(const Review *review, const char *name, size_t round, SeenFiles *out, Error *error);
void seen_free(SeenFiles *files);
/* The file's new side as it was first seen from `time` on. The id is empty if it had none. */
bool seen_find_first(const Review *review, const char *name, const char *path, int64_t time,
                     bool *is_found, char id[GIT_ID_BYTES], Error *error);
/* Equal for equal changes. */
uint64_t seen_digest(const TreeChange *change);

/* These store only the rows. The contents are the caller's to keep. */
bool seen_mark(const Review *review, const char *name, const char *base, const TreeChange *changes,
               size_t count, Error *error);
/* Takes back the mark on `path`, and says whether there was one. */
bool seen_unmark(const Review *review, const char *name, const char *path, bool *had_one,
                 Error *error);
/* Sets `*round` to its number. */
bool seen_finish_round(const Review *review, const char *name, const char *base, const char *head,
                       const TreeChanges *changes, size_t *round, Error *error);
