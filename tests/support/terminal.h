/* Runs a shell command on a pseudo-terminal, and shows what a person would see there.
 *
 *     Term *term = term_start(80, 24, "twain change.diff");
 *     wait_for(term, "old line");
 *     term_send(term, "G");
 *     wait_until(term, term_find(term, "last line").row == 22);
 *     term_send(term, "q");
 *     assert_int_equal(term_wait_exit(term), 0);
 *     wait_until(term, term_restored(term));
 *
 * Output is read only while a test waits or sends. A frame may arrive in pieces, so state each
 * expectation as a wait: it returns at once when it holds, and prints the screen when it fails. */
#pragma once

#include "support/support.h"

typedef struct Term Term;

/* A scratch test that closes its terminals, even when it fails. */
#define TERM_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, term_teardown)
int term_teardown(void **state);

/* Starts `sh -c COMMAND` as a new session, with TERM=xterm-256color. */
__attribute__((format(printf, 3, 4))) Term *term_start(int cols, int rows, const char *format, ...);
/* Kills what still runs, and frees the terminal. */
void term_close(Term *term);

/* A terminal answers DA1 and ignores OSC 11, unless one of these is called before the first wait.
 * `colour` is the answer to OSC 11, such as "rgb:ffff/ffff/ffff"; it must outlive the terminal. */
void term_set_background(Term *term, const char *colour);
void term_answer_nothing(Term *term);
/* It also ignores DCS strings, unless told to give `answer` to `question`, a whole one. Both must
 * outlive the terminal. */
void term_set_answer(Term *term, const char *question, const char *answer);
/* Makes it print their content instead, as PuTTY does. */
void term_print_strings(Term *term);
/* Keeps answers back, as a slow link would, and later lets them follow the keys sent meanwhile. */
void term_hold_answers(Term *term);
void term_release_answers(Term *term);

void term_send(Term *term, const char *keys);
void term_resize(Term *term, int cols, int rows);
/* Signals the foreground process group. Start with `exec` to leave the shell out of it. */
void term_signal(Term *term, int number);
void term_hang_up(Term *term);

/* Reads output until `condition` holds. Fails when the command ends first, or takes too long. */
#define wait_until(term, condition)                                                                \
    for (term_begin_wait(term); !(condition);)                                                     \
    term_keep_waiting(term, #condition, __FILE__, __LINE__)
#define wait_for(term, text) wait_until(term, term_shows(term, text))
#define wait_gone(term, text) wait_until(term, !term_shows(term, text))
/* One round of a wait, for a test that judges by itself. False once the command has ended. */
bool term_exchange(Term *term);
void term_begin_wait(Term *term);
void term_keep_waiting(Term *term, const char *condition, const char *file, int line);

/* Waits until the command and all it started have ended. Gives its status, or 128 + its signal. */
#define term_wait_exit(term) term_wait_exit_at(term, __FILE__, __LINE__)
int term_wait_exit_at(Term *term, const char *file, int line);

/* Text is UTF-8 without trailing blanks, and each row of a screen or scrollback ends in a newline.
 * A result lasts until the next call of the same function, or the next wait. */
const char *term_row(Term *term, int row);
const char *term_screen(Term *term);
const char *term_scrollback(Term *term);
/* Every byte received so far, followed by a NUL. */
Slice term_raw(Term *term);

/* Counted from 0. */
typedef struct {
    int row, col;
} TermPlace;

/* Where `text` first starts within a row, or {-1, -1}. */
TermPlace term_find(Term *term, const char *text);
/* Whether the screen holds `text`, which may span rows. */
bool term_shows(Term *term, const char *text);
TermPlace term_cursor(Term *term);

/* A colour is TERM_DEFAULT, a palette index, or TERM_RGB | 0xRRGGBB. libvterm does not keep dim. */
enum { TERM_DEFAULT = -1, TERM_RGB = 1 << 24 };
typedef struct {
    int fg, bg;
    bool bold, italic, underline, reverse;
} TermCell;

/* A place off the screen, as term_find gives for a missing text, has the default look. */
TermCell term_cell(Term *term, TermPlace place);

typedef struct {
    bool alternate_screen, mouse, cursor_hidden, termios_changed;
} TermModes;

TermModes term_modes(Term *term);
/* Whether every mode is as it was at the start. */
bool term_restored(Term *term);
