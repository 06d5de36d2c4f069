/* The configuration file, themes, and colour depths. */
#include "screen/fixtures.h"

enum { COLORBLIND_ADDED_WORD = 26, GREEN = 2 };

static void configure(const char *text) {
    make_pair();
    write_config(text);
}

TEST(the_file_sets_options_and_colours_and_flags_win) {
    configure("layout = side-by-side\n[colors]\nadded-word = on 99\n");
    Term *term = page("old new");
    wait_until(term, term_shows(term, "│") && look_of(term, "edited").bg == 99);
    quit(term);
    term = page("-u old new");
    wait_for(term, "- line 10.\n");
    quit(term);
}

TEST(keys_are_rebound_and_the_help_follows) {
    configure("[keys]\nnext-hunk = j F5\nhelp = ?\n");
    Term *term = page("old new");
    wait_for(term, "? help");
    press(term, "jj]" ESC "[15~", "hunk 3/30");
    press_until(term, "?", share_a_row(term, "j F5", "next hunk"));
    press(term, "q", "hunk 3/30");
    quit(term);
}

static void expect_configured(const char *text) {
    configure(text);
    Term *term = page("old new");
    wait_until(term, term_shows(term, "│") && !term_modes(term).mouse &&
                         look_of(term, "edited").bg == (TERM_RGB | 0xa0b0c0));
    assert_int_equal(look_of(term, "edited").fg, 9);
    assert_int_equal(look_of(term, "line 10 edited").bg, TERM_RGB | 0xf1fbf3);
    press(term, "j#K", "hunk 3/30");
    quit(term);
    assert_lacks(term_screen(term), "config.ini");
}

TEST(the_file_takes_comments_quotes_and_any_case) {
    expect_configured("layout = side-by-side # two panes\nmouse = false\t#for copying\n"
                      "theme = light  # by day\ncolors = 24bit ; the other kind\n"
                      "[keys] # mine\nnext-hunk = j \"#\" K # as in \"my\" editor\n"
                      "[colors]\nadded-word = bright-red on #a0b0c0 # was #102030\n");
    expect_configured("layout = \"side-by-side\"\nmouse = 'false'\ntheme = \"light\" # by day\n"
                      "colors = '24bit'\n[keys]\nnext-hunk = \"j # K\"\n"
                      "[colors]\nadded-word = bright-red on \"#a0b0c0\"\n");
    expect_configured(
        "[Twain]\nLayout = Side-By-Side\nMOUSE = False\nTheme = Light\nColors = 24Bit\n"
        "[ KEYS ]\nNext-Hunk = j # K\n[Colors]\nAdded-Word = Bright-Red ON #A0B0C0\n");
}

TEST(the_editor_keeps_the_quotes_that_the_shell_needs) {
    static const char *const settings[] = {"editor = sh 'my editor' \"a # b\" # mine\n",
                                           "Editor = \"sh 'my editor' 'a # b'\" # mine\n"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        configure(settings[i]);
        write_file("my editor", SLICE("echo \"<$1> <$2>\"; read -r go"));
        Term *term = page("old new");
        press(term, ".+e", "<a # b> <+10>");
        press(term, "\r", "h help");
        quit(term);
    }
}

TEST(a_theme_file_takes_quotes_comments_and_any_case) {
    configure("theme = 'My theme' # spaces and all\n");
    run("cd ~/.config/twain && mkdir themes && printf '%%s\\n' 'Inherit = \"Light\" # base' "
        "'[256]' "
        "'Removed = \"on 99\" # loud' >'themes/My theme.ini'");
    run("sed -i 9d new");
    Term *term = page("old new");
    wait_until(term, look_of(term, "edited").bg == LIGHT_ADDED_WORD);
    assert_int_equal(look_of(term, "line 9.").bg, 99);
    assert_int_equal(look_of(term, "line 10.").bg, KEPT);
    quit(term);
}

TEST(a_theme_of_ones_own_may_differ_from_ours_only_in_case) {
    configure("theme = Dark\n");
    run("cd ~/.config/twain && mkdir themes && printf '[256]\\nremoved = on 99' >themes/Dark.ini");
    Term *term = page("old /dev/null");
    wait_until(term, look_of(term, "line 10.").bg == 99);
    quit(term);
}

TEST(a_line_may_be_as_long_as_the_docs_say) {
    run("printf 'tabs = %%0190d\\n' 4 >fits; printf 'tabs = %%0191d\\n' 4 >long");
    assert_prints("twain --config=fits --print </dev/null 2>&1", "");
    assert_prints("twain --config=long --print </dev/null 2>&1",
                  "twain: long:1: the line is longer than 197 bytes\n");
    run("grep -q '197 bytes' " SOURCE_ROOT "/docs/configuration.md");
}

TEST(a_mistake_is_named_and_the_diff_is_still_shown) {
    static const char *const mistakes[][2] = {
        {"\ntabs = many\n", "many"},
        {"\nspeed = 3\n", "speed"},
        {"[keys]\nfly = j\n", "fly"},
        {"[keys]\nquit = Hyper-q\n", "Hyper-q"},
        {"[colors]\nadded = on mud\n", "mud"},
        {"\nno equals sign\n", "="},
        {"\ntabs = Many # of them\n", "'Many'"},
        {"[colors]\nadded = red #ff000\n", "#ff000"},
        {"\nlayout = \"unified\n", "'\"unified'"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        configure(mistakes[i][0]);
        Term *term = term_start(160, 24, "twain old new");
        wait_until(term, share_a_row(term, "config.ini:2:", mistakes[i][1]));
        wait_for(term, "line 10 edited");
        quit(term);
    }
}

static void expect_tint(const char *command, const char *background, int tint) {
    Term *term = term_start(80, 24, "%s --mechanical=plain old new", command);
    term_set_background(term, background);
    wait_until(term, look_of(term, "edited").bg == tint);
    press(term, "2]", "hunk 2/30");
    wait_until(term, look_of(term, "edited").bg == tint);
    quit(term);
}

TEST(the_background_chooses_the_theme_unless_overridden) {
    make_pair();
    expect_tint("twain", WHITE, LIGHT_ADDED_WORD);
    expect_tint("twain", "rgb:10/10/10", ADDED_WORD);
    expect_tint("twain --dark", WHITE, ADDED_WORD);
    expect_tint("twain --light", NULL, LIGHT_ADDED_WORD);
    expect_tint("twain --theme=light", NULL, LIGHT_ADDED_WORD);
    expect_tint("twain --theme=colorblind", NULL, COLORBLIND_ADDED_WORD);
    expect_tint("COLORFGBG='0;15' twain", NULL, LIGHT_ADDED_WORD);
}

TEST(a_late_answer_recolours_and_loses_no_key) {
    make_pair();
    Term *term = term_start(80, 24, "twain --mechanical=plain old new");
    term_answer_nothing(term);
    wait_until(term, look_of(term, "edited").bg == ADDED_WORD);
    press(term, "]]" ESC "]11;rgb:ffff/", "hunk 2/30");
    press(term, "ffff/ffff" ESC "\\]" ESC "[?62c]", "hunk 4/30");
    wait_until(term, look_of(term, "edited").bg == LIGHT_ADDED_WORD);
    quit(term);
}

TEST(a_silent_terminal_loses_no_key_typed_ahead) {
    make_pair();
    Term *term = term_start(80, 24, "twain old new");
    term_answer_nothing(term);
    press(term, "3]", "hunk 3/30");
    quit(term);
}

TEST(true_colour_is_used_where_it_is_claimed) {
    make_pair();
    expect_tint("COLORTERM=truecolor twain", NULL, TERM_RGB | 0x236b3a);
    expect_tint("twain --colors=24bit", NULL, TERM_RGB | 0x236b3a);
    expect_tint("COLORTERM=truecolor twain --colors=256", NULL, ADDED_WORD);
}

static void expect_plain_look(const char *command, int colour) {
    Term *term = view(command);
    wait_until(term, look_of(term, "edited").reverse);
    assert_int_equal(look_of(term, "edited").fg, colour);
    assert_false(look_of(term, "line 10 edited").reverse);
    quit(term);
    assert_false(was_sent(term, "8;5;"));
}

TEST(changes_stand_out_with_few_colours_or_none) {
    make_pair();
    expect_plain_look("twain --colors=16 old new", GREEN);
    expect_plain_look("TERM=xterm twain old new", GREEN);
    expect_plain_look("NO_COLOR=1 twain old new", TERM_DEFAULT);
    expect_plain_look("twain --colors=none old new", TERM_DEFAULT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(the_file_sets_options_and_colours_and_flags_win),
        TERM_TEST(keys_are_rebound_and_the_help_follows),
        TERM_TEST(the_file_takes_comments_quotes_and_any_case),
        TERM_TEST(the_editor_keeps_the_quotes_that_the_shell_needs),
        TERM_TEST(a_theme_file_takes_quotes_comments_and_any_case),
        TERM_TEST(a_theme_of_ones_own_may_differ_from_ours_only_in_case),
        TERM_TEST(a_line_may_be_as_long_as_the_docs_say),
        TERM_TEST(a_mistake_is_named_and_the_diff_is_still_shown),
        TERM_TEST(the_background_chooses_the_theme_unless_overridden),
        TERM_TEST(a_late_answer_recolours_and_loses_no_key),
        TERM_TEST(a_silent_terminal_loses_no_key_typed_ahead),
        TERM_TEST(true_colour_is_used_where_it_is_claimed),
        TERM_TEST(changes_stand_out_with_few_colours_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
