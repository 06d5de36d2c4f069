/* The body of one reply: the parts of a letter that are discussed, quoted, with the notes between.
 * Each part of a hunk gets a header that counts it, so its lines keep their numbers. */
#pragma once

#include "mail/mentions.h"

/* `mentions` are all those of one letter, in order. */
void quoting_add_body(Series *series, const Mention *mentions, size_t count, Slice sender,
                      Buffer *out);
