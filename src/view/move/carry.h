/* Carrying the place, the folds and the expanded context over to a view of reloaded input. */
#pragma once

#include "view/move/viewport.h"

/* A file of `to` whose text has yet to be sought for its context to be carried; or NONE. */
size_t carry_missing_text(const View *from, const View *to);
/* The file of `to` that stands for one of `from`, or NONE. */
size_t carry_counterpart(const View *from, size_t file, const View *to);

/* `to` is a new viewport on the new view, of the same size. */
void carry_over(const Viewport *from, Viewport *to);
