/* A review's open notes as mail: one reply for each patch that has any. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"
#include "review/database.h"

/* Owns both. The text is a mailbox of one mail, and is safe on a terminal. */
typedef struct {
    Buffer name; /* for its file: these sort as the series does */
    Buffer text;
} Reply;

/* Zeroed at first. */
typedef VEC(Reply) Replies;

/* The review has a snapshot. Release the replies even after a failure. */
bool replies_make(const Review *review, Replies *replies, Error *error);
void replies_free(Replies *replies);
