/* JSON output. */
#pragma once

#include "base/buffer.h"

/* Adds `text` as a quoted string. Each invalid byte becomes U+FFFD, so code-point offsets hold.
 * Controls and bidi overrides are escaped, so the result is safe on a terminal too. */
void json_add_string(Buffer *out, Slice text);
