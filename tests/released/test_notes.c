/* A database that the released program wrote keeps its notes and viewed marks. */
#include "released/released.h"

static void make_reviewed_repository(void) {
    run(RELEASED "make-repository");
    put_back_database();
}

static void edit_the_work_tree(void) {
    run("sed -i -e '1i one more\\nand another' -e '/line 5 /d' noted.txt &&"
        "git mv moving.txt moved.txt && sed -i 's/café/bar/' stale.txt");
}

TEST(its_notes_follow_edits_in_every_format) {
    make_reviewed_repository();
    edit_the_work_tree();
    assert_prints_records("twain --notes=json", RELEASED "notes.json");
    run("twain --notes | diff " RELEASED "notes.markdown - >&2");
    run("twain --notes=markdown | diff " RELEASED "notes.markdown - >&2");
    run("twain --notes=quickfix | diff " RELEASED "notes.quickfix - >&2");
}

TEST(its_notes_can_be_changed_and_no_id_is_reused) {
    make_reviewed_repository();
    assert_prints("twain --add-note seen.txt:2:6-9 -fresh", "10\n");
    run("twain --resolve-note 1 2 && twain --reopen-note 3 && twain --delete-note 4 5 6 7 8");
    assert_prints("twain --notes=quickfix", "noted.txt:19:1: settled\n"
                                            "noted.txt:20:1: [resolved] on a line\n"
                                            "noted.txt:20:18: [resolved] on words\n"
                                            "seen.txt:2:6: -fresh\n");
}

TEST(the_viewer_shows_each_note_at_its_line) {
    make_reviewed_repository();
    Term *term = term_start(100, 60, "twain -u --paging=always");
    wait_until(term, is_under(term, "noted line 19 of", "settled"));
    wait_until(term, is_under(term, "noted line 20 of", "on the old side"));
    wait_until(term, is_under(term, "noted line 20 in", "on a line"));
    wait_until(term, is_under(term, "on a line", "on words"));
    wait_until(term, is_under(term, "noted line 22 of", "on a range"));
    quit(term);
    term = page(RELEASED "mailed.diff");
    wait_until(term, is_under(term, "a mailed line", "on a patch"));
    quit(term);
}

TEST(a_viewed_mark_holds_until_its_file_changes) {
    make_reviewed_repository();
    run("twain --delete-note 1"); /* a write may bring the schema up to date */
    Term *term = term_start(100, 60, "twain --paging=always");
    wait_until(term, share_a_row(term, "seen.txt", "✓") && share_a_row(term, "stale.txt", "✓"));
    edit_the_work_tree();
    press(term, "r", "stale line 20 in bar");
    wait_until(term, share_a_row(term, "seen.txt", "✓") && !share_a_row(term, "stale.txt", "✓"));
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(its_notes_follow_edits_in_every_format),
        TERM_TEST(its_notes_can_be_changed_and_no_id_is_reused),
        TERM_TEST(the_viewer_shows_each_note_at_its_line),
        TERM_TEST(a_viewed_mark_holds_until_its_file_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
