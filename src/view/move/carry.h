/* Carrying the place, the folds and the expanded context over to a view of reloaded input. */
#pragma once

#include "view/move/viewport.h"

/* `to` is a new viewport on the new view, of the same size. */
void carry_over(Viewport *from, Viewport *to);
