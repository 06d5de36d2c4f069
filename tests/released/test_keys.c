/* Each released action keeps its name and its default keys. The help shows keys as they are bound,
 * so binding an action to a key of its own shows which row is that action's. */
#include "released/released.h"

#include "base/utf8.h"

#include <stdio.h>

enum { ACTION_COUNT = 63, FIRST_MARKER = 0x410 /* Cyrillic, which the help does not use */ };

static Term *open_help(const char *config) {
    Term *term = term_start(110, 200, "seq 500 | twain --config=%s", config);
    wait_for(term, "%");
    press_until(term, "h", !row_has(term, 199, "%")); /* the last row is drawn last */
    return term;
}

static const char *marker_of(size_t action, Buffer *marker) {
    buffer_clear(marker);
    utf8_add(marker, FIRST_MARKER + (int32_t)action);
    return buffer_text(marker);
}

static void bind_markers(Slice actions, const char *config) {
    Buffer text = {0};
    Buffer marker = {0};
    buffer_add_text(&text, "[keys]\n");
    for (size_t action = 0; actions.len > 0; action++) {
        Slice line = slice_cut(&actions, '\n');
        Slice name = slice_cut(&line, ' ');
        buffer_printf(&text, "%.*s = %s%s\n", SLICE_ARGS(name), slice_is(name, "help") ? "h " : "",
                      marker_of(action, &marker));
    }
    write_file(config, buffer_slice(&text));
    buffer_free(&text);
    buffer_free(&marker);
}

/* `marked` is the action's row with the marker for its key, and `usual` the same row by default. */
static void assert_keys(Slice action, Slice marked, const char *marker, Slice usual) {
    Slice name = slice_cut(&action, ' ');
    Slice help =
        slice_trim(slice_from(marked, slice_find(marked, slice_of(marker)) + strlen(marker)));
    assert_true(usual.len > help.len);
    assert_true(slice_equal(slice_from(usual, usual.len - help.len), help));
    char keys[256];
    snprintf(keys, sizeof keys, "%.*s", (int)(usual.len - help.len), usual.ptr);
    while (action.len > 0) {
        Slice key = slice_cut(&action, ' ');
        if (slice_index_in(key, keys, ' ') == NONE)
            fail_msg("%.*s has lost the key %.*s", SLICE_ARGS(name), SLICE_ARGS(key));
    }
}

TEST(each_action_keeps_its_name_and_keys) {
    Slice actions = slice_of(output_of("cat " RELEASED "keys.txt"));
    bind_markers(actions, "marked.ini");
    Term *marked = open_help("marked.ini");
    Term *usual = open_help("/dev/null");
    Buffer marker = {0};
    for (size_t action = 0; action < ACTION_COUNT; action++) {
        Slice line = slice_cut(&actions, '\n');
        wait_for(marked, marker_of(action, &marker));
        int row = term_find(marked, buffer_text(&marker)).row;
        assert_keys(line, slice_of(term_row(marked, row)), buffer_text(&marker),
                    slice_of(term_row(usual, row)));
    }
    assert_slice(actions, "");
    buffer_free(&marker);
}

TEST(each_key_keeps_its_name) {
    static const char *const keys[][2] = {
        {"#", "#"},
        {"\"", "\""},
        {"'", "'"},
        {"é", "é"},
        {"Space", " "},
        {"Semicolon", ";"},
        {"Tab", "\t"},
        {"Enter", "\r"},
        {"Backspace", "\177"},
        {"Up", UP},
        {"Down", DOWN},
        {"Left", LEFT},
        {"Right", RIGHT},
        {"Home", ESC "[H"},
        {"End", ESC "[F"},
        {"PgUp", ESC "[5~"},
        {"PgDn", ESC "[6~"},
        {"Insert", ESC "[2~"},
        {"Delete", ESC "[3~"},
        {"F1", ESC "OP"},
        {"F12", ESC "[24~"},
        {"Ctrl-A", "\001"},
        {"Alt-x", ESC "x"},
        {"Ctrl-Alt-Shift-Up", ESC "[1;8A"},
        {"Esc", ESC},
    };
    Buffer text = {0};
    buffer_add_text(&text, "[keys]\nnext-hunk = j");
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        buffer_printf(&text, " %s", keys[i][0]);
    write_file("keys.ini", buffer_slice(&text));
    make_pair();
    Term *term = page("--config=keys.ini old new");
    term_send(term, "j");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        buffer_clear(&text);
        buffer_printf(&text, "hunk %zu/30", i + 2);
        press(term, keys[i][1], buffer_text(&text));
    }
    quit(term);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(each_action_keeps_its_name_and_keys),
        TERM_TEST(each_key_keeps_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
