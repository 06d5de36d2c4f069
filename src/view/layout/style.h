/* What a piece of a row means. Themes turn these roles into colours. */
#pragma once

#include "syntax/lexer.h"

/* What the text lies on. */
typedef enum {
    BG_NONE,
    BG_DEL_KEPT, /* the three strengths: text that is on both sides, */
    BG_ADD_KEPT,
    BG_DEL, /* a line that is wholly on one, */
    BG_ADD,
    BG_DEL_WORD, /* and changed words */
    BG_ADD_WORD,
    BG_DEL_QUIET, /* changes that need no reading */
    BG_ADD_QUIET,
    BG_DEL_SIGN, /* under the sign of a line that is wholly removed or new */
    BG_ADD_SIGN,
    BG_MOVED_DEL,
    BG_MOVED_ADD,
    BG_OURS,
    BG_BASE,
    BG_THEIRS,
    BG_OURS_WORD,
    BG_THEIRS_WORD,
    BG_ABSENT, /* where one half has no line */
    BG_FILE,
    BG_BAR,
    BG_NOTE,
    BG_CURSOR,
    BG_SELECTION,
    BG_MATCH,
    BG_CURRENT_MATCH,
    BG_COUNT,
} BgRole;

/* What the text is. Each TokenKind is such a role too. */
typedef enum {
    FG_TEXT = TOKEN_PLAIN,
    FG_DIM = TOKEN_KIND_COUNT,
    FG_GUTTER,
    FG_DEL,
    FG_ADD,
    FG_DEL_NUMBER,
    FG_ADD_NUMBER,
    FG_MOVED,
    FG_MECHANICAL,
    FG_HUNK,
    FG_TITLE,
    FG_COMMIT,
    FG_STAND_IN,
    FG_WARNING,
    FG_NOTE,
    FG_ACCENT,
    FG_COUNT,
} FgRole;

enum { ATTR_BOLD = 1, ATTR_DIM = 2, ATTR_ITALIC = 4, ATTR_UNDERLINE = 8, ATTR_REVERSE = 16 };

/* The terminal's default (0), COLOUR_INDEXED | n, or COLOUR_RGB | 0xRRGGBB. */
typedef uint32_t Colour;
enum { COLOUR_INDEXED = 1 << 24, COLOUR_RGB = 2 << 24, COLOUR_VALUE = 0xFFFFFF };

typedef struct {
    uint8_t bg_role, fg_role;
    uint16_t attrs;
    Colour fg, bg; /* set only for text that brings its own colours */
} Style;

static inline Style style_of(unsigned bg_role, unsigned fg_role) {
    return (Style){.bg_role = (uint8_t)bg_role, .fg_role = (uint8_t)fg_role};
}

/* What a line's sign lies on. */
static inline BgRole sign_background(BgRole line) {
    return line == BG_DEL ? BG_DEL_SIGN : line == BG_ADD ? BG_ADD_SIGN : line;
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
    SYMBOL_ABSENT,
    SYMBOL_MECHANICAL,
    SYMBOL_ARROW, /* the only one that may take two columns */
    SYMBOL_COUNT,
} Symbol;

/* A decoration, in Unicode or in ASCII. */
Slice symbol_text(Symbol symbol, bool ascii);
