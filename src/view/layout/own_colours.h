/* Text that brings its own colours, as `less -R` shows it. They become styles, so that no byte
 * of the input ever reaches the terminal. */
#pragma once

#include "view/layout/passage.h"

/* Replaces `out` with the styles of `raw`. Their offsets count the bytes that colour_strip_text
 * keeps. */
void own_colours_read(Slice raw, Stylings *out);
