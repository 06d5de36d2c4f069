/* A temporary store of objects beside the repository's own. git reads both and writes only here, so
 * trees can be made and compared while the repository gains nothing that a push could publish. */
#pragma once

#include "diff/diff.h"
#include "git/tree_changes.h"
#include "io/janitor.h"

/* Zeroed at first. Owns the folder; the others are variables for git. */
typedef struct {
    Buffer folder, objects, index;
    Janitor janitor;
} Annex;

/* `kept` is a folder of further objects to read, which need not exist. Close it regardless. */
bool annex_open(Annex *annex, Git git, const char *kept, Error *error);
void annex_close(Annex *annex);

/* Every tree and commit below is given by its id. */

/* Fills an empty list, sorted by new path. With `breaks`, a file that was renamed is found even if
 * another took its name. */
bool annex_compare(const Annex *annex, Git git, const char *from, const char *to, bool breaks,
                   TreeChanges *out, Error *error);
/* Adds the blob at `path` in `tree` or, if `path` is NULL, the blob with that id. Where there is
 * none, it adds nothing and clears `*exists`. */
bool annex_read(const Annex *annex, Git git, const char *tree, const char *path, Buffer *out,
                bool *exists, Error *error);
/* Is given each blob in turn; NULL if it is missing or too large. False stops the reading. */
typedef bool BlobTaker(void *context, const Slice *bytes);
bool annex_read_each(const Annex *annex, Git git, const Strings *ids, BlobTaker *take,
                     void *context, Error *error);
/* Adds to a list, and sorts, those of `ids` that name no object. */
bool annex_list_missing(const Annex *annex, Git git, const Strings *ids, Strings *out,
                        Error *error);

/* Those that write share files, so only one thread may use them. */

/* Sets `tip` to a commit, on `head`, of all that `git add -A` would stage; or to `head` itself if
 * that is nothing. */
bool annex_commit_work_tree(const Annex *annex, Git git, const char *head, char tip[GIT_ID_BYTES],
                            Error *error);
/* Blobs are put by in `drafts`, an empty list at first, so that one git can store them all. */
bool annex_draft_blob(const Annex *annex, Slice bytes, Strings *drafts, Error *error);
/* Adds their ids, in order. */
bool annex_store_drafts(const Annex *annex, Git git, const Strings *drafts, Strings *ids,
                        Error *error);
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
