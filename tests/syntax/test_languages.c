/* Choosing a language, and the user's own files. */
#include "base/limits.h"
#include "syntax/languages.h"
#include "syntax/marked.h"

static const Language *find(Languages *languages, const char *path, const char *first_line) {
    return languages_find(languages, slice_of(path), slice_of(first_line));
}

TEST(a_file_is_known_by_its_name_or_first_line) {
    static const char *const cases[][3] = {
        {"dir.py/x.test.js", "", "a.js"},
        {"X.PY", "", "a.py"},
        {"x.C", "", "a.cpp"},
        {"config.h.in", "", "a.cpp"},
        {"src/GNUmakefile", "", "a.mk"},
        {"Dockerfile.md", "", "a.md"},
        {"Cargo.lock", "", "a.toml"},
        {".bashrc", "", "a.sh"},
        {"x.py", "#!/bin/sh", "a.py"},
        {"run", "#! /bin/bash -e\r", "a.sh"},
        {"run", "#!/usr/bin/python3.11", "a.py"},
        {"run", "#!/usr/bin/env -S A=b node --flag", "a.js"},
        {"vector", "// <vector> -*- C++ -*-", "a.cpp"},
        {"rc", "# -*- mode: ruby; tab-width: 2 -*-", "a.rb"},
        {"run", "#!/usr/bin/env", NULL},
        {"c", "python", NULL},
        {"notes.txt", "", NULL},
        {"", "", NULL},
    };
    Languages *languages = languages_new(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Language *found = find(languages, cases[i][0], cases[i][1]);
        if (cases[i][2] ? !found || found != find(languages, cases[i][2], "") : found != NULL)
            fail_msg("wrong language for '%s' with '%s'", cases[i][0], cases[i][1]);
    }
    languages_free(languages);
}

TEST(a_users_language_wins_and_can_extend_a_built_in_one) {
    write_file("mine.ini", SLICE("[main]\nuse = c\n\n[words]\nkeyword = forever\n\n"
                                 "[files]\nextensions = c\n"));
    write_file("notes.txt", SLICE("not a language"));
    Languages *languages = languages_new(".");
    assert_null(languages_problem(languages));
    assert_marks(find(languages, "a.c", ""), SLICE("‹k forever› ‹k if› ‹c // x›"), "");
    assert_marks(find(languages, "a.cpp", ""), SLICE("forever"), "");
    languages_free(languages);
}

TEST(a_missing_folder_is_no_problem) {
    Languages *languages = languages_new("missing");
    assert_null(languages_problem(languages));
    languages_free(languages);
}

static void assert_problem(Slice text, const char *expected) {
    write_file("x.ini", text);
    Languages *languages = languages_new(".");
    assert_non_null(languages_problem(languages));
    assert_contains(languages_problem(languages), expected);
    languages_free(languages);
}

TEST(a_mistake_is_named_by_file_line_and_cause) {
    static const char *const cases[][2] = {
        {"comment = #", "./x.ini:1: expected a section"},
        {"[main]\nwhat", "./x.ini:2: expected 'name = value'"},
        {"[files]\nextension = x", "./x.ini:2: unknown name 'extension'"},
        {"[words]\ncase = yes", ":2: expected 'ignore' or 'match'"},
        {"[words]\ntype = abcdefghijklmnopqrstuvwxyzabcd", "longer than 29 bytes"},
        {"[main]\nremark = #", ":2: unknown name 'remark'"},
        {"[main]\nstring =", "the pattern ends too soon"},
        {"[main]\nstring = [a", "the pattern ends too soon"},
        {"[main]\nstring = (a", "lacks a ')'"},
        {"[main]\nstring = a)", "lacks a '('"},
        {"[main]\nstring = *", "nothing comes before '*'"},
        {"[main]\nstring = [z-a]", "runs backwards"},
        {"[main]\nstring = \\q", "unknown escape '\\q'"},
        {"[main]\nstring = é", "must be ASCII"},
        {"[main]\nstring = (a\\K)", "cannot be in parentheses"},
        {"[main]\nstring = (((((((((((((((((a", "more than 16 deep"},
        {"[main]\nstring = a b wide", "unknown option 'wide'"},
        {"[main]\nstring = a b\ninside = b", ":3: a hint must follow"},
        {"[main]\nuse = cobol", "no built-in language 'cobol'"},
        {"[main]\nuse = common hash nope", "'common' has no [nope]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_problem(slice_of(cases[i][0]), cases[i][1]);
}

TEST(too_much_is_refused) {
    static const struct {
        const char *before, *after;
        size_t count;
        const char *problem;
    } cases[] = {
        {"key = a", "", 64, "more than 64 rules"},
        {"key = a", " b", 31, "more than 31 regions"},
        {"inside = a", "", 33, "more than 32 hints"},
        {"[s", "]\nkey = a", 31, "more than 31 sections"},
        {"use = common hash ;", "", 33, "more than 32 times"},
        {"#", "", LIMIT_CONFIG_BYTES / 4, "./x.ini"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        buffer_add_text(&text, "[main]\nstring = < > lines\n");
        for (size_t n = 0; n < cases[i].count; n++)
            buffer_printf(&text, "%s%zu%s\n", cases[i].before, n, cases[i].after);
        assert_problem(buffer_slice(&text), cases[i].problem);
        buffer_free(&text);
    }
}

TEST(the_rest_works_after_a_mistake) {
    write_file("x.ini", SLICE("[files]\nnames = x\n[main]\nstring = (\nkey = [\ncomment = #.*\n"));
    Languages *languages = languages_new(".");
    assert_contains(languages_problem(languages), "x.ini:4: ");
    assert_marks(find(languages, "x", ""), SLICE("( ‹c # a›"), "");
    languages_free(languages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_known_by_its_name_or_first_line),
        SCRATCH_TEST(a_users_language_wins_and_can_extend_a_built_in_one),
        SCRATCH_TEST(a_missing_folder_is_no_problem),
        SCRATCH_TEST(a_mistake_is_named_by_file_line_and_cause),
        SCRATCH_TEST(too_much_is_refused),
        SCRATCH_TEST(the_rest_works_after_a_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
