/* Rows at any width, and the cost of a key, counted in work rather than time. */
#include "support/support.h"

#include "invariants.h"
#include "shown.h"
#include "view/model/state.h"
#include "view/move/fuzzy.h"
#include "view/move/search.h"
#include "view/move/seek.h"

TEST(every_case_lays_out_at_any_width) {
    static const size_t widths[] = {1, 2, 7, 24, 25, 61, 200};
    Buffer text = {0};
    Shown shown;
    assert_int_equal(shell(&text, "ls " CASES "*.diff | grep -v very-long | xargs cat " SOURCE_ROOT
                                  "/assets/sample.diff"),
                     0);
    View *view = show(&shown, buffer_slice(&text));
    for (size_t i = 0; i < 4 * COUNT_OF(widths); i++) {
        ViewOptions options = view_options(view);
        options.layout = i % 2 ? LAYOUT_SPLIT : LAYOUT_UNIFIED;
        options.wrap = i % 4 < 2;
        options.highlight = (Highlight)(i % 3);
        options.space = i % 5 < 2 ? SPACE_IGNORE_ALL : SPACE_EXACT;
        options.mechanical = i % 7 < 3 ? TREAT_BY_FOLDING : TREAT_QUIETLY;
        options.prints_folds = true;
        view_set_options(view, options);
        view_set_shift(view, options.wrap ? 0 : i % 5);
        view_set_width(view, widths[i / 4], 0);
        const char *fault = view_fault(view);
        assert_string_equal(fault ? fault : "", "");
    }
    hide(&shown);
    buffer_free(&text);
}

static void assert_wraps(const char *text, size_t width, const char *expected) {
    Passage passage = {.text = slice_of(text), .tab_width = 4};
    Buffer rows = {0};
    for (size_t start = 0, end; start < passage.text.len; start = end) {
        end = passage_row_end(&passage, start, width);
        buffer_printf(&rows, "%.*s|", SLICE_ARGS(slice_range(passage.text, start, end)));
    }
    assert_slice(buffer_slice(&rows), expected);
    buffer_free(&rows);
}

TEST(lines_wrap_between_words_and_never_inside_a_character) {
    assert_wraps("one two three", 9, "one two |three|");
    assert_wraps("call(first,second)", 12, "call(first,|second)|");
    assert_wraps("abcdefgh", 3, "abc|def|gh|");
    assert_wraps("a庭の木", 4, "a庭|の木|");
    assert_wraps("abe\u0301f", 3, "abe\u0301|f|");
    assert_wraps("a\tb\tcd", 8, "a\tb\t|cd|");
}

TEST(a_conflict_past_the_limit_is_not_searched_for_each_line) {
    Buffer text = {0};
    Shown shown;
    shell(&text,
          "printf '@@@ -1,20000 -1,0 +1,3 @@@\\n++<<<<<<< a\\n'; yes -- '- gone' | head -20000;"
          "printf '++=======\\n++>>>>>>> b\\n'");
    View *view = show(&shown, buffer_slice(&text));
    assert_null(view_fault(view));
    assert_in_range(view->caches->arrangements_made, 1, 100);
    hide(&shown);
    buffer_free(&text);
}

static size_t work_done(const View *view) {
    return view->layout->times_made + view->reader->loads + view->caches->surveys.reader.loads;
}

static void paint_screen(Viewport *viewport) {
    Row row = {0};
    RowPos pos = viewport->top;
    for (size_t y = 0; y < viewport->height; y++) {
        row_start(&row, viewport->view->width, false);
        viewport_paint(viewport, &pos, &row);
    }
    row_free(&row);
}

/* A jump to `line`, a scroll, a step by hunk, a resize and a change of layout, each with its frame.
 */
static size_t work_at(Shown *shown, size_t line) {
    Viewport *viewport = &shown->viewport;
    View *view = viewport->view;
    size_t before = work_done(view);
    viewport_go(viewport, item_id_of(view, line));
    for (size_t key = 0; key < 5; key++) {
        if (key < 2) {
            viewport_scroll(viewport, key == 0, 1);
        } else if (key == 2) {
            seek(viewport, SEEK_HUNK, true, &(size_t){0});
        } else {
            viewport_hold(viewport);
            view_set_width(view, key == 3 ? 100 : 200, key == 3 ? 100 : 200);
            viewport_restore(viewport);
        }
        paint_screen(viewport);
    }
    return work_done(view) - before;
}

static void assert_flat_cost(Slice text) {
    Shown shown;
    show(&shown, text);
    size_t near = work_at(&shown, 30);
    assert_in_range(near, 50, 1500);
    assert_in_range(work_at(&shown, shown.document.line_count / 3), 50, near * 3 / 2);
    assert_in_range(work_at(&shown, shown.document.line_count - 1000), 50, near * 3 / 2);
    hide(&shown);
}

TEST(a_key_costs_the_same_anywhere) {
    Buffer text = {0};
    for (size_t i = 0; i < 30000; i++)
        buffer_printf(&text, "%sdiff --git a/%zu.c b/%zu.c\n@@ -7,2 +7,2 @@\n a\n-b\n+c\n",
                      i % 5 ? "" : "commit 0123456\n", i, i);
    assert_flat_cost(buffer_slice(&text));
    buffer_clear(&text);
    buffer_add_text(&text, "--- a.c\n+++ a.c\n@@ -1,150000 +1,150000 @@\n");
    for (size_t i = 0; i < 300000; i++)
        buffer_add_text(&text, i < 150000 ? "-old\n" : "+new\n");
    assert_flat_cost(buffer_slice(&text));
    buffer_free(&text);
}

TEST(the_first_screen_of_a_huge_line_wraps_only_that_much) {
    Buffer text = {0};
    Shown shown;
    buffer_add_text(&text, "@@ -0,0 +1 @@\n+");
    buffer_add_repeat(&text, 'x', 4000000);
    View *view = show(&shown, buffer_slice(&text));
    viewport_settle(&shown.viewport);
    paint_screen(&shown.viewport);
    assert_in_range(layout_content(view->layout, SIDE_NEW)->ends->len, 50, 100);
    hide(&shown);
    buffer_free(&text);
}

static size_t count_matches(View *view, const char *pattern) {
    Error error;
    Search *search = search_new(view, slice_of(pattern), &error);
    assert_non_null(search);
    while (search_count_step(search))
        continue;
    size_t counted = search->count;
    for (size_t forward = 0; forward < 2; forward++) {
        Match match = {.item = forward ? (ItemId){0, 0}
                                       : (ItemId){view->document->line_count, SLOT_OWN}};
        Scan scan = scan_start(match, forward, true);
        size_t found = 0;
        for (ScanResult result; (result = search_step(search, &scan, &match)) != SCAN_AT_END;)
            if (result == SCAN_FOUND) {
                assert_int_equal(search_ordinal(search, match),
                                 forward ? found + 1 : counted - found);
                scan = scan_start(match, forward, false);
                found++;
            }
        assert_int_equal(found, counted);
    }
    search_free(search);
    return counted;
}

TEST(search_finds_the_content_whatever_colours_it) {
    Buffer text = {0};
    Shown shown;
    buffer_add_text(&text, "nee\033[31mdle\033[m in text\n");
    buffer_add_repeat(&text, '\n', 1000);
    buffer_add_text(
        &text, "diff --git a/needle b/needle\n\033[36m@@ -1,2 +1,2 @@\033[m\n Needle needle\033[m\n"
               "\033[31m-\xFF needle\033[m\r\n\033[32m+\033[m\033[32m");
    buffer_add_repeat(&text, 'x', QUERY_WINDOW - 3);
    buffer_add_text(&text, "needle\033[m\033[41m \033[m\n");
    View *view = show(&shown, buffer_slice(&text));
    assert_int_equal(count_matches(view, "needle"), 6);
    assert_int_equal(count_matches(view, "Needle"), 1);
    assert_int_equal(count_matches(view, "needles? $"), 1);
    assert_int_equal(count_matches(view, "\\Sneedle"), 1);
    assert_int_equal(count_matches(view, "^needle"), 3);
    assert_int_equal(count_matches(view, " needle$"), 2);
    assert_int_equal(count_matches(view, "31m|diff"), 0);
    hide(&shown);
    buffer_free(&text);
}

static bool ranks_higher(const char *query, const char *better, const char *worse) {
    long scores[2];
    return fuzzy_match(slice_of(query), slice_of(better), &scores[0], NULL) &&
           (!fuzzy_match(slice_of(query), slice_of(worse), &scores[1], NULL) ||
            scores[0] > scores[1]);
}

TEST(the_finder_prefers_names_and_word_starts) {
    assert_true(ranks_higher("main", "domain/ui/main.c", "main/ui/other.c"));
    assert_true(ranks_higher("fb", "src/FooBar.h", "src/offbeat.h"));
    assert_true(ranks_higher("É", "É.txt", "é.txt"));
    assert_true(ranks_higher("src é", "src/É.txt", "é/src"));
}

TEST(a_line_read_after_the_input_grew_outlasts_the_next) {
    Document document;
    Reader reader;
    document_init(&document, SIZE_MAX);
    reader_init(&reader, &document, 2);
    assert_true(document_add(&document, SLICE("first\n"), NULL));
    reader_line(&reader, 0);
    for (int i = 0; i < 100; i++)
        assert_true(document_add(&document, SLICE("a line that makes the block grow\n"), NULL));
    Slice first = reader_line(&reader, 0)->text;
    reader_line(&reader, 1);
    assert_ptr_equal(first.ptr, reader_line(&reader, 0)->text.ptr);
    reader_free(&reader);
    document_free(&document);
}

TEST(a_label_keeps_all_of_a_long_name) {
    TextBox box = {0};
    box_start(&box, style_of(BG_NONE, FG_TEXT));
    box_printf(&box, FG_DIM, "%300s", "é");
    assert_true(box.passage.text.len == 300 && slice_ends(box.passage.text, "é"));
    box_free(&box);
}

TEST(milestones_change_no_column) {
    Buffer text = {0};
    for (int i = 0; i < 20000; i++)
        buffer_add_text(&text, i % 3 ? "e\u0301\t庭 " : "word");
    Milestones milestones = {0};
    Passage plain = {.text = buffer_slice(&text), .tab_width = 8};
    Passage marked = plain;
    marked.milestones = &milestones;
    for (size_t column = 150001; column > 100; column = column * 2 / 3) {
        size_t found[2];
        size_t offset = passage_offset(&marked, column, &found[0]);
        assert_int_equal(offset, passage_offset(&plain, column, &found[1]));
        assert_int_equal(found[0], found[1]);
        assert_int_equal(passage_column(&marked, offset), found[0]);
    }
    assert_true(milestones.len > 3);
    vec_free(&milestones);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_case_lays_out_at_any_width),
        SCRATCH_TEST(lines_wrap_between_words_and_never_inside_a_character),
        SCRATCH_TEST(a_conflict_past_the_limit_is_not_searched_for_each_line),
        SCRATCH_TEST(a_key_costs_the_same_anywhere),
        SCRATCH_TEST(the_first_screen_of_a_huge_line_wraps_only_that_much),
        SCRATCH_TEST(search_finds_the_content_whatever_colours_it),
        SCRATCH_TEST(the_finder_prefers_names_and_word_starts),
        SCRATCH_TEST(a_line_read_after_the_input_grew_outlasts_the_next),
        SCRATCH_TEST(a_label_keeps_all_of_a_long_name),
        SCRATCH_TEST(milestones_change_no_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
