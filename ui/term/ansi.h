/* Styles as ANSI escape sequences, for output outside the full-screen view. */
#pragma once

#include "term/theme.h"

typedef struct {
    char text[23];
    uint8_t len;
} ColourCode;

typedef struct {
    Look look;
    ColourCode fg, bg;
} CodedLook;

/* Borrows the theme. */
typedef struct {
    const Theme *theme;
    Look now;
    CodedLook roles[BG_COUNT][FG_COUNT];
} Pen;

void pen_init(Pen *pen, const Theme *theme);
/* Adds what changes the current look to that of `style`. A plain theme adds nothing at all. */
void pen_set(Pen *pen, Style style, Buffer *out);
void pen_reset(Pen *pen, Buffer *out);
/* Adds text in the current look. A tab only moves the cursor, so what it passes over is painted. */
void pen_add_text(const Pen *pen, Slice text, Buffer *out);
/* Adds the row and a newline, without blanks that nobody could see. */
void pen_add_row(Pen *pen, const Row *row, Buffer *out);
