/* Each released flag, setting, colour role and theme still does what it did. */
#include "released/released.h"

#define PRINT "--print --dark "
#define PLAIN "--print --colors=none "
#define FILES " old.c new.c"

typedef struct {
    const char *flags;   /* spellings that mean the same, between bars */
    const char *setting; /* the same in the configuration file, or NULL */
    const char *rest;    /* of the command line */
    const char *sign;    /* what the output has, if it starts with +, or lacks, if with - */
} Choice;

/* Without its flag, each of these gives the opposite result. */
static const Choice choices[] = {
    {"-s|--side-by-side|--layout=side-by-side", "layout = side-by-side", PLAIN FILES, "+│"},
    {"-u|--unified|--layout=unified", "layout = unified", PLAIN "--width=160" FILES, "-│"},
    {"--tabs=2", "tabs = 2", PLAIN FILES, "++   int y"},
    {"--width=30", "width = 30", PLAIN FILES, "+↪"},
    {"--no-wrap", "wrap = false", PLAIN "--width=30" FILES, "-↪"},
    {"--ascii", "ascii = true", PLAIN FILES, "-→"},
    {"--highlight=middle", "highlight = middle", "--json" FILES, "+[[5,27]]"},
    {"--highlight=none", "highlight = none", "--json" FILES, "-[["},
    {"--no-syntax", "syntax = no", PRINT FILES, "-38;5;116"},
    {"--no-moved", "moved = off", PLAIN "before after", "-moved"},
    {"--light|--background=light|--theme=light", "background = light", "--print" FILES, "+5;120"},
    {"--theme=colorblind", "theme = colorblind", PRINT FILES, "+48;5;26"},
    {"--colors=24bit", "colors = 24bit", PRINT FILES, "+48;2;"},
    {"--colors=16", "colors = 16", PRINT FILES, "-8;5;"},
    {"--colors=none", "colors = none", PRINT FILES, "-" ESC},
    {"-U1|-U 1|--context=1", "context = 1", FILES, "+@@ -3,3 +3,3 @@"},
    {"-b|--ignore-space-change|--ignore-space=change", "ignore-space = change", "one two", "-@@"},
    {"-w|--ignore-all-space|--ignore-space=all", "ignore-space = all", "one none", "-@@"},
    {"-L A -L B|--label=A --label B", NULL, FILES, "+--- A\n+++ B\n"},
    {"--config=narrow.ini", NULL, PLAIN FILES, "+↪"},
    {"-h|--help", NULL, FILES, "+Usage:"},
    {"--version", NULL, FILES, "+twain "},
};

/* And each of these undoes a setting. */
static const Choice defaults[] = {
    {"--layout=auto", "layout = side-by-side", PLAIN FILES, "-│"},
    {"--wrap", "wrap = 0", PLAIN "--width=30" FILES, "+↪"},
    {"--no-ascii", "ascii = yes", PLAIN FILES, "+→"},
    {"--highlight=words", "highlight = none", "--json" FILES, "+[[5,6],"},
    {"--syntax", "syntax = false", PRINT FILES, "+38;5;116"},
    {"--moved", "moved = false", PLAIN "before after", "+moved"},
    {"--dark|--background=dark|--theme=dark", "background = light", "--print" FILES, "+48;5;28m"},
    {"--background=auto", "background = light", "--print" FILES, "-5;120"},
    {"--colors=auto|--colors=256", "colors = none", PRINT FILES, "+48;5;28m"},
    {"--ignore-space=none", "ignore-space = all", "one none", "+@@"},
};

static void make_inputs(void) {
    run("printf 'a\\nb\\nc\\n\\tint %%s = first + second + %%s;\\nd\\ne\\n' x p >old.c &&"
        "sed 's/x/y/; s/p;/q;/' old.c >new.c && echo 'width = 30' >narrow.ini &&"
        "echo 'a b' >one && echo 'a  b' >two && echo ab >none &&"
        "seq -f 'a line that is long enough to follow, number %%g' 30 >before &&"
        "{ sed 1,6d before; sed 6q before; } >after");
}

static void assert_sign(const Choice *choice, Slice flags, bool expected) {
    Buffer out = {0};
    int status = shell(&out, "twain %.*s %s 2>errors", SLICE_ARGS(flags), choice->rest);
    assert_prints("cat errors", "");
    assert_in_range(status, 0, 1);
    bool has = strstr(buffer_text(&out), choice->sign + 1) != NULL;
    if ((has == (choice->sign[0] == '+')) != expected)
        fail_msg("twain %.*s %s, tested for %s, gave:\n%s", SLICE_ARGS(flags), choice->rest,
                 choice->flags, buffer_text(&out));
    buffer_free(&out);
}

static void assert_flags_work(const Choice *choice) {
    assert_sign(choice, SLICE(""), false);
    for (Slice rest = slice_of(choice->flags); rest.len > 0;)
        assert_sign(choice, slice_cut(&rest, '|'), true);
}

TEST(each_flag_and_setting_has_its_effect) {
    make_inputs();
    for (const Choice *choice = choices; choice < choices + COUNT_OF(choices); choice++) {
        write_config("");
        assert_flags_work(choice);
        if (!choice->setting)
            continue;
        write_config(choice->setting);
        assert_sign(choice, SLICE(""), true);
    }
}

TEST(each_flag_wins_over_its_setting) {
    make_inputs();
    for (const Choice *choice = defaults; choice < defaults + COUNT_OF(defaults); choice++) {
        write_config(choice->setting);
        assert_flags_work(choice);
    }
}

static void expect_viewer(const char *flags, bool switched) {
    Term *term = term_start(100, 24, "twain %s a b", flags);
    wait_for(term, switched ? "1 + locked 1\n" : "folded");
    wait_until(term, term_modes(term).mouse != switched && term_shows(term, "│") == switched);
    if (switched) {
        run("sed -i '1s/$/ again/' b/Cargo.lock");
        wait_for(term, "locked 1 again");
        run("sed -i '1s/ again//' b/Cargo.lock");
    }
    quit(term);
}

TEST(the_viewers_switches_have_their_effect) {
    run("mkdir -p a b ~/.config/twain && seq -f 'locked %%g' 50 >b/Cargo.lock");
    expect_viewer("", false);
    expect_viewer("--tree --no-mouse --no-fold --watch", true);
    write_config("[twain]\ntree = on\nmouse = false\nfold = false\nwatch = 1\n");
    expect_viewer("", true);
    expect_viewer("--no-tree --mouse --fold --no-watch", false);
}

static bool pages(const char *flags, int lines) {
    Term *term = term_start(80, 24, "seq %d | twain %s; echo ended", lines, flags);
    wait_until(term, term_shows(term, "ended") || term_shows(term, "%"));
    return term_modes(term).alternate_screen;
}

TEST(paging_has_its_three_choices) {
    run("mkdir -p ~/.config/twain");
    assert_true(pages("--paging=always", 1));
    assert_false(pages("--paging=never", 99));
    write_config("paging = never");
    assert_false(pages("", 99));
    assert_true(pages("--paging=auto", 99));
    assert_false(pages("--paging=auto", 1));
}

TEST(each_colour_role_is_known) {
    make_inputs();
    run("{ echo '[colours]'; printf '%%s = bright-red on default\\n' background removed added "
        "removed-word added-word moved-away moved-here ours base theirs file bar note cursor "
        "selection match current-match text comment string number keyword type function constant "
        "meta key dim gutter minus plus move hunk title commit stand-in warning note-mark accent;"
        "} >roles.ini && twain --config=roles.ini " PRINT FILES " 2>errors");
    assert_prints("cat errors", "");
}

static TermCell printed_look(const char *flags, const char *text) {
    Term *term = term_start(80, 24, "twain --print %s" FILES, flags);
    expect_exit(term, 0);
    return look_of(term, text);
}

TEST(colours_and_themes_are_written_as_before) {
    make_inputs();
    write_config("[colors]\nadded-word = #102030 on #a0B0c0 bold italic underline ; why\n"
                 "removed-word = bright-blue on 99 reverse\n");
    TermCell added = printed_look("--colors=24bit", "q;");
    assert_int_equal(added.fg, TERM_RGB | 0x102030);
    assert_int_equal(added.bg, TERM_RGB | 0xa0b0c0);
    assert_true(added.bold && added.italic && added.underline);
    TermCell removed = printed_look("", "p;");
    assert_true(removed.fg == 12 && removed.bg == 99 && removed.reverse);
    write_config("theme = Mine\n");
    run("mkdir ~/.config/twain/themes && cd ~/.config/twain/themes &&"
        "printf 'inherit = dark\\n[256]\\ntype = 1\\n[24bit]\\ntype = #ff79c6\\n' >Mine-dark.ini &&"
        "printf '[256]\\ntype = 2\\n[16]\\ntype = 3\\n[none]\\ntype = bold\\n' >Mine-light.ini");
    assert_int_equal(printed_look("--dark", "int").fg, 1);
    assert_int_equal(printed_look("--dark --colors=24bit", "int").fg, TERM_RGB | 0xff79c6);
    assert_int_equal(printed_look("--light --colors=24bit", "int").fg, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(each_flag_and_setting_has_its_effect),
        TERM_TEST(each_flag_wins_over_its_setting),
        TERM_TEST(the_viewers_switches_have_their_effect),
        TERM_TEST(paging_has_its_three_choices),
        TERM_TEST(each_colour_role_is_known),
        TERM_TEST(colours_and_themes_are_written_as_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
