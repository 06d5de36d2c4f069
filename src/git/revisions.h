/* Names of commits, and how commits are related. Where git cannot tell, the answer is false or
 * empty; where memory runs out, the buffer fails. Names may be untrusted: none can be an option. */
#pragma once

#include "git/listing.h"

/* Each replaces `out`, which is then NUL-terminated. */

bool git_resolve_commit(Git git, const char *name, Buffer *out);
/* The short name of the branch or tag that `name` stands for. */
bool git_name_ref(Git git, const char *name, Buffer *out);
/* The branch that is checked out, even before its first commit; otherwise "HEAD". */
void git_name_branch(Git git, Buffer *out);
/* The name under which the user's commits would be made, or else the login. */
void git_name_user(Git git, Buffer *out);
/* The commit's message, and its first paragraph on one line. */
bool git_read_message(Git git, const char *commit, Buffer *out);
bool git_read_title(Git git, const char *commit, Buffer *out);
/* A line of "ID TITLE" for each commit that `head` has and `base` lacks, newest first. */
bool git_list_commits(Git git, const char *base, const char *head, Buffer *out);
/* Adds to a list, and sorts, those ids and the ones that `branch` had before it was rewritten, as
 * far as its reflog goes. */
void git_list_past_commits(Git git, const char *base, const char *head, const char *branch,
                           Strings *out);
/* The newest commit that `head` shares with any of `others`. */
bool git_find_fork(Git git, const char *head, const Strings *others, Buffer *out);

/* Adds the default branch under each name that it has here: the remote's, and the local one. */
void git_list_default_branches(Git git, Strings *out);
/* Whether both ids, perhaps abbreviated, name commits, and one descends from the other. */
bool git_are_in_line(Git git, const char *a, const char *b, bool *ran_out);
