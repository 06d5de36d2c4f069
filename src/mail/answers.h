/* The comments in mailed replies, as notes on the code that they quote. */
#pragma once

#include "base/slice.h"
#include "review/database.h"

/* Whether the text is a mail or a mailbox rather than the JSON export. */
bool answers_are_in(Slice text);

/* Stores them all or none. Those that are here already are passed over; `*added` counts the others.
 */
bool answers_import(const Review *review, Slice mailbox, size_t *added, Error *error);
