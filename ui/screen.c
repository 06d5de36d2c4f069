#include "screen.h"

#include "base/asset.h"
#include "base/glyph.h"
#include "base/utf8.h"
#include "io/file.h"

#include <unistd.h>
#include <wchar.h>

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>
#undef columns
#undef lines

/* Buttons and drags, in the SGR form where the terminal has it. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"

struct Screen {
    SCREEN *curses;
    FILE *keys;
    Tty *tty;
    const Theme *theme;
    Buffer undo;
    bool mouse, is_shown, cursor_shown;
};

Abilities screen_abilities(void) {
    int status;
    const char *name = getenv("TERM");
    if (name && strcmp(name, "dumb") == 0)
        return (Abilities){DEPTH_NONE, false, true};
    if (!name || setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return (Abilities){DEPTH_256, true, false};
    int colours = tigetnum("colors");
    Depth depth = colours > 256    ? DEPTH_24BIT
                  : colours == 256 ? DEPTH_256
                  : colours >= 8   ? DEPTH_16
                                   : DEPTH_NONE;
    Abilities abilities = {depth, tigetstr("cup") != NULL, true};
    del_curterm(cur_term);
    return abilities;
}

static char *swap_variable(const char *name, const char *value) {
    const char *old = getenv(name);
    char *kept = old ? strdup(old) : NULL;
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
    return kept;
}

static void restore_variable(const char *name, char *kept) {
    free(swap_variable(name, kept));
    free(kept);
}

/* ncurses ignores COLORTERM, and its "-direct" entries send a form that some terminals misread.
 * It does take a compiled entry from $TERMINFO, so ours serve there and where no entry exists. */
static SCREEN *start_curses(FILE *keys, Abilities abilities, Depth depth) {
    bool own = !abilities.is_known || depth == DEPTH_24BIT || abilities.depth == DEPTH_24BIT ||
               depth < abilities.depth;
    const char *name = depth == DEPTH_24BIT ? "twain-direct" : "twain-256color";
    const Asset *entry =
        asset_find(depth == DEPTH_24BIT ? "assets/twain-direct" : "assets/twain-256color");
    /* git exports COLUMNS, and ncurses would then keep to that width for good. */
    unsetenv("COLUMNS");
    unsetenv("LINES");
    if (!own || !entry)
        return newterm(NULL, stdout, keys);
    char *kept = swap_variable("TERMINFO", entry->text.ptr);
    SCREEN *curses = newterm(name, stdout, keys);
    restore_variable("TERMINFO", kept);
    return curses;
}

static void add_capability(Buffer *out, const char *name) {
    Slice sequence = slice_of(tigetstr(name));
    buffer_add(out, slice_head(sequence, slice_find(sequence, SLICE("$<"))));
}

Screen *screen_open(Tty *tty, Abilities abilities, const Theme *theme) {
    Screen *screen = calloc(1, sizeof *screen);
    if (!screen)
        return NULL;
    *screen = (Screen){.tty = tty, .theme = theme, .keys = fopen("/dev/null", "re")};
    screen->curses = screen->keys ? start_curses(screen->keys, abilities, theme->depth) : NULL;
    if (!screen->curses) {
        screen_close(screen);
        return NULL;
    }
    if (theme->depth != DEPTH_NONE && start_color() == OK)
        use_default_colors();
    typeahead(-1);
    idlok(stdscr, TRUE);
    buffer_add_text(&screen->undo, MOUSE_OFF PASTE_OFF);
    add_capability(&screen->undo, "sgr0");
    add_capability(&screen->undo, "cnorm");
    add_capability(&screen->undo, "rmcup");
    screen_enter(screen);
    return screen;
}

void screen_enter(Screen *screen) {
    if (screen->is_shown)
        return;
    tty_enter_raw(screen->tty, buffer_slice(&screen->undo));
    def_prog_mode();
    file_write_all(STDOUT_FILENO, screen->mouse ? SLICE(PASTE_ON MOUSE_ON) : SLICE(PASTE_ON));
    screen->is_shown = screen->cursor_shown = true;
}

void screen_reclaim(Screen *screen) {
    screen->is_shown = false;
    screen_enter(screen);
    screen_forget(screen);
}

void screen_leave(Screen *screen) {
    if (!screen->is_shown)
        return;
    file_write_all(STDOUT_FILENO, screen->mouse ? SLICE(PASTE_OFF MOUSE_OFF) : SLICE(PASTE_OFF));
    curs_set(1);
    endwin();
    tty_leave_raw(screen->tty);
    screen->is_shown = false;
}

void screen_close(Screen *screen) {
    if (!screen)
        return;
    screen_leave(screen);
    if (screen->curses)
        delscreen(screen->curses);
    if (screen->keys)
        fclose(screen->keys);
    buffer_free(&screen->undo);
    free(screen);
}

void screen_resize(Screen *screen, size_t columns, size_t rows) {
    if (is_term_resized((int)rows, (int)columns)) {
        resize_term((int)rows, (int)columns);
        screen_forget(screen);
    }
}

void screen_set_mouse(Screen *screen, bool on) {
    if (on != screen->mouse)
        file_write_all(STDOUT_FILENO, on ? SLICE(MOUSE_ON) : SLICE(MOUSE_OFF));
    screen->mouse = on;
}

void screen_forget(Screen *screen) {
    (void)screen;
    clearok(curscr, TRUE);
}

/* In our direct entry the first 256 values name the palette, so near-black blues get a little
 * green. */
static int colour_number(Colour colour) {
    int value = (int)(colour & COLOUR_VALUE);
    if (colour & COLOUR_RGB)
        return value < 256 ? value + 256 : value;
    return colour == 0 ? -1 : value < COLORS ? value : value % 8;
}

static void set_look(Look look) {
    attr_t attrs = (look.attrs & ATTR_BOLD ? A_BOLD : 0) | (look.attrs & ATTR_DIM ? A_DIM : 0) |
                   (look.attrs & ATTR_ITALIC ? A_ITALIC : 0) |
                   (look.attrs & ATTR_UNDERLINE ? A_UNDERLINE : 0) |
                   (look.attrs & ATTR_REVERSE ? A_REVERSE : 0);
    if (COLORS == 8 && look.fg == (COLOUR_INDEXED | 8)) { /* grey would become black */
        look.fg = 0;
        attrs |= A_DIM;
    }
    /* COLOR_PAIR() holds only eight bits, so the pair goes through the last argument. */
    int pair = look.fg || look.bg ? alloc_pair(colour_number(look.fg), colour_number(look.bg)) : 0;
    pair = pair < 0 ? 0 : pair;
    wattr_set(stdscr, attrs, 0, &pair);
}

/* addwstr would drop a mark that follows a wide character, so each cell is made by hand. */
static size_t put_cell(Slice text) {
    wchar_t points[CCHARW_MAX + 1] = {0};
    size_t at = 0;
    for (size_t count = 0; at < text.len && count < CCHARW_MAX; count++) {
        int32_t point;
        size_t len = utf8_decode(text, at, &point);
        if (count > 0 && wcwidth(point) != 0)
            break;
        points[count] = point;
        at += len;
    }
    cchar_t cell;
    if (setcchar(&cell, points, A_NORMAL, 0, NULL) == OK)
        wadd_wch(stdscr, &cell);
    return at;
}

void screen_put(Screen *screen, size_t y, size_t x, const Row *row) {
    if (wmove(stdscr, (int)y, (int)x) != OK)
        return;
    for (size_t i = 0; i < row->pieces.len; i++) {
        set_look(theme_look(screen->theme, row->pieces.at[i].style));
        for (Slice text = row_piece_text(row, i); text.len > 0;) {
            size_t len = glyph_plain_span(text);
            if (len > 0)
                waddnstr(stdscr, text.ptr, (int)len);
            text = slice_from(text, len ? len : put_cell(text));
        }
    }
}

void screen_scroll(Screen *screen, size_t top, size_t height, long rows) {
    (void)screen;
    wsetscrreg(stdscr, (int)top, (int)(top + height - 1));
    scrollok(stdscr, TRUE);
    wscrl(stdscr, (int)rows);
    scrollok(stdscr, FALSE);
    wsetscrreg(stdscr, 0, getmaxy(stdscr) - 1);
}

void screen_show(Screen *screen, size_t y, size_t x) {
    bool shows_cursor = y != NONE;
    leaveok(stdscr, !shows_cursor);
    if (shows_cursor)
        wmove(stdscr, (int)y, (int)x);
    if (!shows_cursor && screen->cursor_shown && !isendwin())
        curs_set(0);
    bool resuming = isendwin();
    wrefresh(stdscr);
    if (shows_cursor != screen->cursor_shown || resuming)
        curs_set(shows_cursor);
    screen->cursor_shown = shows_cursor;
}
