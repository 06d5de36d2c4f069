/* UTF-8 over untrusted bytes: a byte that is not valid UTF-8 counts as one code point. */
#pragma once

#include "base/buffer.h"

#define UTF8_BOM "\xEF\xBB\xBF"
enum { UTF8_INVALID = -1 };

/* Decodes the code point at `at`, which is inside `text`, and returns its length in bytes. */
size_t utf8_decode(Slice text, size_t at, int32_t *point);
void utf8_add(Buffer *out, int32_t point);
size_t utf8_count(Slice text);
/* The byte offset after `points` code points, or the length if there are fewer. */
size_t utf8_offset(Slice text, size_t points);
/* The start of the code point that holds byte `at`. */
size_t utf8_start(Slice text, size_t at);

/* The end of the grapheme cluster that starts at `at`. Clusters are cut at LIMIT_CLUSTER_BYTES. */
size_t cluster_end(Slice text, size_t at);
/* The start of the grapheme cluster that holds byte `at`; the length when `at` is past the end. */
size_t cluster_start(Slice text, size_t at);

/* Letters, digits, marks and connectors such as the underscore. */
bool is_word_point(int32_t point);
/* Whether the character at `at` is selected together with the word around it. Text without spaces
 * goes a character at a time. */
bool word_continues_at(Slice text, size_t at);
