#include "base/limits.h"
#include "invariants.h"
#include "support/support.h"

static MoveFinder *finder;
static Moves moves;

static void find(const Slice *lines, size_t count) {
    assert_true(find_moves(finder, lines, count, &moves));
    const char *broken = check_moves(lines, &moves);
    assert_string_equal(broken ? broken : "", "");
}

/* `expected` has a letter for each line: starts a Block, moved, edited, or a dot. */
static void assert_moves(const char *diff, const char *expected) {
    static TestLines lines;
    test_lines_split(&lines, slice_of(diff));
    find(lines.at, lines.len);
    char found[64] = "";
    for (size_t i = 0; i < lines.len; i++) {
        const MovedLine *moved = moves_find(&moves, i);
        found[i] = ".Bem"[!moved ? 0 : moved->starts_block ? 1 : moved->edited ? 2 : 3];
    }
    assert_string_equal(found, expected);
}

#define ADD(sign) sign "int add(int a, int b) {\n" sign "  return a + b;\n" sign "}\n"
#define OPEN(sign) sign "file = open_file(path);\n" sign "check_access(file, user);\n"
#define CLOSE(sign) sign "flush_buffers(file);\n" sign "close_file(file);\n"

TEST(finds_a_block_through_indentation) {
    assert_moves(ADD("-") "@\n" ADD("+\t"), "Bmm.Bmm");
    assert_int_equal(moves_find(&moves, 1)->partner, 5);
    assert_moves("+\n" ADD("+") "+\n@\n-\n" ADD("-") "-\n", ".Bmm...Bmm.");
    assert_moves(ADD("-") OPEN("-") "@\n" OPEN("+") ADD("+"), "BmmBm.BmBmm");
}

TEST(ignores_what_is_not_worth_telling) {
    assert_moves("", "");
    assert_moves("-}\n-}\n-\n-}\n@\n+}\n+}\n+\n+}\n", ".........");
    assert_moves("-#include <stdio.h>\n@\n+#include <stdio.h>\n", "...");
    assert_moves("-return NULL;\n-}\n@\n+return NULL;\n+}\n", ".....");
    assert_moves(ADD("-") ADD("+  "), "......");
    assert_moves(ADD("+") "@\n" ADD("-") ADD("+  "), "..........");
}

TEST(a_block_survives_edits) {
    assert_moves(OPEN("-") "-read(file, 10);\n" CLOSE("-") "@\n" OPEN("+") "+x();\n" CLOSE("+"),
                 "Bmemm.Bmemm");
    assert_moves(OPEN("-") CLOSE("-") "@\n" OPEN("+") "+log();\n" CLOSE("+"), "Bmmm.Bm.mm");
    assert_moves(OPEN("-") "-read(f, 1);\n" CLOSE("-") "@\n" //
                 OPEN("+") "+lock();\n+read(f, 2);\n" CLOSE("+"),
                 "Bmemm.Bm.emm");
    assert_moves(OPEN("-") "-return count;\n-}\n@\n" OPEN("+") "+return count + 1;\n+}\n",
                 "Bmem.Bmem");
}

TEST(takes_the_source_that_fits_best) {
    assert_moves(OPEN("-") "@\n" OPEN("-") CLOSE("-") "@\n" OPEN("+") CLOSE("+"), "...Bmmm.Bmmm");
}

TEST(identical_lines_are_one_block) {
    static Slice lines[LIMIT_MOVED_LINES + 1];
    for (size_t i = 0; i < LIMIT_MOVED_LINES / 2; i++) {
        lines[i] = SLICE("-again();");
        lines[LIMIT_MOVED_LINES - i] = SLICE("+again();");
    }
    find(lines, COUNT_OF(lines));
    assert_int_equal(moves.len, LIMIT_MOVED_LINES);
    size_t starts = 0;
    for (size_t i = 0; i < moves.len; i++)
        starts += moves.at[i].starts_block;
    assert_int_equal(starts, 2);
}

TEST(random_commits_keep_the_invariants) {
    static const char *const texts[][2] = {
        {"-", "+"},
        {"-}", "+ }"},
        {"-first_statement(of, many);", "+first_statement(of, many);"},
        {"-second_statement(1);", "+second_statement(2);"},
        {"-third_statement(of, many, more);", "+\tthird_statement(of, many, more);"},
    };
    Random random = {3};
    size_t found = 0;
    for (size_t round = 0; round < 500; round++) {
        Slice lines[200];
        size_t side = 0;
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            size_t choice = random_below(&random, 20);
            side ^= choice < 2;
            lines[i] = slice_of(choice ? texts[choice % COUNT_OF(texts)][side] : "@");
        }
        find(lines, COUNT_OF(lines));
        found += moves.len;
    }
    assert_true(found > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_block_through_indentation),
        cmocka_unit_test(ignores_what_is_not_worth_telling),
        cmocka_unit_test(a_block_survives_edits),
        cmocka_unit_test(takes_the_source_that_fits_best),
        cmocka_unit_test(identical_lines_are_one_block),
        cmocka_unit_test(random_commits_keep_the_invariants),
    };
    finder = move_finder_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    move_finder_free(finder);
    vec_free(&moves);
    return failed;
}
