/* The built-in languages, each compiled when it is first asked for, and the user's own. */
#pragma once

#include "syntax/lexer.h"

typedef struct Languages Languages;

/* `user_folder` holds *.ini files that win over the built-in ones; it may be NULL or missing.
 * Returns NULL when memory runs out. */
Languages *languages_new(const char *user_folder);
void languages_free(Languages *languages);

/* By file name, then extension, then the shebang or editor mode in `first_line`, which may be
 * empty. NULL if there is none. The result lives as long as `languages`. */
const Language *languages_find(Languages *languages, Slice path, Slice first_line);

/* NULL, or "FILE:LINE: cause" for the first mistake in a definition. The rest still works. */
const char *languages_problem(const Languages *languages);
/* Whether a language is missing, or lacks rules, for want of memory. Takes NULL. */
bool languages_ran_out(const Languages *languages);
