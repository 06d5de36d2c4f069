/* SHA-1, by which GitLab names a path in a line's code. It guards nothing, and is not worth a
 * library that every start of the pager would have to load. */
#pragma once

#include "base/slice.h"

enum { SHA1_HEX_BYTES = 41 };

void sha1_hex(Slice text, char hex[SHA1_HEX_BYTES]);
