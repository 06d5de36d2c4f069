/* Inputs and expectations that the screen tests share. */
#pragma once

#include "support/terminal.h"

#define ESC "\033"
#define CTRL_C "\003"
#define UP ESC "[A"
#define DOWN ESC "[B"
#define RIGHT ESC "[C"
#define LEFT ESC "[D"

/* The dark theme, in 256 colours. */
enum {
    KEPT = TERM_DEFAULT,
    REMOVED = 236,
    ADDED = 237,
    ADDED_SIGN = 22,
    REMOVED_WORD = 124,
    ADDED_WORD = 28,
    QUIET = 235,
    PLUS = 114,
    MOVE = 147,
    MECHANICAL = 246,
    SELECTED = 24,
    MATCH = 179,
    CURRENT_MATCH = 208,
    KEYWORD = 183,
    COMMENT = 249,
};

/* Terminals' answers, and the tint that a light one gets. */
#define WHITE "rgb:ffff/ffff/ffff"
enum { LIGHT_ADDED_WORD = 120 };

#define listed() output_of("twain --notes=quickfix")

/* The files `old` and `new`, of "line 1." to "line 300.". In `new`, each line whose number ends
 * in 0 has " edited" before its full stop. */
void make_pair(void);
/* A repository of a.txt, b.txt and src/c.txt, with "alpha 1." to "alpha 100.", and the same for
 * bravo and charlie. The commit "First" adds them, and "Second" puts " edited" in lines 20 and 60
 * of each. The work tree has " changed" in lines 40 and 80. */
void make_repository(void);

void write_config(const char *text);
/* Makes ~/bin/git, which runs the shell text `before` and then the real git. */
void install_git(const char *before);

/* Runs a command at 80 by 24, and waits for the viewer's first screen. */
Term *view_stream(const char *command);
/* Also waits for the input to end, since a key interrupts a move that is waiting for input. */
Term *view(const char *command);
/* The same for `twain --paging=always ARGUMENTS`, with no shell around it. */
Term *page(const char *arguments);
/* Presses q, and expects success and a restored terminal. */
void quit(Term *term);
#define expect_exit(term, status)                                                                  \
    do {                                                                                           \
        assert_int_equal(term_wait_exit(term), status);                                            \
        wait_until(term, term_restored(term));                                                     \
    } while (0)

/* Makes the FIFO `input`, and returns its writing end. */
int open_fifo(void);
void feed(int fifo, const char *text);

bool row_has(Term *term, int row, const char *text);
/* Whether the text is on the row that has the current line's mark. */
bool current_has(Term *term, const char *text);
bool share_a_row(Term *term, const char *left, const char *right);
TermCell look_of(Term *term, const char *text);
bool was_sent(Term *term, const char *bytes);
/* The base64 of the first copy by OSC 52. It lasts until the next wait. */
Slice copied_base64(Term *term);

/* Each sends keys and waits for a text: anywhere, on the first row under the top bar, or on the
 * current line. */
#define press(term, keys, text) press_until(term, keys, term_shows(term, text))
#define press_for_top(term, keys, text) press_until(term, keys, row_has(term, 1, text))
#define press_for_current(term, keys, text) press_until(term, keys, current_has(term, text))
#define press_until(term, keys, condition)                                                         \
    do {                                                                                           \
        term_send(term, keys);                                                                     \
        wait_until(term, condition);                                                               \
    } while (0)

static inline bool is_under(Term *term, const char *above, const char *below) {
    int row = term_find(term, above).row;
    return row >= 0 && row_has(term, row + 1, below);
}
