/* Folded files: by hand, because they were viewed, or because nobody reads them. */
#pragma once

#include "view/view.h"

bool fold_is_closed(View *view, size_t file);
/* The user's own choice, which outlasts a reload. */
void fold_set(View *view, size_t file, bool closed);
void fold_set_all(View *view, bool closed);
/* Why the file would start folded, such as "lock file"; NULL if it would not. */
const char *fold_reason(View *view, size_t file);
