/* The files on disk behind a diff that our own engine made. Nothing here waits. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "diff/compare.h"
#include "git/paths.h"

/* The file in `operand` that the diff calls `path`. The caller frees it. */
char *compared_file(const Operand *operand, Slice path, Error *error);
/* Adds the path under which that file's notes are kept. */
void compared_add_note_path(const Operand *operand, const RepoPaths *paths, Slice path,
                            Buffer *out);
/* Adds the path of the viewed mark of a file in any diff. `compared` is both operands, or NULL. */
void compared_add_mark_path(const Operand *compared, const RepoPaths *paths, Slice path,
                            Buffer *out);
/* A number that changes with the file; 0 if there is none. */
uint64_t compared_stamp(const Operand *operand, Slice path);
