/* A temporary store of objects beside the repository's own. git reads both and writes only here, so
 * trees can be made and compared while the repository gains nothing that a push could publish. */
#pragma once

#include "base/side.h"
#include "diff/diff.h"
#include "git/listing.h"

/* Zeroed at first. Owns the folder; the others are variables for git. */
typedef struct {
    Buffer folder, objects, index;
} Annex;

/* `kept` is a folder of further objects to read, which need not exist. Close it regardless. */
bool annex_open(Annex *annex, Git git, const char *kept, Error *error);
void annex_close(Annex *annex);

/* One path's difference between two trees. The paths differ only for a rename. Owns them. */
typedef struct {
    char *paths[SIDE_COUNT];
    GitEntry entries[SIDE_COUNT];
} TreeChange;

/* Sorted by new path. Zeroed at first. */
typedef VEC(TreeChange) TreeChanges;

void tree_change_free(TreeChange *change);
void tree_changes_free(TreeChanges *changes);
/* Adds the ids of its blobs. */
void tree_change_add_blobs(const TreeChange *change, Strings *ids);
/* The change that has `path` on that side, or NULL. */
const TreeChange *tree_changes_find(const TreeChanges *changes, Side side, const char *path);

/* Every tree and commit below is given by its id. */

/* Fills an empty list. With `breaks`, a file that was renamed is found even if another took its
 * name. */
bool annex_compare(const Annex *annex, Git git, const char *from, const char *to, bool breaks,
                   TreeChanges *out, Error *error);
/* Adds the blob at `path` in `tree` or, if `path` is NULL, the blob with that id. Where there is
 * none, it adds nothing and clears `*exists`. */
bool annex_read(const Annex *annex, Git git, const char *tree, const char *path, Buffer *out,
                bool *exists, Error *error);
/* Adds to a list, and sorts, those of `ids` that name no object. */
bool annex_list_missing(const Annex *annex, Git git, const Strings *ids, Strings *out,
                        Error *error);

/* The three that write share an index, so only one thread may use them. */

/* Sets `tip` to a commit, on `head`, of all that `git add -A` would stage; or to `head` itself if
 * that is nothing. */
bool annex_commit_work_tree(const Annex *annex, Git git, const char *head, char tip[GIT_ID_BYTES],
                            Error *error);
bool annex_write_blob(const Annex *annex, Git git, Slice bytes, GitEntry *entry, Error *error);
/* Adds an edit for annex_edit_tree. A zeroed entry removes the path. `like` is any id. */
void annex_add_edit(Buffer *edits, const char *path, const GitEntry *entry, const char *like);
/* With no `tree`, it starts from nothing. */
bool annex_edit_tree(const Annex *annex, Git git, const char *tree, Slice edits,
                     char out[GIT_ID_BYTES], Error *error);

bool annex_has_kept(const char *kept, const char *id);
/* Copies objects into the folder `kept`, where no `git gc` looks. */
bool annex_keep(const Annex *annex, Git git, const Strings *ids, const char *kept, Error *error);

typedef struct {
    const char *from, *to;
    bool by_commit; /* as a log, oldest first */
    size_t context; /* NONE leaves it to git's configuration */
    SpaceMode space;
} AnnexDiff;

bool annex_diff(const Annex *annex, Git git, AnnexDiff diff, Sink sink, Error *error);
