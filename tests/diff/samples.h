/* Seeded texts for the engine's tests. Each function replaces the contents of its buffers. */
#pragma once

#include "support/support.h"

/* The kinds of line that a text is drawn from. */
typedef enum {
    SAMPLE_LETTERS, /* a few distinct lines, so that scripts tie */
    SAMPLE_CODE,    /* indentation, braces and blanks, so that blocks slide */
    SAMPLE_SPACES,  /* lines that differ in white space, CRLF included */
    SAMPLE_PROSE,   /* unique lines among blanks, so that common lines are stranded */
    SAMPLE_NUMBERS, /* lines that recur, but too rarely to be pruned */
    SAMPLE_KINDS,
} SampleKind;

typedef struct {
    SampleKind kind;
    size_t lines;   /* of the old text */
    size_t spacing; /* the mean distance between edits */
    size_t longest; /* lines on one side of an edit */
} Recipe;

void sample_pair(Random *random, Recipe recipe, Buffer *old_text, Buffer *new_text);
/* A pair of any kind, of up to `most_lines`, that may lack final newlines. */
void sample_any_pair(Random *random, size_t most_lines, Buffer *old_text, Buffer *new_text);
