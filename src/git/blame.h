/* Asking git where a line came from, and showing the commit. Paths start at the top of the work
 * tree. Names and paths may be untrusted. */
#pragma once

#include "git/repo.h"

/* In full; empty for none. */
typedef struct {
    char text[65];
} ObjectId;

/* What a name such as "HEAD:path" or "ID^{commit}" stands for. That it stands for nothing is an
 * answer, and no failure. */
__attribute__((format(printf, 4, 5))) bool git_look_up(Git git, ObjectId *id, Error *error,
                                                       const char *format, ...);

/* These two fail, and say so, if there is no such commit. Parents count from 1. */
bool git_find_commit(Git git, Slice name, ObjectId *commit, Error *error);
bool git_find_parent(Git git, Slice name, size_t which, ObjectId *parent, Error *error);

/* The latest commit that put a blob at `path` or took it away; none if git fails. */
ObjectId git_commit_changing_blob(Git git, const ObjectId *blob, const char *path);

typedef struct {
    const char *path;
    size_t line;
    ObjectId commit;       /* with none, the file is taken to follow HEAD, */
    const Slice *contents; /* and to hold this, or with NULL what is in the work tree */
    bool ignores_space;
} BlameQuestion;

/* Zeroed at first. The caller frees the path. */
typedef struct {
    ObjectId commit; /* none for a line that is not committed */
    Buffer path;     /* there; in git's quotes if it needs them */
    size_t line;
} Blame;

/* Follows renames, and git's settings for blame. */
bool git_blame(Git git, BlameQuestion question, Blame *blame, Error *error);

/* Each adds paths that end with NUL, or none if git fails: of the files in which a commit adds or
 * removes `text`, and of the work tree's files that hold it. */
void git_files_changing(Git git, Slice commit, Slice text, Buffer *paths);
void git_files_holding(Git git, Slice text, Buffer *paths);

/* `ids` has one on each line. For each commit that is known, it adds a NUL and "ID\tDATE\tAUTHOR\n"
 * to `out`, and then with `sizes` git's line of statistics, if the commit has one. */
bool git_describe_commits(Git git, Slice ids, bool sizes, Buffer *out, Error *error);

/* Starts `git show`, against the first parent. It does not wait, and the caller must child_wait. */
bool git_start_show(const ObjectId *commit, ChildStreams streams, pid_t *pid, Error *error);
