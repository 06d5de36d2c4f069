/* What a reader relies on, over real history: sample.diff, which is some of this project's own, or
 * the history in the folder that TWAIN_CORPUS names, as `./dev bench` builds it. */
#include "io/file.h"
#include "patch/colour.h"
#include "view/invariants.h"
#include "view/model/state.h"
#include "view/move/seek.h"
#include "view/shown.h"
#include "words/tokens.h"

#include <locale.h>

enum { PLANTS_IN_A_COMMIT = 150, SHORTEST_NEW_WORD = 3 };

static Buffer history;

/* Edits are planted by offset, so git's colours must go. */
static void strip_colours(Buffer *text) {
    size_t kept = 0;
    for (size_t at = 0; (at = sgr_skip(buffer_slice(text), at)) < text->len;)
        text->ptr[kept++] = text->ptr[at++];
    text->len = kept;
}

static int read_history(__attribute__((unused)) void **state) {
    const char *corpus = getenv("TWAIN_CORPUS");
    Buffer path = {0};
    buffer_printf(&path, corpus ? "%s/log-colour.diff" : "%s/tests/mechanical/sample.diff",
                  corpus ? corpus : SOURCE_ROOT);
    bool ok = setlocale(LC_CTYPE, "C.UTF-8") &&
              file_read(buffer_text(&path), SIZE_MAX / 2, &history, NULL);
    strip_colours(&history);
    buffer_free(&path);
    return ok ? 0 : -1;
}

static int free_history(__attribute__((unused)) void **state) {
    buffer_free(&history);
    return 0;
}

static Slice take_commit(Slice *rest) {
    size_t end = slice_find(*rest, SLICE("\ncommit "));
    Slice commit = slice_head(*rest, end == NONE ? NONE : end + 1);
    *rest = slice_from(*rest, commit.len);
    return commit;
}

/* Changes, adds or drops one visible character of a line, or splits one of its words. */
static bool plant(Random *random, Slice commit, size_t line, Buffer *out) {
    static const char characters[] = "abcxyzQ_0179!*&-+<=,;.()";
    Slice rest = commit;
    for (size_t i = 0; i < line; i++)
        slice_cut(&rest, '\n');
    Slice text = slice_from(slice_cut(&rest, '\n'), 1);
    size_t at = text.len ? random_below(random, text.len) : 0;
    if (text.len == 0 || text.ptr[at] <= ' ' || slice_trim(text).len < 2)
        return false;
    size_t how = random_below(random, 4);
    bool splits =
        how == 3 && at > 0 && is_word_byte(text.ptr[at - 1]) && is_word_byte(text.ptr[at]);
    const char *added = splits ? " " : &characters[random_below(random, sizeof characters - 1)];
    size_t offset = (size_t)(text.ptr - commit.ptr) + at;
    out->len = 0;
    buffer_add(out, slice_head(commit, offset));
    buffer_add(out, (Slice){added, how != 0});
    buffer_add(out, slice_from(commit, offset + (how < 2)));
    return !slice_equal(buffer_slice(out), commit);
}

static Slice ink_of(const View *view, size_t line, Buffer *out) {
    Slice text = line_content(reader_line(view_reader(view), line));
    for (size_t i = 0; i < text.len; i++)
        buffer_add(out, (Slice){text.ptr + i, !is_blank(text.ptr[i])});
    return buffer_slice(out);
}

/* A planted edit may be the very one that was made, the other way round. */
static bool undoes_an_edit(const View *view, size_t line) {
    Run run = reader_run(view_reader(view), line);
    Buffer own = {0};
    Buffer other = {0};
    for (size_t at = run.first; at < run.end; at++)
        if ((at < run.add_first) != (line < run.add_first))
            ink_of(view, at, &other);
    bool is_there = slice_find(buffer_slice(&other), ink_of(view, line, &own)) != NONE;
    buffer_free(&own);
    buffer_free(&other);
    return is_there;
}

/* Or the commit may already make it, again and again. */
static size_t one_character_repeats(const View *view) {
    const Findings *findings = &view_survey(view, 0)->findings;
    size_t times = 0;
    for (size_t i = 0; i < findings->repeats.len; i++) {
        const Repeat *repeat = &findings->repeats.at[i];
        times += repeat->lens[SIDE_OLD] <= 1 && repeat->lens[SIDE_NEW] <= 1 ? repeat->times : 0;
    }
    return times;
}

static size_t plant_in_commit(Random *random, Slice commit, size_t *by_chance) {
    Shown shown;
    const View *view = show(&shown, commit);
    VEC(size_t) lines = {0};
    for (size_t line = 0; line < shown.document.line_count; line++)
        if (item_mechanical(view, line) != MECHANICAL_NOT)
            assert_true(vec_push(&lines, line));
    Buffer changed = {0};
    size_t planted = 0;
    for (size_t i = 0; i < min_size(PLANTS_IN_A_COMMIT, 4 * lines.len); i++) {
        size_t line = lines.at[random_below(random, lines.len)];
        if (!plant(random, commit, line, &changed))
            continue;
        Shown after;
        const View *other = show(&after, buffer_slice(&changed));
        Mechanical kind = item_mechanical(other, line);
        if ((kind != MECHANICAL_NOT && item_mechanical(view, line) == MECHANICAL_REPEAT &&
             undoes_an_edit(other, line)) ||
            (kind == MECHANICAL_REPEAT &&
             one_character_repeats(other) > one_character_repeats(view))) {
            ++*by_chance;
        } else if (kind != MECHANICAL_NOT) {
            print_error("%.14s line %zu, %s:\n%.*s\n", commit.ptr, line + 1, mechanical_name(kind),
                        SLICE_ARGS(reader_line(view_reader(view), line)->text));
            print_error("%.*s\n", SLICE_ARGS(reader_line(view_reader(other), line)->text));
            fail();
        }
        hide(&after);
        planted++;
    }
    buffer_free(&changed);
    vec_free(&lines);
    hide(&shown);
    return planted;
}

TEST(no_planted_edit_is_hidden) {
    Random random = {12};
    size_t planted = 0;
    size_t by_chance = 0;
    for (Slice rest = buffer_slice(&history); rest.len > 0;)
        planted += plant_in_commit(&random, take_commit(&rest), &by_chance);
    print_message(
        "%zu edits planted, of which %zu undid or joined an edit that the commit repeats\n",
        planted, by_chance);
    assert_true(planted > 300 && by_chance * 200 < planted);
}

/* All that a changed line's text could have been kept from: the other side of its run and of any
 * move. */
static void add_other_side(const View *view, size_t line, Buffer *out) {
    const Moves *moves = view_moves(view, line);
    const MovedLine *moved = moves_find(moves, line);
    Run run = reader_run(view_reader(view), line);
    Span lines = moved                  ? (Span){moved->partner, moved->partner + 1}
                 : line < run.add_first ? (Span){run.add_first, run.end}
                                        : (Span){run.first, run.add_first};
    out->len = 0;
    for (size_t at = lines.start; at < lines.end; at++)
        ink_of(view, at, out);
}

static bool is_marked(SpanList marks, Span word) {
    for (size_t i = 0; i < marks.len; i++)
        if (marks.at[i].start < word.end && marks.at[i].end > word.start)
            return true;
    return false;
}

/* Then only what its partner adds within it is marked. */
static bool lies_within(Slice word, Slice partner) {
    for (size_t i = 0; i < partner.len && word.len > 0; i++)
        word = slice_from(word, partner.ptr[i] == word.ptr[0]);
    return word.len == 0;
}

static size_t check_new_words(const TextBox *box, Slice other_side, Slice partner) {
    const Passage *passage = &box->passage;
    size_t count = 0;
    for (Span word = {0, 0}; word.start < passage->text.len; word.start = ++word.end) {
        while (word.end < passage->text.len && is_word_byte(passage->text.ptr[word.end]))
            word.end++;
        Slice text = slice_range(passage->text, word.start, word.end);
        if (text.len < SHORTEST_NEW_WORD || slice_find(other_side, text) != NONE)
            continue;
        count++;
        if (passage->base.bg_role != (box->side == SIDE_OLD ? BG_DEL : BG_ADD) &&
            !is_marked(passage->marks, word) && !lies_within(text, partner))
            fail_msg("line %zu draws %.*s as kept", box->line + 1, SLICE_ARGS(text));
    }
    return count;
}

TEST(no_new_word_is_drawn_as_kept) {
    Shown shown;
    View *view = show(&shown, buffer_slice(&history));
    Buffer other = {0};
    Buffer partner = {0};
    size_t words = 0;
    for (size_t columns = 80; columns <= 200; columns += 120) {
        view_set_width(view, columns, columns);
        Item item;
        for (bool more = item_from(view, (ItemId){0, 0}, &item); more;
             more = item_after(view, item.id, &item))
            for (Side side = SIDE_OLD; item_is_change(&item) && side <= SIDE_NEW; side++) {
                if (item.lines[side] == NONE)
                    continue;
                add_other_side(view, item.lines[side], &other);
                partner.len = 0;
                size_t paired =
                    pairing_changes(view_pairing(view, item.lines[side]), item.lines[side]).partner;
                if (paired != NONE)
                    ink_of(view, paired, &partner);
                words += check_new_words(layout_content(layout_item(view, &item), side),
                                         buffer_slice(&other), buffer_slice(&partner));
            }
    }
    assert_true(words > 1000);
    buffer_free(&other);
    buffer_free(&partner);
    hide(&shown);
}

/* Forwards, each stop is after the last; backwards, they are the same stops. */
static void assert_stops_retrace(Viewport *viewport) {
    VEC(ItemId) stops = {0};
    size_t passed = 0;
    viewport_go(viewport, (ItemId){0, 0});
    while (seek(viewport, SEEK_CHANGE, true, &passed)) {
        assert_true(stops.len == 0 ||
                    item_id_compare(*vec_last(&stops), viewport->cursor.item) < 0);
        assert_true(vec_push(&stops, viewport->cursor.item));
    }
    assert_true(stops.len > 50);
    for (passed = 0; stops.len > 1;) {
        stops.len--;
        assert_true(seek(viewport, SEEK_CHANGE, false, &passed));
        assert_int_equal(viewport->cursor.item.line, vec_last(&stops)->line);
    }
    assert_int_equal(viewport->view->opened.len, 0);
    vec_free(&stops);
}

TEST(folds_hide_only_what_is_mechanical_and_lose_nothing) {
    Shown shown;
    View *view = show(&shown, buffer_slice(&history));
    for (size_t i = 0; i < 8; i++) {
        ViewOptions options = view_options(view);
        options.prints_folds = true;
        options.layout = i % 2 ? LAYOUT_SPLIT : LAYOUT_UNIFIED;
        options.mechanical = i % 4 < 2 ? TREAT_BY_FOLDING : TREAT_QUIETLY;
        options.space = i < 4 ? SPACE_EXACT : SPACE_IGNORE_ALL;
        view_set_options(view, options);
        const char *fault = view_fault(view);
        assert_string_equal(fault ? fault : "", "");
        assert_stops_retrace(&shown.viewport);
    }
    hide(&shown);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_planted_edit_is_hidden),
        cmocka_unit_test(no_new_word_is_drawn_as_kept),
        cmocka_unit_test(folds_hide_only_what_is_mechanical_and_lose_nothing),
    };
    return cmocka_run_group_tests(tests, read_history, free_history);
}
