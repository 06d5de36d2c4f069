/* Decodes saved mails as they arrive: one mail or a mailbox, whose parts may be in
 * quoted-printable, base64 or format=flowed. Headers and all else pass unchanged, and so does input
 * that does not start as a mail. The result does not depend on how the input is cut up. */
#pragma once

#include "patch/flowed.h"
#include "patch/mail_fields.h"
#include "patch/transfer.h"

typedef enum {
    MAIL_OFF,    /* there is nothing to decode, now or later */
    MAIL_SOUGHT, /* no header yet */
    MAIL_HEADER,
    MAIL_BODY,
} MailStage;

enum { MAIL_MOST_DEPTH = 6 };

/* Zeroed, it is off; set `stage` to MAIL_SOUGHT to use it. Owns its buffers. */
typedef struct {
    MailStage stage;
    size_t lines_sought;
    bool found;        /* a mail's header has been seen */
    bool mid_line;     /* `line` is not the first piece of a very long line */
    bool owes_newline; /* the decoded text so far ends within a line */
    MailFields fields; /* of the header being read, and then of its body */
    MailBoundary boundaries[MAIL_MOST_DEPTH];
    size_t depth;
    Base64 base64;
    Flowed flowed;
    Buffer line, field, unflowed;
} MailDecoder;

/* Adds to `out` what `bytes` make ready. Running out of memory sets `out->failed`. */
void mail_decode(MailDecoder *decoder, Slice bytes, Buffer *out);
/* Adds what is left at the end of the input. */
void mail_finish(MailDecoder *decoder, Buffer *out);
void mail_free(MailDecoder *decoder);
