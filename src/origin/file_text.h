/* The whole text of both sides of a changed file. One side comes from somewhere and is checked
 * against the hunks; the other is that side with the hunks applied. */
#pragma once

#include "origin/file_patch.h"

#include <stdatomic.h>

typedef struct {
    Buffer text;
    VEC(uint32_t) starts; /* of each line */
} SideText;

/* Freed with its last holder. It never changes once it is handed on, so threads may share it. */
typedef struct {
    atomic_size_t holders;
    SideText sides[SIDE_COUNT];
    bool has_old; /* a merge's hunks do not show all that its first parent differs in */
} FileText;

/* Makes both sides from `known`, which it takes and empties. The caller holds the result. NULL if
 * that is not the `side` which the hunks show. */
FileText *file_text_from(const FilePatch *patch, Side side, Buffer *known, Error *error);
/* Both take NULL. */
FileText *file_text_hold(FileText *text);
void file_text_release(FileText *text);

/* Whether `text` has every line of `excerpt` at its number. */
bool text_matches_excerpt(Slice text, const Excerpt *excerpt);

/* Line `number`, counted from 1, without its newline; empty if there is none. */
Slice side_text_line(const SideText *side, size_t number);
