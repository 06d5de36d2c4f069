/* Notes as the Markdown that a forge is sent. */
#pragma once

#include "base/strings.h"
#include "forge/forge.h"

/* How much a note must say for itself, since its place does not. */
typedef struct {
    const char *place; /* such as "src/a.c:3-5"; or NULL */
    bool quotes;       /* its code */
    size_t lines;      /* that a suggestion replaces, if the forge can apply it there; else 0 */
} Wording;

/* Each adds paragraphs to `body`. */
void wording_add_note(const Forge *forge, const Note *note, Wording wording, Buffer *body);
void wording_add_text(Slice text, Buffer *body);
/* The start of what a reply answers. */
void wording_add_answered(const Note *note, Buffer *body);
