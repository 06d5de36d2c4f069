/* The released output for programs to read. */
#include "released/released.h"

TEST(json_keeps_its_fields) {
    assert_prints_records("twain --json " RELEASED "change.diff", RELEASED "change.json");
}

TEST(numstat_keeps_its_rows) {
    assert_prints("twain --numstat " RELEASED "change.diff",
                  "3\t2\twait.c\n-\t-\tlogo.png\n1\t2\tmerged.txt\n");
}

TEST(color_only_keeps_the_lines) {
    run("twain --color-only <" RELEASED "change.diff >coloured && grep -q '" ESC "' coloured &&"
        "sed 's/" ESC "\\[[0-9;]*[mK]//g' coloured | cmp - " RELEASED "change.diff");
}

TEST(into_a_pipe_the_input_passes_through) {
    run("twain <" RELEASED "change.diff | cmp - " RELEASED "change.diff");
}

TEST(a_comparison_exits_as_diff_does) {
    run("echo a >old; echo b >new");
    run("twain old old");
    assert_int_equal(shell(NULL, "twain old new"), 1);
    assert_int_equal(shell(NULL, "twain old absent 2>&1"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(json_keeps_its_fields),
        SCRATCH_TEST(numstat_keeps_its_rows),
        SCRATCH_TEST(color_only_keeps_the_lines),
        SCRATCH_TEST(into_a_pipe_the_input_passes_through),
        SCRATCH_TEST(a_comparison_exits_as_diff_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
