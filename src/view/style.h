/* What a piece of a row means. Themes turn these roles into colours. */
#pragma once

#include "syntax/lexer.h"

/* What the text lies on. */
typedef enum {
    TINT_NONE,
    TINT_DEL,
    TINT_ADD,
    TINT_DEL_WORD,
    TINT_ADD_WORD,
    TINT_MOVED_DEL,
    TINT_MOVED_ADD,
    TINT_OURS,
    TINT_BASE,
    TINT_THEIRS,
    TINT_FILE,
    TINT_BAR,
    TINT_NOTE,
    TINT_CURSOR,
    TINT_SELECTION,
    TINT_MATCH,
    TINT_CURRENT_MATCH,
    TINT_COUNT,
} Tint;

/* What the text is. Each TokenKind is an ink too. */
typedef enum {
    INK_TEXT = TOKEN_PLAIN,
    INK_DIM = TOKEN_KIND_COUNT,
    INK_GUTTER,
    INK_DEL,
    INK_ADD,
    INK_MOVED,
    INK_HUNK,
    INK_TITLE,
    INK_COMMIT,
    INK_STAND_IN,
    INK_WARNING,
    INK_NOTE,
    INK_ACCENT,
    INK_COUNT,
} Ink;

enum { ATTR_BOLD = 1, ATTR_DIM = 2, ATTR_ITALIC = 4, ATTR_UNDERLINE = 8, ATTR_REVERSE = 16 };

/* The terminal's default (0), COLOUR_INDEXED | n, or COLOUR_RGB | 0xRRGGBB. */
typedef uint32_t Colour;
enum { COLOUR_INDEXED = 1 << 24, COLOUR_RGB = 2 << 24, COLOUR_VALUE = 0xFFFFFF };

typedef struct {
    uint8_t tint, ink;
    uint16_t attrs;
    Colour fg, bg; /* set only for text that brings its own colours */
} Style;

static inline Style style_of(unsigned tint, unsigned ink) {
    return (Style){.tint = (uint8_t)tint, .ink = (uint8_t)ink};
}

static inline bool style_equal(Style a, Style b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

typedef enum {
    SYMBOL_DIVIDER,
    SYMBOL_CURSOR,
    SYMBOL_WRAP,
    SYMBOL_GAP,
    SYMBOL_SPACE,
    SYMBOL_TAB,
    SYMBOL_MORE_LEFT,
    SYMBOL_MORE_RIGHT,
    SYMBOL_ELLIPSIS,
    SYMBOL_MINUS,
    SYMBOL_NOTE_BAR,
    SYMBOL_NOTE,
    SYMBOL_VIEWED,
    SYMBOL_ARROW, /* the only one that may take two columns */
    SYMBOL_COUNT,
} Symbol;

/* A decoration, in Unicode or in ASCII. */
Slice symbol_text(Symbol symbol, bool ascii);
