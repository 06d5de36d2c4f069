/* Two files or folders, compared by our own engine. */
#pragma once

#include "source/source.h"

/* Borrows the paths and the labels, which may be NULL. An operand that is a pipe is read now. The
 * caller holds the result. */
Source *comparison_source_new(char *const paths[SIDE_COUNT], const char *const labels[SIDE_COUNT],
                              CompareOptions options, Error *error);
