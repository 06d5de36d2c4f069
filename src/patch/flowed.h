/* Undoes format=flowed (RFC 3676), where a line that ends with a space goes on in the next, and one
 * that starts with a space has been given another. */
#pragma once

#include "base/buffer.h"

/* Zeroed but for the option. */
typedef struct {
    bool deletes_space; /* the space at a break was added, and is not the text's */
    bool is_open;       /* the last line goes on */
    size_t depth;       /* of its quotation */
} Flowed;

/* Adds a line, which comes with its ending. */
void flowed_add_line(Flowed *flowed, Slice line, Buffer *out);
