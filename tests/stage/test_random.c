/* Random selections in random edits, with git as the judge. TWAIN_SEEDS asks for more of them. */
#include "tree.h"

#include "stage/as_patch.h"
#include "view/model/sections.h"
#include "view/move/selection.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SEEDS = 4, RANDOM_PARTS = 9 };

/* A refused selection tests nothing, so enough must go through. */
static size_t parts_done;

static const char *const names[] = {"a.c", "sub/b c.txt", "sub/deep/\"q\"\t*.py", "-\xC3\xA9\xFF",
                                    ":(x)"};

/* Few different lines, so that many places look alike. */
static void add_line(Random *random, bool is_crlf, Buffer *out) {
    static const char *const words[] = {"",          "}",    "x = f(a, b);",   "  x = f(a, b);",
                                        "return y;", "-- z", "diff --git a b", "## Staged"};
    buffer_add_text(out, words[random_below(random, COUNT_OF(words))]);
    if (random_below(random, 2))
        buffer_printf(out, " n%zu", random_below(random, 50));
    buffer_add_text(out, is_crlf ? "\r\n" : "\n");
}

static void edit(Random *random, bool is_crlf, Buffer *text) {
    Buffer edited = {0};
    Slice rest = buffer_slice(text);
    for (size_t i = rest.len ? 0 : 4 + random_below(random, 25); i > 0; i--)
        add_line(random, is_crlf, &edited);
    while (rest.len > 0) {
        Slice line = slice_cut(&rest, '\n');
        slice_chop(&line, "\r");
        size_t choice = random_below(random, 12);
        if (choice > 1)
            buffer_printf(&edited, "%s%.*s%s%s", choice == 2 ? " " : "", SLICE_ARGS(line),
                          choice == 3 ? " more, words" : "", is_crlf ? "\r\n" : "\n");
        while (choice % 10 == 1 && (add_line(random, is_crlf, &edited), random_below(random, 2)))
            continue;
    }
    if (random_below(random, 3) == 0)
        edited.len = sub_size(edited.len, is_crlf ? 2 : 1);
    buffer_free(text);
    *text = edited;
}

static void change_files(Random *random, Buffer *texts, size_t seed, bool is_first) {
    run("mkdir -p sub/deep");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t choice = random_below(random, 9);
        char renamed[64];
        snprintf(renamed, sizeof renamed, "%s.moved", names[i]);
        unlink(names[i]);
        unlink(renamed);
        if (choice == 0)
            continue;
        if (choice == 1 && !is_first) {
            assert_int_equal(symlink("elsewhere", names[i]), 0);
            continue;
        }
        edit(random, (seed + i) % 3 == 0, &texts[i]);
        const char *name = choice == 2 ? renamed : names[i];
        write_file(name, buffer_slice(&texts[i]));
        chmod(name, choice == 3 ? 0755 : 0644);
    }
}

static void make_mess(WorkTree *tree, Random *random, size_t seed) {
    static const char *const settings[] = {
        "git config apply.whitespace fix; git config diff.noprefix true; git config color.ui "
        "always",
        "git config core.autocrlf true; git config diff.renames copies",
        "git config diff.algorithm histogram; git config diff.suppressBlankEmpty true; git config "
        "core.splitIndex true",
        "git config core.autocrlf input; git config diff.interHunkContext 5; git config "
        "core.quotePath false"};
    Buffer texts[COUNT_OF(names)] = {0};
    *tree = (WorkTree){.context = NONE, .looks_only_when_told = true};
    tree_make(tree, settings[seed % COUNT_OF(settings)], ":");
    change_files(random, texts, seed, true);
    run("exec 2>../errors; git add -A && git commit -q --allow-empty -m Second");
    change_files(random, texts, seed, false);
    run("exec 2>../errors; git add -A sub");
    change_files(random, texts, seed, false);
    run("echo intended >intended && git add -N intended");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        buffer_free(&texts[i]);
}

/* Some lines, a word, a hunk or a file, in any layout. False if the section is empty. */
static bool point_at_random(WorkTree *tree, Random *random, Section section) {
    tree->context = random_below(random, 3) ? NONE : 0;
    tree->options.layout = random_below(random, 2) ? LAYOUT_SPLIT : LAYOUT_UNIFIED;
    tree->options.space = random_below(random, 4) ? SPACE_EXACT : SPACE_IGNORE_ALL;
    tree_look(tree);
    Viewport *viewport = &tree->viewport;
    size_t heading = sections_find(viewport->view, section);
    if (heading == NONE)
        return false;
    Span lines = document_commit_span(&tree->document, heading);
    size_t line = lines.start + 1 + random_below(random, lines.end - lines.start - 1);
    viewport_go(viewport, item_id_of(viewport->view, line));
    viewport_settle(viewport);
    size_t choice = random_below(random, 5);
    if (choice == 0)
        selection_start_words(viewport);
    else if (choice < 4)
        viewport->selection = (Selection){
            .kind = SELECTED_LINES,
            .anchor = item_id_of(viewport->view,
                                 min_size(line + random_below(random, 6), lines.end - 1))};
    return true;
}

static void act_in_parts(WorkTree *tree, Random *random, const Section *sections, size_t count,
                         Deed deed) {
    size_t steps_before = tree->history.len;
    for (size_t i = 0; i < RANDOM_PARTS; i++) {
        if (!point_at_random(tree, random, sections[i % 3 == 2 ? count - 1 : 0]) ||
            tree_act(tree, deed))
            continue;
        const char *why = tree->error.text;
        if (!strstr(why, "no change") && !strstr(why, "goes whole") &&
            !strstr(why, "more than one section"))
            fail_msg("%s", why);
    }
    parts_done += tree->history.len - steps_before;
    for (size_t i = 0; i < count; i++) {
        tree_look(tree);
        if (sections_find(tree->viewport.view, sections[i]) != NONE) {
            tree_go_to_section(tree, sections[i]);
            assert_done(tree, tree_act(tree, deed));
        }
    }
}

static void undo_all(WorkTree *tree, const char *files, const char *entries) {
    while (tree->history.len > 0)
        assert_done(tree, tree_undo(tree));
    assert_prints(FILES, files);
    assert_prints(ENTRIES, entries);
}

typedef void Property(WorkTree *tree, Random *random, const char *files);

static void check_property(Property *property, uint64_t salt) {
    const char *asked = getenv("TWAIN_SEEDS");
    parts_done = 0;
    for (size_t seed = 0; seed < max_size(asked ? strtoul(asked, NULL, 10) : 0, SEEDS); seed++) {
        print_message("seed %zu\n", seed);
        Random random = {salt * 1000003 + seed};
        WorkTree tree;
        make_mess(&tree, &random, seed);
        char *files = strdup(output_of(FILES));
        char *entries = strdup(output_of(ENTRIES));
        property(&tree, &random, files);
        undo_all(&tree, files, entries);
        free(files);
        free(entries);
        tree_free(&tree);
    }
    assert_true(parts_done >= SEEDS);
}

static const Section on_disk[] = {SECTION_UNSTAGED, SECTION_UNTRACKED};
static const Section in_index[] = {SECTION_STAGED};

static void stage_and_unstage(WorkTree *tree, Random *random, const char *files) {
    char *added = strdup(output_of("cp .git/index .git/copy; export GIT_INDEX_FILE=.git/copy; "
                                   "git add -A 2>../errors; git ls-files -s"));
    act_in_parts(tree, random, on_disk, COUNT_OF(on_disk), DEED_STAGE);
    assert_prints("git ls-files -s", added);
    free(added);
    act_in_parts(tree, random, in_index, COUNT_OF(in_index), DEED_STAGE);
    assert_prints("git diff --cached --ita-visible-in-index", "");
    assert_prints(FILES, files);
}

TEST(parts_in_any_order_reach_git_add_and_then_head_and_undo_restores_all) {
    check_property(stage_and_unstage, 1);
}

static void discard_everything(WorkTree *tree, Random *random, const char *files) {
    (void)files;
    act_in_parts(tree, random, on_disk, COUNT_OF(on_disk), DEED_DISCARD);
    assert_prints("git status --porcelain >../status && LC_ALL=C sed '/^. /d' ../status", "");
    act_in_parts(tree, random, in_index, COUNT_OF(in_index), DEED_DISCARD);
    assert_prints("git status --porcelain", "");
}

TEST(discarding_in_parts_reaches_a_clean_tree_and_undo_restores_every_byte) {
    check_property(discard_everything, 2);
}

/* `git apply` shares no code with the building of blobs. */
static void compare_with_apply(WorkTree *tree, Random *random, const char *files) {
    (void)files;
    for (size_t i = 0; i < RANDOM_PARTS && point_at_random(tree, random, SECTION_UNSTAGED); i++) {
        Picking picking = {.for_patch = true};
        Buffer text = {0};
        FilePatch patch = {0};
        if (picking_make((Pointer){.viewport = &tree->viewport}, &picking, NULL) &&
            picking.files.len == 1 && picking.picks.files.at[0].exists[SIDE_OLD] &&
            !picking.picks.files.at[0].is_rename &&
            file_patch_copy(&patch, &tree->document, picking.files.at[0], SIZE_MAX, NULL))
            as_patch_add(&(Origin){.git = tree->git}, &picking.picks.files.at[0], &patch, false,
                         &text);
        bool is_plain = text.len > 0 && !(patch.file.flags & FILE_DELETED);
        write_file("../patch", buffer_slice(&text));
        run("cp .git/index .git/copy");
        if (tree_act(tree, DEED_STAGE) && is_plain) {
            char *staged = strdup(output_of("git ls-files -s"));
            assert_prints("export GIT_INDEX_FILE=.git/copy; git apply --cached --whitespace=nowarn "
                          "../patch 2>&1; git ls-files -s",
                          staged);
            free(staged);
            parts_done++;
        }
        file_patch_free(&patch);
        picking_free(&picking);
        buffer_free(&text);
    }
}

TEST(a_selection_as_a_patch_does_what_staging_it_does) {
    check_property(compare_with_apply, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(parts_in_any_order_reach_git_add_and_then_head_and_undo_restores_all),
        SCRATCH_TEST(discarding_in_parts_reaches_a_clean_tree_and_undo_restores_every_byte),
        SCRATCH_TEST(a_selection_as_a_patch_does_what_staging_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
