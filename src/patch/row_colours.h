/* Telling the producer's colours in a hunk from escape bytes that belong to a file's content. Each
 * producer puts its colours in known places, so any sequence elsewhere came from the file. */
#pragma once

#include "base/buffer.h"

/* How a producer colours rows. */
typedef enum {
    PAINTER_NONE,
    PAINTER_GIT,
    PAINTER_DIFF, /* GNU diff */
    PAINTER_COLORDIFF,
    PAINTER_JJ,
    PAINTER_HG,
    PAINTER_XTERM, /* hg's terminfo mode, by the terminal's reset */
    PAINTER_SCREEN,
    PAINTER_LINUX,
    PAINTER_RXVT,
    PAINTER_ANSI,
    PAINTER_COUNT
} Painter;

/* The painter that a hunk's header is written in. It comes without margin or line ending. */
Painter painter_of_hunk(Slice header);

static inline bool painter_colours_words(Painter painter) {
    return painter != PAINTER_NONE && painter != PAINTER_GIT && painter != PAINTER_DIFF &&
           painter != PAINTER_COLORDIFF;
}

/* A row without the producer's colours, in `text` or added to `out`. With PAINTER_NONE, a row that
 * starts with a colour shows its own painter. `markers` counts its marker columns. */
Slice row_colours_strip(Slice text, Painter painter, size_t markers, Buffer *out);

/* Whether a CR is the last thing in `row` but for colours. */
bool row_colours_end_with_cr(Slice row);
