/* A note and its replies as the text of a mail. None of it can be taken for a quote, a diff, a
 * signature or the start of another mail. */
#pragma once

#include "mail/mentions.h"

/* Adds it as paragraphs, each with a blank line after it. What `sender` did not write is indented
 * under its author's name. */
void prose_add(const Mention *mention, Slice sender, Buffer *out);

/* Whether a reader would take some line of `prose` to say that the quote was cut there. */
bool prose_looks_like_cut(Slice prose);
