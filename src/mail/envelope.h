/* What a reply needs of a mail's header. All of it is untrusted: a reply's header is made anew from
 * the parts that are understood, so nothing in one field can start another. */
#pragma once

#include "base/buffer.h"

typedef enum {
    FIELD_FROM,
    FIELD_REPLY_TO,
    FIELD_TO,
    FIELD_CC,
    FIELD_SUBJECT,
    FIELD_DATE,
    FIELD_MESSAGE_ID,
    FIELD_IN_REPLY_TO,
    FIELD_REFERENCES,
    FIELD_COUNT,
} EnvelopeField;

/* Zeroed at first. Owns the values, which are unfolded but still encoded. */
typedef struct {
    Buffer values[FIELD_COUNT];
    bool is_plain; /* they are a commit's, and so have no encoded words */
} Envelope;

/* Takes a whole field, its folded lines joined. */
void envelope_take(Envelope *envelope, Slice field);
bool envelope_failed(const Envelope *envelope);
void envelope_free(Envelope *envelope);

static inline Slice envelope_value(const Envelope *envelope, EnvelopeField field) {
    return slice_trim(buffer_slice(&envelope->values[field]));
}

/* Adds the sender's name or else address, as one safe line; or nothing. */
void envelope_add_sender(const Envelope *envelope, Buffer *out);
/* Adds the header of a reply to all, with the blank line after it. It leaves the sender, the date
 * and its own id to whatever sends it. */
void envelope_add_reply(const Envelope *envelope, Buffer *out);
