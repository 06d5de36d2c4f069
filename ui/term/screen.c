#include "term/screen.h"

#include "base/asset.h"
#include "base/glyph.h"
#include "base/utf8.h"
#include "io/file.h"

#include <fcntl.h>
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
#define CLEAR_LAST_ROW "\033[9999;1H\033[K"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"

struct Screen {
    SCREEN *curses;
    FILE *out;     /* a copy of standard output */
    FILE *nothing; /* what ncurses reads, since the keys are decoded elsewhere */
    Tty *tty;
    const Theme *theme;
    Depth depth;
    Buffer undo;
    bool mouse, is_shown;
};

Abilities screen_abilities(void) {
    int status;
    const char *name = getenv("TERM");
    if (name && strcmp(name, "dumb") == 0)
        return (Abilities){.depth = DEPTH_NONE, .is_known = true};
    if (!name || setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return (Abilities){.depth = DEPTH_256, .can_page = true};
    int colours = tigetnum("colors");
    Depth depth = colours > 256    ? DEPTH_24BIT
                  : colours == 256 ? DEPTH_256
                  : colours >= 8   ? DEPTH_16
                                   : DEPTH_NONE;
    Abilities abilities = {.depth = depth, .can_page = tigetstr("cup") != NULL, .is_known = true};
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

/* Asked first, because a newterm that fails leaks. */
static bool has_entry(const char *name) {
    int status;
    return setupterm(name, STDOUT_FILENO, &status) == OK && del_curterm(cur_term) == OK;
}

static SCREEN *start_built_in(const Screen *screen, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "assets/%s", name);
    char *kept = swap_variable("TERMINFO", asset_find(path)->text.ptr);
    SCREEN *curses = has_entry(name) ? newterm(name, screen->out, screen->nothing) : NULL;
    restore_variable("TERMINFO", kept);
    return curses;
}

/* ncurses ignores COLORTERM, and its "-direct" entries send a form that some terminals misread.
 * It does take a compiled entry from $TERMINFO, so ours serve there and where no entry exists.
 * Some builds ignore $TERMINFO for root, who then gets the nearest entry that is installed. */
static void start_curses(Screen *screen, Abilities abilities, Depth wanted) {
    /* git exports COLUMNS, and ncurses would then keep to that width for good. */
    if (tty_knows_size()) {
        unsetenv("COLUMNS");
        unsetenv("LINES");
    }
    bool entry_serves = abilities.is_known && abilities.depth != DEPTH_24BIT;
    if (!entry_serves || depth_colours(wanted) > depth_colours(abilities.depth)) {
        screen->depth = wanted == DEPTH_24BIT ? DEPTH_24BIT : DEPTH_256;
        screen->curses =
            start_built_in(screen, wanted == DEPTH_24BIT ? "twain-direct" : "twain-256color");
    }
    if (!screen->curses) {
        screen->depth = entry_serves ? abilities.depth : DEPTH_256;
        screen->curses =
            newterm(entry_serves ? NULL : "xterm-256color", screen->out, screen->nothing);
    }
}

static void add_capability(Buffer *out, const char *name) {
    Slice sequence = slice_of(tigetstr(name));
    buffer_add(out, slice_head(sequence, slice_find(sequence, SLICE("$<"))));
}

/* Until its first endwin, ncurses writes at every move of the cursor: a hundred packets a frame,
 * and a frame that tears. So it gets one now, into the void. */
static void make_frames_whole(const Screen *screen) {
    int out = fileno(screen->out);
    dup2(fileno(screen->nothing), out);
    endwin();
    dup2(STDOUT_FILENO, out);
    fcntl(out, F_SETFD, FD_CLOEXEC);
}

/* Resuming after endwin would reset the user's palette, which we never change. */
static void keep_palette(void) {
    char *reset = tigetstr("oc");
    if (reset)
        reset[0] = '\0';
}

Screen *screen_open(Tty *tty, Abilities abilities, const Theme *theme) {
    enum { UNDO_BYTES = 256 }; /* the way back is secured before the terminal is changed */
    Screen *screen = calloc(1, sizeof *screen);
    if (!screen)
        return NULL;
    *screen = (Screen){.tty = tty, .theme = theme, .nothing = fopen("/dev/null", "r+e")};
    screen->out = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w");
    /* The direct entry has the palette too, so an answer needs only another theme. */
    bool asks_depth = abilities.may_ask_depth && tty->answers.depth == DEPTH_AUTO;
    if (screen->nothing && screen->out && buffer_reserve(&screen->undo, UNDO_BYTES))
        start_curses(screen, abilities, asks_depth ? DEPTH_24BIT : theme->depth);
    if (!screen->curses) {
        screen_close(screen);
        return NULL;
    }
    keep_palette();
    if (theme->depth != DEPTH_NONE && start_color() == OK)
        use_default_colors();
    make_frames_whole(screen);
    typeahead(-1);
    idlok(stdscr, TRUE);
    buffer_add_text(&screen->undo, MOUSE_OFF PASTE_OFF);
    add_capability(&screen->undo, "sgr0");
    buffer_add_text(&screen->undo, CLEAR_LAST_ROW);
    add_capability(&screen->undo, "rmcup");
    add_capability(&screen->undo, "cnorm");
    screen_enter(screen);
    tty_ask_identity(tty);
    if (asks_depth) {
        wrefresh(stdscr); /* blanks the alternate screen */
        tty_ask_depth(tty);
    }
    return screen;
}

Depth screen_depth(const Screen *screen) {
    return screen->depth;
}

void screen_enter(Screen *screen) {
    if (screen->is_shown)
        return;
    tty_enter_raw(screen->tty, buffer_slice(&screen->undo));
    def_prog_mode();
    file_write_all(STDOUT_FILENO, screen->mouse ? SLICE(PASTE_ON MOUSE_ON) : SLICE(PASTE_ON));
    screen->is_shown = true;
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
    if (!isendwin()) {
        /* With no alternate screen, as in GNU screen, the prompt comes on the status bar's row. */
        wmove(stdscr, getmaxy(stdscr) - 1, 0);
        wclrtoeol(stdscr);
        wrefresh(stdscr);
        endwin();
    }
    /* Some terminals hide the cursor again on leaving the alternate screen. */
    Buffer show_cursor = {0};
    add_capability(&show_cursor, "cnorm");
    file_write_all(STDOUT_FILENO, buffer_slice(&show_cursor));
    buffer_free(&show_cursor);
    tty_leave_raw(screen->tty);
    screen->is_shown = false;
}

void screen_close(Screen *screen) {
    if (!screen)
        return;
    screen_leave(screen);
    if (screen->curses)
        delscreen(screen->curses);
    if (screen->nothing)
        fclose(screen->nothing);
    if (screen->out)
        fclose(screen->out);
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

/* Most of a screen is padding, and adding that a character at a time is most of a frame's cost. */
static void put_blanks(size_t count) {
    cchar_t blank;
    attr_t attrs;
    short narrow_pair;
    int pair;
    wattr_get(stdscr, &attrs, &narrow_pair, &pair);
    setcchar(&blank, L" ", attrs & ~A_COLOR, 0, &pair);
    whline_set(stdscr, &blank, (int)count);
    wmove(stdscr, getcury(stdscr), getcurx(stdscr) + (int)count);
}

void screen_put(Screen *screen, size_t y, size_t x, const Row *row) {
    if (wmove(stdscr, (int)y, (int)x) != OK)
        return;
    for (size_t i = 0; i < row->pieces.len; i++) {
        set_look(look_reduce(theme_look(screen->theme, row->pieces.at[i].style), screen->depth));
        Slice text = row_piece_text(row, i);
        size_t blanks = 0;
        while (slice_chop(&text, "        "))
            blanks += 8;
        while (text.len > 0) {
            size_t len = glyph_plain_span(text);
            if (len > 0)
                waddnstr(stdscr, text.ptr, (int)len);
            text = slice_from(text, len ? len : put_cell(text));
        }
        if (blanks > 0)
            put_blanks(blanks);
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
    (void)screen;
    bool shows_cursor = y != NONE;
    leaveok(stdscr, !shows_cursor);
    if (shows_cursor)
        wmove(stdscr, (int)y, (int)x);
    if (!shows_cursor)
        curs_set(0);
    wrefresh(stdscr);
    if (shows_cursor)
        curs_set(1);
}
