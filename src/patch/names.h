/* File names as diff headers spell them. Each function replaces the contents of its buffers. */
#pragma once

#include "base/buffer.h"

/* Reads a name that may be in C quotes. */
void name_unquote(Slice text, Buffer *name);

/* Reads what follows "--- " or "+++ ", and returns the date or revision after the name. */
Slice name_read_labelled(Slice text, Buffer *name);

/* Splits what follows "diff --git ". Either name may already hold its side, from "---" or "+++". */
void names_split_git(Slice pair, Buffer *old_name, Buffer *new_name);

/* Splits the "A and B" of "Binary files A and B differ". False if it has no " and ". */
bool names_split_binary(Slice pair, Buffer *old_name, Buffer *new_name);

/* Drops git's source and destination prefixes, whatever they are. */
void names_drop_prefixes(Slice *old_name, Slice *new_name);
