/* The whole texts of files, which give exact syntax colour and more context. The view's owner
 * fetches them and hands them in. */
#pragma once

#include "origin/file_text.h"
#include "view/view.h"

/* NULL if it is not at hand. Valid until file_texts_trim, unless it is held. */
FileText *file_texts_find(const View *view, size_t file);
/* Whether the file's text could improve its colours, and has not been sought yet. */
bool file_texts_would_help(const View *view, size_t file);
/* The same, for an owner that must wait for the text: only if a hunk leaves its colours in doubt.
 */
bool file_texts_are_needed(const View *view, size_t file);

/* Keeps a hold on `text`. NULL says that there is none to be had. */
void file_texts_put(View *view, size_t file, FileText *text);
/* Drops old texts that were not used since the last call. */
void file_texts_trim(View *view);
void file_texts_free(View *view);
