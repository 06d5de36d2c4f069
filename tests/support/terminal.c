#include "support/terminal.h"

#include "base/utf8.h"
#include "io/child.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>
#include <vterm.h>

enum {
    PATIENCE_SECONDS = 60, /* a busy machine running sanitized code is slow, not wrong */
    POLL_MS = 20,          /* conditions on files or modes come true without any output */
    LIFELINE_FD = 20,      /* above those that shell commands redirect */
};

struct Term {
    Term *next;
    pid_t pid;
    int master, slave;
    int lifeline; /* a pipe that every descendant inherits: it closes when the last one ends */
    bool ended, reaped, silent, prints_strings, holds_answers;
    int status;
    time_t deadline;
    const char *background, *question, *answer;
    struct termios first_termios;
    TermModes modes;
    VTerm *vterm;
    VTermScreen *screen;
    Buffer raw, row, text, scrollback;
    Buffer input; /* keys and answers that the command has not been given yet */
    Buffer held;
};

static Term *open_terms;

static void add_cell(Buffer *out, const VTermScreenCell *cell) {
    if (cell->chars[0] == UINT32_MAX) /* the right half of a wide character */
        return;
    if (!cell->chars[0])
        buffer_add_byte(out, ' ');
    for (size_t i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell->chars[i]; i++)
        utf8_add(out, (int32_t)cell->chars[i]);
}

static void trim_blanks(Buffer *text) {
    while (text->len && text->ptr[text->len - 1] == ' ')
        text->len--;
}

static int on_scrolled_off(int cols, const VTermScreenCell *cells, void *context) {
    Term *term = context;
    for (int col = 0; col < cols; col++)
        add_cell(&term->scrollback, &cells[col]);
    trim_blanks(&term->scrollback);
    buffer_add_byte(&term->scrollback, '\n');
    return 1;
}

static int on_property(VTermProp property, VTermValue *value, void *context) {
    TermModes *modes = &((Term *)context)->modes;
    if (property == VTERM_PROP_ALTSCREEN)
        modes->alternate_screen = value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        modes->mouse = value->number != VTERM_PROP_MOUSE_NONE;
    else if (property == VTERM_PROP_CURSORVISIBLE)
        modes->cursor_hidden = !value->boolean;
    return 1;
}

static Buffer *answers_of(Term *term) {
    return term->holds_answers ? &term->held : &term->input;
}

static void on_answer(const char *bytes, size_t len, void *context) {
    Term *term = context;
    Slice answer = {bytes, len};
    if (!term->silent && !slice_starts(answer, "\033P"))
        buffer_add(answers_of(term), answer);
}

static void open_emulator(Term *term) {
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property,
                                                   .sb_pushline = on_scrolled_off};
    term->vterm = vterm_new(2, 2);
    vterm_set_utf8(term->vterm, 1);
    vterm_output_set_callback(term->vterm, on_answer, term);
    term->screen = vterm_obtain_screen(term->vterm);
    vterm_screen_set_callbacks(term->screen, &callbacks, term);
    vterm_screen_enable_altscreen(term->screen, 1);
    vterm_screen_reset(term->screen, 1);
}

static void open_pseudo_terminal(Term *term) {
    term->master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(term->master >= 0 && grantpt(term->master) == 0 && unlockpt(term->master) == 0);
    fcntl(term->master, F_SETFD, FD_CLOEXEC);
    fcntl(term->master, F_SETFL, O_NONBLOCK);
    term->slave = open(ptsname(term->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(tcgetattr(term->slave, &term->first_termios), 0);
}

static _Noreturn void become_command(const Term *term, int lifeline, const char *command) {
    setsid();
    ioctl(term->slave, TIOCSCTTY, 0);
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        dup2(term->slave, fd);
    fcntl(lifeline, F_DUPFD, LIFELINE_FD);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setenv("TERM", "xterm-256color", 1);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

Term *term_start(int cols, int rows, const char *format, ...) {
    char *command = NULL;
    va_list args;
    va_start(args, format);
    int len = vasprintf(&command, format, args);
    va_end(args);
    Term *term = calloc(1, sizeof *term);
    int lifeline[2];
    if (len < 0 || !term || !child_pipe(lifeline, NULL))
        abort();
    open_emulator(term);
    open_pseudo_terminal(term);
    term_resize(term, cols, rows);
    term->pid = fork();
    if (term->pid == 0)
        become_command(term, lifeline[1], command);
    assert_true(term->pid > 0);
    free(command);
    close(lifeline[1]);
    term->lifeline = lifeline[0];
    term->next = open_terms;
    return open_terms = term;
}

void term_hang_up(Term *term) {
    if (term->master >= 0)
        close(term->master);
    term->master = -1;
    buffer_clear(&term->input);
}

void term_close(Term *term) {
    Term **link = &open_terms;
    while (*link != term)
        link = &(*link)->next;
    *link = term->next;
    if (!term->reaped) {
        kill(term->pid, SIGKILL); /* it may not lead a group yet */
        kill(-term->pid, SIGKILL);
        waitpid(term->pid, NULL, 0);
    }
    term_hang_up(term);
    close(term->slave);
    close(term->lifeline);
    vterm_free(term->vterm);
    Buffer *buffers[] = {&term->raw,        &term->row,   &term->text,
                         &term->scrollback, &term->input, &term->held};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    free(term);
}

int term_teardown(void **state) {
    while (open_terms)
        term_close(open_terms);
    return scratch_leave(state);
}

void term_set_background(Term *term, const char *colour) {
    term->background = colour;
}

void term_answer_nothing(Term *term) {
    term->silent = true;
}

void term_set_answer(Term *term, const char *question, const char *answer) {
    term->question = question;
    term->answer = answer;
}

void term_print_strings(Term *term) {
    term->prints_strings = true;
}

void term_hold_answers(Term *term) {
    term->holds_answers = true;
}

void term_release_answers(Term *term) {
    term->holds_answers = false;
    term_send(term, buffer_text(&term->held));
    buffer_clear(&term->held);
}

/* Feeds the emulator in pieces, stopping after each sequence that needs our help. */
static void interpret(Term *term, Slice bytes) {
    static const char do_nothing[] = "\033[0n";
    while (bytes.len) {
        size_t len = 1;
        while (len < bytes.len && !strchr("?8P\\", bytes.ptr[len - 1]))
            len++;
        buffer_add(&term->raw, slice_head(bytes, len));
        Slice raw = buffer_slice(&term->raw);
        bool opens_nothing = term->prints_strings && slice_ends(raw, "\033P");
        vterm_input_write(term->vterm, bytes.ptr, len - opens_nothing);
        if (opens_nothing)
            vterm_input_write(term->vterm, "\\", 1);
        bytes = slice_from(bytes, len);
        if (term->background && slice_ends(raw, "\033]11;?"))
            buffer_printf(answers_of(term), "\033]11;%s\033\\", term->background);
        if (term->question && slice_ends(raw, term->question))
            buffer_add_text(answers_of(term), term->answer);
        /* libvterm restores a cursor to outside a screen that shrank; any CSI brings it back. */
        if (slice_ends(raw, "\0338"))
            vterm_input_write(term->vterm, do_nothing, sizeof do_nothing - 1);
    }
}

static bool read_output(Term *term) {
    char bytes[1 << 16];
    size_t len = 0;
    for (ssize_t got; (got = read(term->master, bytes + len, sizeof bytes - len)) > 0;)
        len += (size_t)got;
    interpret(term, (Slice){bytes, len});
    return len > 0;
}

static void write_input(Term *term) {
    Buffer *input = &term->input;
    ssize_t sent = input->len ? write(term->master, input->ptr, input->len) : 0;
    if (sent > 0) {
        input->len -= (size_t)sent;
        memmove(input->ptr, input->ptr + sent, input->len);
    }
}

bool term_exchange(Term *term) {
    struct pollfd fds[] = {
        {.fd = term->lifeline, .events = POLLIN},
        {.fd = term->master, .events = term->input.len ? POLLIN | POLLOUT : POLLIN},
    };
    poll(fds, COUNT_OF(fds), POLL_MS);
    bool more = read_output(term);
    write_input(term);
    term->ended = fds[0].revents && !more;
    return !term->ended;
}

void term_begin_wait(Term *term) {
    const char *patience = getenv("TWAIN_PATIENCE"); /* to see a failure sooner */
    term->deadline = time(NULL) + (patience ? strtol(patience, NULL, 10) : PATIENCE_SECONDS);
}

void term_keep_waiting(Term *term, const char *condition, const char *file, int line) {
    if (!term->ended && time(NULL) < term->deadline) {
        term_exchange(term);
        return;
    }
    fprintf(stderr, "%s while waiting for: %s\n---- screen ----\n%s---- end ----\n",
            term->ended ? "the command ended" : "time ran out", condition, term_screen(term));
    _fail(file, line);
}

int term_wait_exit_at(Term *term, const char *file, int line) {
    for (term_begin_wait(term); !term->ended;)
        term_keep_waiting(term, "the command to end", file, line);
    if (!term->reaped)
        assert_int_equal(waitpid(term->pid, &term->status, 0), term->pid);
    term->reaped = true;
    return WIFEXITED(term->status) ? WEXITSTATUS(term->status) : 128 + WTERMSIG(term->status);
}

void term_send(Term *term, const char *keys) {
    buffer_add_text(&term->input, keys);
    write_input(term);
    wait_until(term, term->input.len == 0);
}

void term_resize(Term *term, int cols, int rows) {
    read_output(term); /* what is waiting was drawn for the old size */
    /* libvterm writes out of bounds when a wide character meets a screen of one column. */
    vterm_set_size(term->vterm, rows, cols < 2 ? 2 : cols);
    struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)cols};
    assert_int_equal(ioctl(term->master, TIOCSWINSZ, &size), 0);
}

void term_signal(Term *term, int number) {
    wait_until(term, tcgetpgrp(term->master) > 0);
    assert_int_equal(killpg(tcgetpgrp(term->master), number), 0);
}

static TermPlace screen_end(const Term *term) {
    TermPlace end;
    vterm_get_size(term->vterm, &end.row, &end.col);
    return end;
}

/* Adds cells until `out` is longer than `limit`, and returns the column where that happened. */
static int add_row(const Term *term, int row, size_t limit, Buffer *out) {
    int col = 0;
    for (VTermScreenCell cell; vterm_screen_get_cell(term->screen, (VTermPos){row, col}, &cell);
         col++) {
        add_cell(out, &cell);
        if (out->len > limit)
            break;
    }
    return col;
}

const char *term_row(Term *term, int row) {
    buffer_clear(&term->row);
    add_row(term, row, NONE, &term->row);
    trim_blanks(&term->row);
    return buffer_text(&term->row);
}

const char *term_screen(Term *term) {
    buffer_clear(&term->text);
    for (int row = 0; row < screen_end(term).row; row++) {
        add_row(term, row, NONE, &term->text);
        trim_blanks(&term->text);
        buffer_add_byte(&term->text, '\n');
    }
    return buffer_text(&term->text);
}

const char *term_scrollback(Term *term) {
    return buffer_text(&term->scrollback);
}

Slice term_raw(Term *term) {
    return (Slice){buffer_text(&term->raw), term->raw.len};
}

TermPlace term_find(Term *term, const char *text) {
    TermPlace place = {-1, -1};
    Buffer cells = {0};
    for (int row = 0; row < screen_end(term).row && place.row < 0; row++) {
        add_row(term, row, NONE, &cells);
        size_t at = slice_find(buffer_slice(&cells), slice_of(text));
        buffer_clear(&cells);
        if (at != NONE)
            place = (TermPlace){row, add_row(term, row, at, &cells)};
    }
    buffer_free(&cells);
    return place;
}

bool term_shows(Term *term, const char *text) {
    return strstr(term_screen(term), text) != NULL;
}

TermPlace term_cursor(Term *term) {
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(term->vterm), &cursor);
    return (TermPlace){cursor.row, cursor.col};
}

static int colour_number(const VTermColor *colour) {
    if (VTERM_COLOR_IS_DEFAULT_FG(colour) || VTERM_COLOR_IS_DEFAULT_BG(colour))
        return TERM_DEFAULT;
    if (VTERM_COLOR_IS_INDEXED(colour))
        return colour->indexed.idx;
    return TERM_RGB | colour->rgb.red << 16 | colour->rgb.green << 8 | colour->rgb.blue;
}

TermCell term_cell(Term *term, TermPlace place) {
    VTermScreenCell cell;
    if (!vterm_screen_get_cell(term->screen, (VTermPos){place.row, place.col}, &cell))
        return (TermCell){.fg = TERM_DEFAULT, .bg = TERM_DEFAULT};
    return (TermCell){
        .fg = colour_number(&cell.fg),
        .bg = colour_number(&cell.bg),
        .bold = cell.attrs.bold,
        .italic = cell.attrs.italic,
        .underline = cell.attrs.underline,
        .reverse = cell.attrs.reverse,
    };
}

TermModes term_modes(Term *term) {
    const struct termios *first = &term->first_termios;
    struct termios now = {0}; /* musl leaves the end of c_cc as it was */
    assert_int_equal(tcgetattr(term->slave, &now), 0);
    term->modes.termios_changed = now.c_iflag != first->c_iflag || now.c_oflag != first->c_oflag ||
                                  now.c_cflag != first->c_cflag || now.c_lflag != first->c_lflag ||
                                  memcmp(now.c_cc, first->c_cc, sizeof now.c_cc) != 0;
    return term->modes;
}

bool term_restored(Term *term) {
    TermModes modes = term_modes(term);
    return !modes.alternate_screen && !modes.mouse && !modes.cursor_hidden &&
           !modes.termios_changed;
}
