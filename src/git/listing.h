/* What the index, or a commit, has at some paths. */
#pragma once

#include "base/git_objects.h"
#include "base/strings.h"
#include "git/repo.h"

/* Zeroed, there is nothing at the path. */
typedef struct {
    unsigned mode;
    char id[GIT_ID_BYTES];
} GitEntry;

static inline bool entry_is_file(const GitEntry *entry) {
    return entry->mode == GIT_FILE || entry->mode == GIT_PROGRAM;
}

static inline bool entry_equal(const GitEntry *a, const GitEntry *b) {
    return a->mode == b->mode && strcmp(a->id, b->id) == 0;
}

/* These are git's numbers, and git's bits. */
typedef enum { STAGE_MERGED = 0, STAGE_BASE = 1, STAGE_OURS = 2, STAGE_THEIRS = 3 } Stage;
enum { STAGE_COUNT = 4 };
enum { PATH_ASSUMED = 1 << 15, PATH_INTENDED = 1 << 29, PATH_SKIPPED = 1 << 30 };

/* All that an index holds for one path. A commit has only merged entries, and no flags. */
typedef struct {
    GitEntry stages[STAGE_COUNT];
    unsigned flags;
} PathState;

bool path_state_equal(const PathState *a, const PathState *b);
bool path_state_is_unmerged(const PathState *state);
/* Its entry as diffs see it: a path that is only intended to be added has none. */
GitEntry path_state_entry(const PathState *state);

typedef struct {
    char *path;
    PathState state;
} Listed;

/* Sorted by path. Zeroed at first; owns the paths. */
typedef VEC(Listed) PathListing;

/* Zeroed if the path is not there. Valid until the listing changes. */
const PathState *path_listing_find(const PathListing *listing, const char *path);
/* Takes "MODE ID", for a path that does not sort before the last. False when memory runs out. */
bool path_listing_add(PathListing *listing, Slice path, Slice mode, Slice id, Stage stage);
void path_listing_free(PathListing *listing);

/* Each adds what is at or below `paths`, which are sorted, to an empty listing. */
bool git_list_index(Git git, const Strings *paths, PathListing *out, Error *error);
/* `file` is the "GIT_INDEX_FILE=" of another index. */
bool git_list_other_index(Git git, const char *file, const Strings *paths, PathListing *out,
                          Error *error);
/* Before the first commit there is nothing. */
bool git_list_head(Git git, const Strings *paths, PathListing *out, Error *error);
/* Replaces `id` with HEAD's, or empties it before the first commit. Unlike git_resolve_commit, it
 * tells that from a failure. */
bool git_find_head(Git git, char id[GIT_ID_BYTES], Error *error);
