/* What the header of a mail, or of one of its parts, says about the body. */
#pragma once

#include "base/slice.h"

typedef enum { ENCODING_NONE, ENCODING_QUOTED, ENCODING_BASE64 } MailEncoding;

/* The standard allows 70. */
enum { MAIL_BOUNDARY_BYTES = 200 };

typedef struct {
    char bytes[MAIL_BOUNDARY_BYTES];
    size_t len;
} MailBoundary;

/* Zeroed before the first field. */
typedef struct {
    bool is_mail;    /* it has a field that only mail has */
    bool is_opaque;  /* the body is a picture, a page or the like, and no patch */
    bool is_message; /* the body is another mail */
    bool is_flowed, deletes_space;
    MailEncoding encoding;
    MailBoundary boundary; /* empty unless the body has parts */
} MailFields;

/* Whether `line` starts with a name and a colon. */
bool mail_is_field(Slice line);

/* Takes a whole field, its folded lines joined. */
void mail_fields_take(MailFields *fields, Slice field);
