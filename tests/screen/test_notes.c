/* Writing notes in the viewer, and how they follow the code. */
#include "screen/fixtures.h"

/* The viewer on the work tree's changes, with a note under "alpha 40 changed.". */
static Term *page_with_note(void) {
    make_repository();
    Term *term = page("");
    press_for_current(term, ".+", "+ alpha 40 changed.");
    press(term, "c", "note on line 40:");
    press(term, "why?\r", "note saved");
    return term;
}

TEST(a_note_shows_in_both_layouts_and_the_tree) {
    Term *term = page_with_note();
    wait_until(term, is_under(term, "alpha 40 changed", "┃ note: why?"));
    press_until(term, "s", term_find(term, "note: why?").col > 40);
    press_until(term, "t", share_a_row(term, "a.txt", "●1"));
    quit(term);
    assert_contains(listed(), "a.txt:40:1:");
}

TEST(notes_go_on_ranges_words_and_the_old_side) {
    make_repository();
    Term *term = page("");
    press(term, ".v", "selecting old lines");
    press(term, CTRL_C "g.acgone\r", "note: gone");
    assert_true(is_under(term, "- alpha 40.", "gone"));
    press(term, "ag/alpha 42\rvjcboth\r", "note on 42-43: both");
    press(term, "/alpha 77\r" CTRL_C "V", "selecting new words");
    press(term, RIGHT "cnumber\r", "note: number");
    wait_until(term, look_of(term, "77.").underline);
    assert_false(look_of(term, "alpha 77").underline);
    quit(term);
    assert_contains(output_of("twain --notes=json"), "\"quote\":\"77\"");
    assert_contains(output_of("twain --notes=json"), "\"quote\":\"alpha 42.\\nalpha 43.");
}

TEST(a_note_needs_a_line_of_code) {
    make_repository();
    Term *term = page("");
    press(term, "+c", "a note goes on a line of code");
    press(term, "\r.c \r", "the note is empty");
    press(term, "l", "there are no notes");
    quit(term);
}

TEST(the_prompt_edits_whole_characters) {
    make_repository();
    Term *term = page("");
    press(term, ".+c漢字e\u0301x", "漢字e\u0301x");
    int start = term_find(term, "漢").col;
    press_until(term, LEFT "\177" LEFT, term_cursor(term).col == start + 2);
    press(term, "ü\005" ESC "[200~ pasted\rq" ESC "[201~\r", "note saved");
    quit(term);
    assert_contains(output_of("twain --notes=json"), "\"text\":\"漢ü字x pasted\\nq\"");
}

TEST(a_cancelled_note_can_be_brought_back) {
    make_repository();
    Term *term = page("");
    press(term, ".cdraft" CTRL_C, "not saved");
    press(term, "c" UP "\r", "note: draft");
    quit(term);
}

TEST(a_note_is_written_in_the_editor) {
    make_repository();
    run("printf 'first\\nsecond\\n' >../text");
    Term *term = view("EDITOR='cp ../text' twain");
    press(term, ".+C", "note saved");
    wait_until(term, is_under(term, "note: first", "┃ second"));
    quit(term);
}

TEST(a_note_is_edited_resolved_deleted_and_restored) {
    Term *term = page_with_note();
    press(term, "E really\r", "note: why? really");
    press(term, "R", "resolved: why? really");
    press(term, "R", "note: why? really");
    press_until(term, "D", term_shows(term, "U brings it back") && !term_shows(term, "why?"));
    assert_lacks(listed(), "why?");
    press(term, "U", "note: why? really");
    press(term, "U", "no note has been deleted");
    quit(term);
}

TEST(notes_are_stepped_through_and_listed) {
    make_repository();
    run("twain --add-note a.txt:80 first && twain --add-note src/c.txt:40 second");
    Term *term = page("");
    press_for_current(term, ")", "alpha 80 changed");
    press_for_current(term, ")", "charlie 40 changed");
    press(term, ")", "no next note");
    press_for_current(term, "(", "alpha 80 changed");
    press(term, "l", "2 notes");
    wait_until(term, is_under(term, "a.txt:80  first", "> alpha 80 changed."));
    press(term, "jR", "src/c.txt:40  resolved  second");
    press_until(term, "D", term_shows(term, "U brings it back") && !term_shows(term, "second"));
    press(term, "U", "src/c.txt:40  resolved  second");
    press(term, "j", "2 notes");
    press_for_current(term, "\r", "charlie 40 changed");
    quit(term);
}

TEST(a_note_follows_an_edit_an_amend_and_a_rename) {
    Term *term = page_with_note();
    run("sed -i '1i new first line' a.txt");
    press_until(term, "r", is_under(term, "41 + alpha 40 changed", "why?"));
    quit(term);
    run("git commit -qam Third && sed -i '30,31d' a.txt && git commit -qa --amend -m Amended");
    term = view("git -c core.pager=twain show");
    press_until(term, ")", is_under(term, "39 + alpha 40 changed", "why?"));
    quit(term);
    run("git reset -q --soft HEAD~ && git mv a.txt z.txt");
    term = page("");
    press_until(term, ")", is_under(term, "39 + alpha 40 changed", "why?"));
    wait_for(term, "z.txt");
    quit(term);
}

TEST(a_note_is_outdated_while_its_text_is_gone) {
    Term *term = page_with_note();
    run("sed -i 's/40 changed/40 rewritten/' a.txt");
    press(term, "r", "alpha 40 rewritten");
    press(term, "g", "1 outdated note");
    assert_lacks(term_screen(term), "why?");
    press_until(term, "l", is_under(term, "outdated  why?", "> alpha 40 changed."));
    run("sed -i 's/40 rewritten/40 changed/' a.txt");
    press_until(term, "qr", is_under(term, "+ alpha 40 changed", "why?"));
    quit(term);
}

TEST(a_note_on_a_word_survives_a_change_beside_it) {
    make_repository();
    run("twain --add-note a.txt:40:10-16 word && sed -i 's/alpha 40/an omega 40/' a.txt");
    Term *term = page("");
    wait_until(term, is_under(term, "omega 40 changed", "note: word"));
    assert_true(look_of(term, "changed").underline);
    quit(term);
}

TEST(compared_files_take_notes) {
    make_pair();
    Term *term = page("old new");
    press(term, ".+ckept\r", "note saved");
    quit(term);
    run("sed -i 1d new");
    term = page("old new");
    wait_until(term, is_under(term, "9 + line 10 edited", "note: kept"));
    quit(term);
    assert_prints("ls -A", "new\nold\n");
}

TEST(a_mailed_patch_takes_notes_with_no_repository) {
    make_repository();
    run("git format-patch -1 --stdout >mail && rm -rf .git src *.txt");
    Term *term = page("mail");
    press(term, ".+ckept\r", "note saved");
    quit(term);
    term = view("cat mail | twain");
    press_until(term, ")", is_under(term, "alpha 20 edited", "note: kept"));
    quit(term);
    assert_true(holds("test -f ~/.local/state/twain/review.db"));
}

TEST(a_note_on_the_old_of_two_files_is_about_that_file) {
    make_pair();
    Term *term = page("old new");
    press(term, "/line 10\\.\rcwas fine\r", "note: was fine");
    quit(term);
    assert_contains(output_of("twain --notes=quickfix"), "/old:10:1: was fine\n");
}

TEST(the_prompt_stops_at_the_longest_note) {
    make_pair();
    Term *term = page("old new");
    press(term, ".c" ESC "[200~", "note on line");
    Buffer text = {0};
    buffer_add_repeat(&text, 'a', 65537);
    press(term, buffer_text(&text), "that is the limit of 64 KiB");
    press(term, ESC "[201~\r", "note saved");
    buffer_free(&text);
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(a_note_shows_in_both_layouts_and_the_tree),
        TERM_TEST(notes_go_on_ranges_words_and_the_old_side),
        TERM_TEST(a_note_needs_a_line_of_code),
        TERM_TEST(the_prompt_edits_whole_characters),
        TERM_TEST(a_cancelled_note_can_be_brought_back),
        TERM_TEST(a_note_is_written_in_the_editor),
        TERM_TEST(a_note_is_edited_resolved_deleted_and_restored),
        TERM_TEST(notes_are_stepped_through_and_listed),
        TERM_TEST(a_note_follows_an_edit_an_amend_and_a_rename),
        TERM_TEST(a_note_is_outdated_while_its_text_is_gone),
        TERM_TEST(a_note_on_a_word_survives_a_change_beside_it),
        TERM_TEST(compared_files_take_notes),
        TERM_TEST(a_mailed_patch_takes_notes_with_no_repository),
        TERM_TEST(a_note_on_the_old_of_two_files_is_about_that_file),
        TERM_TEST(the_prompt_stops_at_the_longest_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
