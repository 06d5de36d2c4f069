/* The encodings that carry text through mail. */
#pragma once

#include "base/buffer.h"

/* Adds `text` with each "=XX" replaced by its byte. Any other "=" stays. */
void transfer_add_quoted(Slice text, Buffer *out);

/* The bits that do not yet make a byte. Zeroed at first. */
typedef struct {
    unsigned bits, count;
} Base64;

/* Whether `text` has only base64's digits and padding. */
bool transfer_is_base64(Slice text);
/* Adds the bytes that `text` completes. */
void transfer_add_base64(Base64 *state, Slice text, Buffer *out);

/* Adds a header's `text` with its encoded words, such as "=?UTF-8?q?caf=C3=A9?=", decoded. Those in
 * a character set other than UTF-8, ASCII and Latin-1 stay as they are. */
void transfer_add_words(Slice text, Buffer *out);

/* Names and keywords in mail may be in any case; `lower` is in lower case. */
bool transfer_starts(Slice text, const char *lower);
