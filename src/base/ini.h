/* INI text, read by inih, with each mistake reported by file, line and cause. */
#pragma once

#include "base/error.h"
#include "base/slice.h"

/* Takes one setting, or fails with the cause alone. The strings last only for the call. */
typedef bool IniHandler(void *context, const char *section, const char *key, const char *value,
                        Error *cause);

/* Gives every well-formed setting to `handler`, even after a mistake. On failure `error` holds
 * "NAME:LINE: cause" for the first. Indenting a line does not continue the one before it. */
bool ini_read(const char *name, Slice text, IniHandler *handler, void *context, Error *error);
