/* --help, the man page, the completions and the docs agree with the tables of options and keys. */
#include "support/support.h"

#include "app/actions.h"
#include "cli/config.h"

#define ASSETS SOURCE_ROOT "/assets/"
#define MAN "MANWIDTH=200 man --warnings -E ascii -l " ASSETS "twain.1 2>&1"
#define FLAGS                                                                                      \
    " | grep -oE -e '--(\\[no-\\])?[a-z][a-z-]+' | sed "                                           \
    "'s/^--\\[no-\\]\\(.*\\)/--\\1\\n--no-\\1/' | sort -u"

static void assert_lists_every_flag(const char *command) {
    Buffer names = {0};
    Buffer expected = {0};
    Buffer got = {0};
    for (size_t i = 0; i < options_count; i++) {
        buffer_printf(&names, "--%s\n", options_table[i].name);
        if (options_table[i].type == OPTION_SWITCH)
            buffer_printf(&names, "--no-%s\n", options_table[i].name);
    }
    write_file("names", buffer_slice(&names));
    shell(&expected, "sort names");
    shell(&got, "%s" FLAGS, command);
    assert_slice(buffer_slice(&got), buffer_text(&expected));
    buffer_free(&names);
    buffer_free(&expected);
    buffer_free(&got);
}

TEST(each_place_lists_exactly_the_flags) {
    assert_lists_every_flag("twain --help | grep '^  '");
    assert_lists_every_flag(MAN " | sed -n '/^OPTIONS/,/^KEYS/p' | grep '^       -'");
    assert_lists_every_flag("bash -c '. " ASSETS "completions/twain.bash; COMP_WORDS=(twain --); "
                            "COMP_CWORD=1; _twain; echo ${COMPREPLY[*]}'");
    assert_lists_every_flag("fish -N -c 'source " ASSETS
                            "completions/twain.fish; complete -C \"twain --\"' | cut -f1");
    assert_lists_every_flag("zsh -fc '_arguments() { print -l -- $@ }; . " ASSETS
                            "completions/_twain' | sed 's/\\[.*//'");
}

TEST(each_place_lists_the_choices) {
    static const char *const commands[] = {MAN, "cat " ASSETS "completions/twain.bash",
                                           "cat " ASSETS "completions/twain.fish",
                                           "cat " ASSETS "completions/_twain"};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        shell(&text, "%s | tr ' ' '|'", commands[i]);
        assert_lacks(buffer_text(&text), "troff:");
        for (size_t k = 0; k < options_count; k++)
            if (options_table[k].type == OPTION_CHOICE)
                assert_contains(buffer_text(&text), options_table[k].shape);
    }
    buffer_free(&text);
}

TEST(the_man_page_and_the_docs_list_exactly_the_keys) {
    Buffer expected = {0};
    Buffer bound = {0};
    Buffer got = {0};
    Keymap keymap;
    keymap_init(&keymap, action_groups);
    const Action *action;
    for (size_t i = 0; (action = keymap_nth(&keymap, i)); i++) {
        buffer_clear(&bound);
        keymap_add_keys(&keymap, action, MOST_BINDINGS, &bound);
        assert_slice(buffer_slice(&bound), action->keys); /* no key is bound twice */
        buffer_printf(&expected, "%s|%s|%s\n", *action->keys ? action->keys : "(none)",
                      action->name, action->help);
    }
    shell(&got, MAN " | sed -n '/^KEYS/,/^CONFIG/p' | sed -n 's/^ *\\(.*[^ ]\\)  \\+\\(.*\\) "
                    "(\\([a-z-]*\\))$/\\1|\\3|\\2/p'");
    assert_slice(buffer_slice(&got), buffer_text(&expected));
    shell(&got,
          "sed -n '/^## Keys/,/^## [^K]/p' " SOURCE_ROOT
          "/docs/usage.md | sed -n 's/`//g; s/\\\\|/|/; s/^| \\(.*\\) | \\(.*\\) | \\([a-z-]*\\) "
          "|$/\\1|\\3|\\2/p' | grep -v '^keys'");
    assert_slice(buffer_slice(&got), buffer_text(&expected));
    buffer_free(&expected);
    buffer_free(&bound);
    buffer_free(&got);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_place_lists_exactly_the_flags),
        SCRATCH_TEST(each_place_lists_the_choices),
        SCRATCH_TEST(the_man_page_and_the_docs_list_exactly_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
