/* How untrusted text appears on a terminal: its widths, and stand-ins for whatever would vanish,
 * reorder the line or drive the terminal.
 *
 * Widths come from libc's wcwidth, because ncurses lays out by it; utf8proc's differ on thousands
 * of code points. The program must have set LC_CTYPE. */
#pragma once

#include "base/buffer.h"

enum { GLYPH_BYTES = 160 };

typedef struct {
    size_t len;    /* bytes of input that it stands for */
    size_t width;  /* columns */
    bool stand_in; /* `shown` names the input rather than showing it */
    size_t shown_len;
    char shown[GLYPH_BYTES];
} Glyph;

static inline bool is_printable_ascii(char c) {
    return c >= ' ' && c <= '~';
}

/* How many leading bytes are printable ASCII that no later mark combines with. */
size_t glyph_plain_span(Slice text);

/* Reads the grapheme cluster at `at`. A tab is a control here: callers expand tabs themselves.
 * With `exact`, every invisible code point gets a stand-in and no emoji sequence is cut short,
 * which is how a change between two look-alikes is shown. */
void glyph_read(Slice text, size_t at, bool exact, Glyph *glyph);

/* Adds `text` with stand-ins, keeping the characters in `keep` (such as "\n\t") as they are. */
void glyph_add_safe(Buffer *out, Slice text, const char *keep);
/* The columns that glyph_add_safe's result takes. */
size_t glyph_width(Slice text);

/* For output that must keep its bytes: whether a code point, or the invalid `byte`, is a control
 * other than a tab, or reorders the line. */
bool glyph_can_drive_terminal(int32_t point, char byte);
