/* Finding a commit's subject among its first lines, which come without colours or margin. */
#pragma once

#include "base/buffer.h"
#include "patch/commit.h"

/* Zeroed but for the style. */
typedef struct {
    CommitStyle style;
    size_t lines;
    bool in_field, in_message, in_export;
    bool ends_encoded; /* the field so far ends with an encoded word */
} SubjectSearch;

/* Takes a commit's next line, adding to `subject` any of that it holds. True once it is whole. */
bool subject_take(SubjectSearch *search, Slice line, Buffer *subject);
