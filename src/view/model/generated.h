/* Files that programs write, and nobody reads. */
#pragma once

#include "patch/reader.h"

/* "lock file" or "generated file"; NULL for any other. */
const char *generated_reason(Reader *reader, size_t file);
