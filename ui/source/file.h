/* Sources that are only read: standard input, and a named file. The caller holds them. */
#pragma once

#include "source/source.h"

Source *stdin_source_new(Error *error);
/* Borrows the path. */
Source *file_source_new(const char *path, Error *error);

/* For the `pass_through` of any source that starts on a file. */
int source_copy_through(Source *source);
