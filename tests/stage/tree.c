#include "tree.h"

#include "diff/writer.h"
#include "stage/inventory.h"
#include "view/model/sections.h"

#include <signal.h>
#include <unistd.h>

static void close_view(WorkTree *tree) {
    if (!tree->viewport.view)
        return;
    view_free(tree->viewport.view);
    document_free(&tree->document);
}

void tree_look(WorkTree *tree) {
    close_view(tree);
    buffer_clear(&tree->text);
    tree->drawn_at = wall_ns();
    InventoryRequest request = {.wanted = ~0U, .context = tree->context, .opened = &tree->opened};
    Error error;
    Inventory *taken = inventory_take(tree->git, request, (Sink){writer_keep, &tree->text}, &error);
    assert_string_equal(taken ? "" : error.text, "");
    inventory_free(taken);
    document_init(&tree->document, SIZE_MAX);
    tree->document.outline.has_sections = true;
    assert_true(document_add(&tree->document, buffer_slice(&tree->text), NULL) &&
                document_finish(&tree->document, NULL));
    buffer_text(&tree->text);
    tree->options.tab_width = 8;
    View *view = view_new(&tree->document, tree->options, NULL, NULL);
    view_set_width(view, 200, 200);
    tree->viewport = (Viewport){.view = view, .height = 50, .side = SIDE_NEW};
}

void tree_make(WorkTree *tree, const char *before, const char *after) {
    signal(SIGPIPE, SIG_IGN);
    run("git init -q -b main repo");
    assert_int_equal(chdir("repo"), 0);
    run("set -e; exec 2>../errors; %s; git add -A; git commit -q --allow-empty -m First; %s",
        before, after);
    tree->git.repo = repo_new();
    tree->options.layout = tree->options.layout == LAYOUT_SPLIT ? LAYOUT_SPLIT : LAYOUT_UNIFIED;
    tree_look(tree);
}

void tree_free(WorkTree *tree) {
    close_view(tree);
    for (size_t i = 0; i < tree->history.len; i++)
        step_free(&tree->history.at[i].step);
    vec_free(&tree->history);
    strings_free(&tree->opened);
    buffer_free(&tree->text);
    repo_free(tree->git.repo);
    assert_int_equal(chdir(".."), 0);
    run("rm -rf repo");
}

static size_t find_line(const WorkTree *tree, size_t from, const char *wanted) {
    for (size_t line = from; line < tree->document.line_count; line++) {
        Slice text = reader_line(view_reader(tree->viewport.view), line)->text;
        slice_chop(&text, "\r");
        if (slice_is(text, wanted))
            return line;
    }
    fail_msg("no line is '%s' in:\n%s", wanted, tree->text.ptr);
    return NONE;
}

static void go_to_line(WorkTree *tree, size_t line) {
    assert_true(line != NONE);
    viewport_unselect(&tree->viewport);
    viewport_go(&tree->viewport, item_id_of(tree->viewport.view, line));
}

void tree_go_to_section(WorkTree *tree, Section section) {
    go_to_line(tree, sections_find(tree->viewport.view, section));
}

void tree_go(WorkTree *tree, Section section, const char *line) {
    go_to_line(tree, find_line(tree, sections_find(tree->viewport.view, section), line));
}

void tree_select(WorkTree *tree, Section section, const char *first, const char *last) {
    size_t start = find_line(tree, sections_find(tree->viewport.view, section), first);
    go_to_line(tree, find_line(tree, start, last));
    tree->viewport.selection =
        (Selection){.kind = SELECTED_LINES, .anchor = item_id_of(tree->viewport.view, start)};
}

void tree_go_to_file(WorkTree *tree, Section section, const char *path) {
    const View *view = tree->viewport.view;
    for (size_t file = 0; file < view_outline(view)->files.len; file++)
        if (sections_at(view, view_file(view, file)->first) == section &&
            slice_is(outline_path(view_outline(view), view_file(view, file)), path)) {
            go_to_line(tree, view_file(view, file)->first);
            return;
        }
    fail_msg("%s is not %s in:\n%s", path, section_title(section), tree->text.ptr);
}

bool tree_plan(WorkTree *tree, Deed deed, Step *step) {
    Picking picking = {.picks.drawn_at = tree->drawn_at};
    bool ok = picking_make((Pointer){.viewport = &tree->viewport}, &picking, &tree->error) &&
              plan_step(tree->git, &picking.picks, deed, step, &tree->error) &&
              (!step_is_empty(step) || fail_with(&tree->error, "no change"));
    picking_free(&picking);
    return ok;
}

bool tree_act(WorkTree *tree, Deed deed) {
    Done done = {0};
    Attempt attempt = {0};
    bool ok = tree_plan(tree, deed, &done.step) &&
              undoable_apply(tree->git, &done, &attempt, &tree->error);
    if (attempt.has_begun)
        assert_true(vec_push(&tree->history, done));
    else
        step_free(&done.step);
    strings_free(&attempt.paths);
    if (!tree->looks_only_when_told)
        tree_look(tree);
    return ok;
}

bool tree_undo(WorkTree *tree) {
    Attempt attempt = {0};
    Done done = tree->history.len > 0 ? tree->history.at[--tree->history.len] : (Done){0};
    bool ok = undo(tree->git, &done, &attempt, &tree->error);
    step_free(&done.step);
    strings_free(&attempt.paths);
    if (!tree->looks_only_when_told)
        tree_look(tree);
    return ok;
}
