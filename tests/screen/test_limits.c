/* The limits that only the viewer can meet are refused in words. */
#include "screen/fixtures.h"

#include "base/limits.h"

TEST(a_file_too_large_to_expand) {
    make_repository();
    run("git diff | grep -v '^index' >../patch; truncate -s %zu a.txt", LIMIT_SOURCE_BYTES + 1);
    Term *term = page("../patch");
    press(term, "]o", "larger than the limit");
    quit(term);
}

TEST(a_long_path_leaves_room_for_the_reason) {
    run("mkdir a; p=b; for i in $(seq %d); do p=$p/folder; done; mkdir -p $p/folder; seq 99 >b/f",
        LIMIT_TREE_DEPTH);
    assert_contains(output_of("twain a b 2>&1 >/dev/null; :"), "deeper than the limit of 256");
    Term *term = view_stream("twain a b");
    wait_for(term, "limit of 256 folders");
    term_send(term, "q");
    expect_exit(term, 2);
}

TEST(a_pattern_too_long) {
    Term *term = view("seq 100 | twain");
    Buffer keys = {0};
    buffer_add_text(&keys, "/(?#");
    buffer_add_repeat(&keys, 'a', LIMIT_PATTERN_BYTES);
    press(term, buffer_text(&keys), "that is the limit of 4 KiB");
    press(term, CTRL_C, "h help");
    buffer_free(&keys);
    quit(term);
}

TEST(a_selection_too_large_to_copy) {
    run("head -c %zu /dev/zero | tr '\\0' x >long", LIMIT_COPY_BYTES + 1);
    Term *term = page("long");
    wait_for(term, "xxx");
    press(term, "y", "over the limit of 64 MiB");
    quit(term);
}

TEST(a_configuration_too_large) {
    run("truncate -s %zu config", LIMIT_CONFIG_BYTES + 1);
    Term *term = term_start(80, 24, "seq 100 | twain --config config");
    wait_for(term, "config: larger than the limit of 1 MiB");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(a_file_too_large_to_expand), TERM_TEST(a_long_path_leaves_room_for_the_reason),
        TERM_TEST(a_pattern_too_long),         TERM_TEST(a_selection_too_large_to_copy),
        TERM_TEST(a_configuration_too_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
