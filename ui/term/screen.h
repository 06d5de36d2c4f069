/* The full-screen display. This is the only module that knows ncurses. */
#pragma once

#include "term/theme.h"
#include "term/tty.h"

typedef struct Screen Screen;

typedef struct {
    Depth depth;
    bool can_page;      /* it can move the cursor */
    bool is_known;      /* terminfo has an entry for it */
    bool may_ask_depth; /* it has 256 colours, and the user has left it to us to find more */
} Abilities;

/* What terminfo says of $TERM. An unknown one is taken to be like xterm, as they nearly all are. */
Abilities screen_abilities(void);

/* Takes the terminal over. NULL on failure. Borrows `tty` and `theme`. */
Screen *screen_open(Tty *tty, Abilities abilities, const Theme *theme);
void screen_close(Screen *screen);
/* The most colours that it can draw in. A theme with more is rounded. */
Depth screen_depth(const Screen *screen);
/* Gives the terminal to the shell or an editor, and takes it back. */
void screen_leave(Screen *screen);
void screen_enter(Screen *screen);
/* The same, after being stopped without the chance to leave. */
void screen_reclaim(Screen *screen);

void screen_resize(Screen *screen, size_t columns, size_t rows);
void screen_set_mouse(Screen *screen, bool on);
/* Makes the next screen_show send everything. */
void screen_forget(Screen *screen);

void screen_put(Screen *screen, size_t y, size_t x, const Row *row);
/* Moves the rows [top, top + height) up by `rows`, or down. */
void screen_scroll(Screen *screen, size_t top, size_t height, long rows);
/* Sends the changes. The cursor shows at (`y`, `x`), unless `y` is NONE. */
void screen_show(Screen *screen, size_t y, size_t x);
