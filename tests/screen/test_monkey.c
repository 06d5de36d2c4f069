/* Random keys, mouse reports and resizes, while the input arrives in random pieces.
 * MONKEY_SEEDS=FIRST-LAST tries other seeds. */
#include "screen/fixtures.h"

#include "io/file.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEPS = 200, LONGEST_PIECE = 400, MOST_COLUMNS = 200, MOST_ROWS = 40 };

/* Every key but those that quit, suspend or start another program; the commoner ones more than
 * once. */
static const char letters[] =
    "jjjkk+++-fbdugG<>%^$..,]][}}{JKmF/?nNsswit\tzZooOMvVLHayYcERDU()lxrh **WW#;BBP@T&\"''"
    "\r\r\r\r\003\003\003\177\001\002\005\013\014\025\027";
static const char *const sequences[] = {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    RIGHT,
    ESC "[1;2C",
    ESC "[3~",
    ESC "[5~",
    ESC "[6~",
    ESC "OP",
    ESC "\r",
    ESC "b",
    ESC CTRL_C,
    "3",
    "17",
    "é",
    "漢",
    "\377",
    "/a.\r",
    "?(\r",
    "&ed\r",
    "&\r",
    "cfix\r",
    "vjjcwhy\r",
    "Vcword\r",
    ESC "[200~pasted\n" ESC "[201~",
    ESC "]11;rgb:ffff/ffff/ffff\a",
};

/* Beside the usual changes: moved code, a rename, a lock file, a binary, and awkward text. */
static void make_varied_repository(void) {
    make_repository();
    write_file("odd name.c", SLICE("/* 漢字 😀 e\u0301\n */\tint x;\r\n\033[2J\377 no newline"));
    run("seq -f 'some_moved_function(%%g);' 12 | tee -a a.txt >yarn.lock;"
        "seq -s ' ' 400 >>b.txt; printf '\\0\\1' >binary; git add . && git commit -qm Third &&"
        "git mv src/c.txt d.txt && sed -i '/moved/d' a.txt && cat yarn.lock >>d.txt &&"
        "sed -i 's/399/new/' b.txt && sed -i 's/x;/y; /' odd*; git add .");
}

static void use_mouse(Term *term, Random *random) {
    static const int buttons[] = {0, 0, 1, 32, 32, 64, 65};
    int button = buttons[random_below(random, COUNT_OF(buttons))];
    int x = 1 + (int)random_below(random, 90);
    int y = 1 + (int)random_below(random, 30);
    char report[32];
    if (random_below(random, 4))
        snprintf(report, sizeof report, ESC "[<%d;%d;%dM", button, x, y);
    else
        snprintf(report, sizeof report, ESC "[M%c%c%c", 32 + button, 32 + x, 32 + y);
    term_send(term, report);
}

/* Keys that arrive together share a frame, and most should get their own. */
static bool has_unread_keys(int terminal) {
    return poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1, 0) > 0;
}

static void resize(Term *term, Random *random, size_t most_columns, size_t most_rows) {
    int columns = 1 + (int)random_below(random, most_columns);
    term_resize(term, columns, 1 + (int)random_below(random, most_rows));
}

/* Keys pressed while the editor runs are the editor's. A frame at a new size shows it is over. */
static void use_editor(Term *term, Random *random, int terminal) {
    term_send(term, (char[]){"eC\017"[random_below(random, 3)], '\0'});
    wait_until(term, !has_unread_keys(terminal));
    term_resize(term, MOST_COLUMNS + 9, MOST_ROWS + 9);
    wait_until(term,
               term_cell(term, (TermPlace){MOST_ROWS + 8, MOST_COLUMNS + 1}).bg != TERM_DEFAULT);
    resize(term, random, MOST_COLUMNS, MOST_ROWS);
}

static void act(Term *term, Random *random, int terminal) {
    size_t choice = random_below(random, 40);
    if (choice == 0)
        use_editor(term, random, terminal);
    else if (choice == 1)
        resize(term, random, 6, 3);
    else if (choice <= 4)
        resize(term, random, MOST_COLUMNS, MOST_ROWS);
    else if (choice <= 8)
        use_mouse(term, random);
    else if (choice <= 17)
        term_send(term, sequences[random_below(random, COUNT_OF(sequences))]);
    else
        term_send(term, (char[]){letters[random_below(random, sizeof letters - 1)], '\0'});
}

static void play(uint64_t seed) {
    static const char *const arguments[] = {"<input", "-s --tree <input", "-- git diff --cached"};
    Random random = {seed};
    Slice rest = slice_of(output_of("git diff --cached; git log -p --stat --color"));
    int fifo = open_fifo();
    Term *term =
        term_start(80, 24, "ln -sf $(tty) terminal; EDITOR=true exec twain --paging=always %s",
                   arguments[seed % COUNT_OF(arguments)]);
    feed(fifo, "\n");
    wait_until(term, term_modes(term).alternate_screen);
    int terminal = open("terminal", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    for (size_t step = 0; step < STEPS; step++) {
        Slice piece = slice_head(rest, random_below(&random, LONGEST_PIECE));
        assert_true(file_write_all(fifo, piece));
        rest = slice_from(rest, piece.len);
        if (rest.len == 0 && piece.len > 0)
            close(fifo);
        act(term, &random, terminal);
        wait_until(term, !has_unread_keys(terminal));
    }
    assert_int_equal(rest.len, 0);
    term_send(term, CTRL_C CTRL_C "99\177q");
    expect_exit(term, 0);
    close(terminal);
    term_close(term);
    run("rm -rf input .git/twain");
}

TEST(random_use_ends_cleanly) {
    Slice range = slice_of(getenv("MONKEY_SEEDS"));
    size_t seed = 1;
    size_t last = 3;
    if (slice_take_number(&range, UINT32_MAX, &seed) && slice_skip(&range, "-"))
        slice_take_number(&range, UINT32_MAX, &last);
    make_varied_repository();
    for (; seed <= last; seed++) {
        print_message("seed %zu\n", seed);
        play(seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(random_use_ends_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
