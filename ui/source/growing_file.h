/* A file that is still being written, such as a log. Its input never ends. */
#pragma once

#include "source/source.h"

/* Whether `source` is a file that can be followed. */
bool growing_file_suits(const Source *source);
/* Borrows the path. */
Source *growing_file_source_new(const char *path, Error *error);
