#include "panes/tree.h"

#include "app/list.h"
#include "panes/diff/state.h"
#include "view/model/line_filter.h"
#include "view/model/sections.h"

enum { WIDEST_TREE = 38, NARROWEST_TREE = 12 };

void tree_fit(DiffPane *diff) {
    size_t width = min_size(app_geometry(diff_app(diff)).columns * 3 / 8, WIDEST_TREE);
    bool shows =
        diff->tree.is_wanted && diff_outline(diff)->files.len > 0 && width >= NARROWEST_TREE;
    diff->tree.width = shows ? width : 0;
}

/* The cursor is at the first file of a heading that it is on. */
static TreePos current_row(const DiffPane *diff) {
    const Tree *tree = &diff->tree;
    size_t file = diff_current_file(diff);
    bool is_on_heading = tree->has_focus && tree->is_on_heading && file == tree->heading.file &&
                         tree_has_row(diff_view(diff), tree->heading);
    return is_on_heading ? tree->heading : (TreePos){file, TREE_FILE};
}

static void go_to_row(DiffPane *diff, TreePos row) {
    diff_go_to_file(diff, row.file);
    diff->tree.heading = row;
    diff->tree.is_on_heading = row.part != TREE_FILE;
}

/* From an empty section's heading, the tree points into another section, which is not to be acted
 * on. */
Pointer tree_pointer(const DiffPane *diff) {
    const View *view = diff_view(diff);
    Span files = sections_files(view, diff_viewport(diff)->cursor.item.line);
    TreePos row = current_row(diff);
    return (Pointer){diff_viewport(diff),
                     tree_has_focus(diff) && files.start < files.end && row.file != NONE, row};
}

void tree_draw(DiffPane *diff) {
    App *app = diff_app(diff);
    Tree *tree = &diff->tree;
    if (tree->width == 0)
        return;
    const View *view = diff_view(diff);
    size_t height = app_geometry(app).height;
    TreePos chosen = current_row(diff);
    size_t current = chosen.file;
    if (current != NONE)
        tree_follow(view, &tree->top, current, height);
    TreePos pos = tree->top;
    bool more = current != NONE;
    for (size_t y = 0; y < height; y++, more = more && tree_step(view, &pos, true)) {
        Row *row = app_start_row(app, tree->width - 2);
        bool is_current = more && pos.file == current && pos.part == chosen.part;
        BgRole background = !is_current ? BG_NONE : tree->has_focus ? BG_SELECTION : BG_CURSOR;
        if (is_current)
            row_add_symbol(row, SYMBOL_CURSOR, style_of(background, FG_ACCENT));
        row_pad(row, 1, style_of(background, FG_TEXT));
        if (more)
            tree_paint(view, pos, background, row);
        row->limit = tree->width;
        row_pad(row, tree->width - 1, style_of(background, FG_TEXT));
        row_add_symbol(row, SYMBOL_DIVIDER, style_of(BG_NONE, FG_GUTTER));
        app_put_row(app, y, 0);
    }
}

Span tree_files(const DiffPane *diff) {
    size_t first = diff->tree.top.file;
    return (Span){first, first + (diff->tree.width > 0 ? diff_viewport(diff)->height : 0)};
}

bool tree_has_focus(const DiffPane *diff) {
    return diff->tree.has_focus && diff->tree.width > 0;
}

void tree_drop_focus(DiffPane *diff) {
    diff->tree.has_focus = false;
}

/* From a file to its folder, and from there to its section. False if there is no such row. */
static bool climb(DiffPane *diff) {
    TreePos from = current_row(diff);
    const View *view = diff_view(diff);
    if (from.file == NONE)
        return false;
    bool wants_folder = from.part == TREE_FILE && tree_folder_of(view, from.file).len > 0;
    for (TreePos row = from; from.part != TREE_COMMIT && tree_step(view, &row, false);)
        if (row.part == (wants_folder ? TREE_FOLDER : TREE_COMMIT)) {
            go_to_row(diff, row);
            return true;
        }
    return false;
}

bool tree_take_key(DiffPane *diff, KeyCode key, const Action *action) {
    if (tree_has_focus(diff) && action_is(action, "left") && view_shift(diff_view(diff)) == 0 &&
        climb(diff))
        return true;
    bool leaves = tree_has_focus(diff) && (key == PRESS_ENTER || action_is(action, "right"));
    if (leaves)
        tree_drop_focus(diff);
    return leaves;
}

/* A file that the filter hides cannot be gone to, and would be a wall. */
static void go_to_shown_row(DiffPane *diff, TreePos row, bool forward) {
    const View *view = diff_view(diff);
    size_t file = row.file;
    while (file < view_outline(view)->files.len &&
           line_filter_hides(view, view_file(view, file)->first, NULL))
        file = step_index(file, forward);
    go_to_row(diff, file == row.file || file >= view_outline(view)->files.len
                        ? row
                        : (TreePos){file, TREE_FILE});
}

void tree_move(DiffPane *diff, Move move, size_t count) {
    size_t file = diff_current_file(diff);
    Item item;
    if (file == NONE || !viewport_item(diff_viewport(diff), &item))
        return;
    if (diff_outline(diff)->has_sections && (move == MOVE_DOWN || move == MOVE_UP)) {
        TreePos row = current_row(diff);
        for (size_t i = 0;
             i < max_size(count, 1) && tree_step(diff_view(diff), &row, move == MOVE_DOWN); i++)
            continue;
        go_to_shown_row(diff, row, move == MOVE_DOWN);
        return;
    }
    /* From a commit's message, the file that the tree points at is still ahead. */
    size_t times = max_size(count, 1) - (move == MOVE_DOWN && item.file == NONE);
    if (times > 0)
        file = list_moved(file, diff_outline(diff)->files.len, diff_viewport(diff)->height, move,
                          times);
    go_to_shown_row(diff, (TreePos){file, TREE_FILE}, move_is_forward(move));
}

void tree_click(DiffPane *diff, size_t y) {
    TreePos pos = diff->tree.top;
    while (y > 0 && tree_step(diff_view(diff), &pos, true))
        y--;
    if (y == 0 && pos.file < diff_outline(diff)->files.len)
        go_to_row(diff, pos);
}

static void show(DiffPane *diff, bool shown, bool focused) {
    Tree *tree = &diff->tree;
    tree->is_wanted = shown;
    app_fit(diff_app(diff));
    tree->has_focus = focused && tree->width > 0;
    if (shown && tree->width == 0)
        app_say(diff_app(diff), diff_outline(diff)->files.len ? "too narrow for the tree"
                                                              : "there are no files to list");
}

void act_tree(const Call *call) {
    show(call->diff, call->diff->tree.width == 0, false);
}

void act_focus(const Call *call) {
    show(call->diff, true, !call->diff->tree.has_focus);
}
