/* File names as git writes them. */
#pragma once

#include "base/buffer.h"

/* Adds `prefix` and `path`, in C quotes if git would quote it or it holds one of `also_quoted`. */
void quote_add_name(Buffer *out, const char *prefix, const char *path, const char *also_quoted);
