/* Random keys, mouse reports and resizes, while the input arrives in random pieces; and in a work
 * tree and a review, where undoing all must bring back the index and the files.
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
    "jjjkk+++-fbdugG<>%^$..,]][}}{JKmF/?nNsswit\tzZooOMvVLHayYcERDU()lxrh **WW#;BBP@T&\"''AA~I\\"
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
    ESC "y",
    "\"a",
    "'a",
    CTRL_C ":follow\r",
    ESC "[200~pasted\n" ESC "[201~",
    ESC "]11;rgb:ffff/ffff/ffff\a",
};

/* For where something can be changed. The palette's names follow a Ctrl-C, or a question that is
 * open would take the colon and leave the letters to be keys. */
static const char *const deeds[] = {
    "S",
    "]S",
    "}S",
    ".S",
    ".vjS",
    ".AjS",
    ".VS",
    "Xy",
    "]Xy",
    "}Xy",
    ".vXy",
    ".VXy",
    "X",
    "U",
    "g]",
    "\tjS\t",
    CTRL_C ";:take-ours\r",
    CTRL_C ";:take-theirs\r",
    CTRL_C ";:take-both\r",
    CTRL_C "g}:mark-resolved\r",
    CTRL_C "g):apply-suggestion\r",
    CTRL_C ":finish-round\r",
    CTRL_C ":approve\r\r",
    "x",
    "~",
    "I",
    "1I",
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

/* Keys pressed while another program runs are its own. A frame at a new size shows it is over. */
static void use_program(Term *term, Random *random, int terminal) {
    static const char *const keys[] = {"e", "C", "\017", "_", "\003\003!\r"};
    term_send(term, keys[random_below(random, COUNT_OF(keys))]);
    wait_until(term, !has_unread_keys(terminal));
    term_resize(term, MOST_COLUMNS + 9, MOST_ROWS + 9);
    wait_until(term,
               term_cell(term, (TermPlace){MOST_ROWS + 8, MOST_COLUMNS + 1}).bg != TERM_DEFAULT);
    resize(term, random, MOST_COLUMNS, MOST_ROWS);
}

static void act(Term *term, Random *random, int terminal) {
    size_t choice = random_below(random, 40);
    if (choice == 0)
        use_program(term, random, terminal);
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
    Term *term = term_start(
        80, 24, "ln -sf $(tty) terminal; EDITOR=true SHELL=true exec twain --paging=always %s",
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

/* On a branch that was reviewed and then rebased: staged, unstaged and untracked work, conflicts,
 * and a suggestion. */
static void make_busy_work_tree(void) {
    run("git checkout -qb topic && git branch -f main HEAD~2 && git commit -qm Fourth &&"
        "twain --finish-round main.. && git checkout -q main && sed -i '20s/$/ up/' a.txt b.txt &&"
        "git commit -qam Upstream && git checkout -qb side topic && sed -i '5s/$/ side/' a.txt &&"
        "git commit -qam Side && git checkout -q topic && git merge -q -X ours -m Merge main &&"
        "sed -i '5s/$/ ours/' a.txt && git commit -qam Ours && ! git merge side &&"
        "sed -i '30~25s/$/ staged/' b.txt && git mv d.txt e.txt && git add b.txt &&"
        "sed -i '10~20s/$/ loose/' b.txt e.txt && rm yarn.lock && chmod +x binary &&"
        "mkdir -p fresh && seq 5 >fresh/new && ln -s a.txt link &&"
        "twain --add-note b.txt:10 try --suggest other && twain --add-note b.txt:20 why --old");
}

#define STATE                                                                                      \
    "{ git ls-files -s; find . -name .git -prune -o ! -type d -printf '%%p %%m %%l\\n'"            \
    " -type f -exec cksum {} + | sort; }"

/* The answer to one press may be covered at once, by the news of some earlier work. */
static void press_until_told(Term *term, int terminal, const char *key, const char *answer) {
    for (term_begin_wait(term); !term_shows(term, answer);) {
        if (!has_unread_keys(terminal))
            term_send(term, key);
        term_keep_waiting(term, answer, __FILE__, __LINE__);
    }
}

static void undo_everything(Term *term, int terminal) {
    term_resize(term, MOST_COLUMNS, MOST_ROWS);
    term_send(term, CTRL_C CTRL_C CTRL_C "99\177");
    press_until_told(term, terminal, "\177", "nothing to go back to");
    press_until_told(term, terminal, "U", "nothing was staged or discarded");
}

/* True if there was anything to undo. */
static bool play_with_deeds(uint64_t seed) {
    static const char *const commands[] = {"twain --review main..", "twain",
                                           "git diff | twain --paging=always", "twain"};
    Random random = {seed};
    run("cp -a . ../copy && cd ../copy && " STATE " >../before");
    Term *term = term_start(
        80, 24, "ln -sf $(tty) ../terminal; cd ../copy; export EDITOR=true SHELL=true; %s",
        commands[seed % COUNT_OF(commands)]);
    wait_for(term, "h help");
    int terminal = open("../terminal", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    for (size_t step = 0; step < STEPS / 2; step++) {
        if (random_below(&random, 3)) {
            act(term, &random, terminal);
        } else {
            term_send(term, random_below(&random, 3) ? CTRL_C "9\177" : "");
            term_send(term, deeds[random_below(&random, COUNT_OF(deeds))]);
        }
        wait_until(term, !has_unread_keys(terminal));
    }
    bool has_changed = !holds("cd ../copy && " STATE " | cmp -s - ../before");
    undo_everything(term, terminal);
    term_send(term, "q");
    expect_exit(term, 0);
    close(terminal);
    term_close(term);
    run("cd ../copy && " STATE " | diff ../before - >&2 && rm -r ../copy");
    return has_changed;
}

static Span seeds(size_t usual) {
    Slice range = slice_of(getenv("MONKEY_SEEDS"));
    size_t first = 1;
    size_t last = usual;
    if (slice_take_number(&range, UINT32_MAX, &first) && slice_skip(&range, "-"))
        slice_take_number(&range, UINT32_MAX, &last);
    return (Span){first, last + 1};
}

TEST(random_use_ends_cleanly) {
    make_varied_repository();
    for (Span left = seeds(3); left.start < left.end; left.start++) {
        print_message("seed %zu\n", left.start);
        play(left.start);
    }
}

TEST(undo_takes_back_all_that_random_use_did) {
    make_varied_repository();
    make_busy_work_tree();
    bool has_changed = false;
    for (Span left = seeds(4); left.start < left.end; left.start++) {
        print_message("seed %zu\n", left.start);
        has_changed |= play_with_deeds(left.start);
    }
    assert_true(has_changed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(random_use_ends_cleanly),
        TERM_TEST(undo_takes_back_all_that_random_use_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
