/* Folded files: by hand, because they were viewed, or because nobody reads them. */
#pragma once

#include "view/view.h"

bool fold_is_closed(const View *view, size_t file);
/* The user's own choice, which outlasts a reload. */
void fold_set(View *view, size_t file, bool closed);
/* Folds every file, or opens every file if that was the last thing done. */
void fold_toggle_all(View *view);
/* Forgets the user's choice for a file whose viewed mark is being changed. */
void fold_follow_viewed(View *view, size_t file, bool viewed);
/* Why the file would start folded, such as "lock file"; NULL if it would not. */
const char *fold_reason(const View *view, size_t file);
