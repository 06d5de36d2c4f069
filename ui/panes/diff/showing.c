#include "panes/diff/showing.h"

#include "panes/diff/filter.h"
#include "panes/diff/state.h"
#include "source/work_tree.h"
#include "view/model/fold.h"
#include "view/model/gap.h"
#include "view/model/inner_fold.h"
#include "view/model/line_filter.h"
#include "view/model/listing.h"

enum { EXPAND_STEP = 10 };

static void change_options(DiffPane *diff, ViewOptions options) {
    viewport_hold(diff_viewport(diff));
    if (options.wrap != view_options(diff_view(diff)).wrap)
        view_set_shift(diff_view(diff), 0);
    view_set_options(diff_view(diff), options);
    viewport_restore(diff_viewport(diff));
}

void act_layout(const Call *call) {
    ViewOptions options = view_options(diff_view(call->diff));
    options.layout = view_is_split(diff_view(call->diff)) ? LAYOUT_UNIFIED : LAYOUT_SPLIT;
    change_options(call->diff, options);
}

void act_wrap(const Call *call) {
    ViewOptions options = view_options(diff_view(call->diff));
    options.wrap = !options.wrap;
    change_options(call->diff, options);
    app_say(call->app, options.wrap ? "long lines wrap" : "long lines scroll sideways");
}

void act_numbers(const Call *call) {
    ViewOptions options = view_options(diff_view(call->diff));
    ListingKind kind = listing_kind(diff_view(call->diff));
    if (diff_outline(call->diff)->files.len > 0 || kind == LISTING_SOURCE || kind == LISTING_BLAME)
        options.hides_numbers = !options.hides_numbers;
    else
        options.numbers_text = !options.numbers_text;
    change_options(call->diff, options);
}

void act_ignore_case(const Call *call) {
    View *view = diff_view(call->diff);
    ViewOptions options = view_options(view);
    options.ignores_case = !options.ignores_case;
    change_options(call->diff, options);
    app_say(call->app, "searches ignore case%s",
            options.ignores_case ? "" : ", unless the pattern has a capital");
    if (line_filter_pattern(view).len > 0)
        filter_apply(call->diff, line_filter_pattern(view), true);
    else
        searching_refresh(call->diff);
}

void act_highlight(const Call *call) {
    ViewOptions options = view_options(diff_view(call->diff));
    Slice name;
    options.highlight = (Highlight)options_next_choice("highlight", options.highlight, &name);
    change_options(call->diff, options);
    app_say(call->app, "highlight: %.*s", SLICE_ARGS(name));
}

void act_whitespace(const Call *call) {
    View *view = diff_view(call->diff);
    ViewOptions options = view_options(view);
    SpaceMode chosen = (SpaceMode)app_config(call->app)->options.space;
    Item item;
    bool on_code = viewport_item(diff_viewport(call->diff), &item) && item.kind == ITEM_CODE;
    options.space = options.space != SPACE_EXACT ? SPACE_EXACT
                    : chosen != SPACE_EXACT      ? chosen
                                                 : SPACE_IGNORE_ALL;
    Span kept[SIDE_COUNT] = {{0, 0}, {0, 0}}; /* so that no new fold takes the current line */
    for (Side side = SIDE_OLD; on_code && side <= SIDE_NEW; side++)
        if (item.lines[side] != NONE)
            kept[side] = (Span){item.lines[side], item.lines[side] + 1};
    if (on_code)
        inner_fold_open(view, kept);
    change_options(call->diff, options);
    if (options.space == SPACE_EXACT &&
        atomic_exchange(&call->diff->reading->feed.source->drops_space, false))
        reload_start(call->diff, false);
}

void act_mechanical(const Call *call) {
    View *view = diff_view(call->diff);
    ViewOptions options = view_options(view);
    bool is_plain = app_config(call->app)->options.mechanical == TREAT_PLAINLY;
    options.mechanical = options.mechanical != TREAT_BY_FOLDING ? TREAT_BY_FOLDING
                         : is_plain                             ? TREAT_PLAINLY
                                                                : TREAT_QUIETLY;
    viewport_hold(diff_viewport(call->diff));
    inner_fold_close_all(view);
    view_set_options(view, options);
    viewport_restore(diff_viewport(call->diff));
    app_say(call->app, "mechanical changes are %s",
            options.mechanical == TREAT_BY_FOLDING ? "folded" : "shown");
}

static bool open_inner_fold(DiffPane *diff) {
    Item item;
    return viewport_item(diff_viewport(diff), &item) &&
           viewport_open_fold(diff_viewport(diff), &item);
}

static bool open_untracked(DiffPane *diff, size_t file) {
    if (!picking_is_folded(diff_view(diff), file))
        return false;
    work_tree_unfold(reload_source(diff),
                     outline_path(diff_outline(diff), view_file(diff_view(diff), file)));
    reload_refresh(diff, NULL, NULL);
    return true;
}

void act_fold(const Call *call) {
    View *view = diff_view(call->diff);
    size_t file = diff_current_file(call->diff);
    if (file == NONE || open_inner_fold(call->diff) || open_untracked(call->diff, file))
        return;
    fold_set(view, file, !fold_is_closed(view, file));
    diff_reveal_heading(call->diff, file);
}

void act_fold_all(const Call *call) {
    fold_toggle_all(diff_view(call->diff));
}

/* At a gap, both its ends grow. In a hunk, the context above and below that hunk does. */
static bool expand_near(View *view, const Item *item, size_t lines) {
    const File *file = view_file(view, item->file);
    size_t line = max_size(item->id.line, file->body);
    Gap gap;
    bool has_hunk_above = gap_before(view, line, &gap) && line > file->body;
    if (item->kind == ITEM_GAP)
        return gap_expand(view, item->file, line, has_hunk_above ? lines : 0,
                          gap.trailing ? 0 : lines);
    bool follows_hunk =
        item->kind == ITEM_EXPANDED && has_hunk_above && item->id.slot - SLOT_GAP < gap.below;
    Reader *reader = view_reader(view);
    size_t count = reader_line(reader, min_size(line - follows_hunk, file->end - 1))->hunks;
    size_t next = reader_find_hunk(reader, count + 1);
    bool grew = gap_expand(view, item->file, reader_find_hunk(reader, count), 0, lines);
    return gap_expand(view, item->file, min_size(next, file->end), lines, 0) || grew;
}

static void expand(DiffPane *diff, const Item *item, bool whole, size_t lines) {
    View *view = diff_view(diff);
    Viewport *viewport = diff_viewport(diff);
    bool on_top = pos_compare(viewport->top, viewport->cursor) == 0;
    if (fold_is_closed(view, item->file))
        fold_set(view, item->file, false);
    if (whole)
        gap_show_whole(view, item->file, !gap_shows_whole(view, item->file));
    else if (!expand_near(view, item, lines))
        app_say(diff_app(diff), "there is no more context here");
    /* The cursor follows the gap's row, so that the key can be pressed again. */
    if (item->kind == ITEM_GAP && !whole && item->id.line < view_file(view, item->file)->end)
        viewport->cursor.item = item_id_of(view, item->id.line);
    else if (on_top && !whole && item->kind == ITEM_CODE)
        pos_move(view, &viewport->top, false, min_size(EXPAND_STEP, viewport->height / 2));
    searching_refresh(diff);
}

static MotionState step_expand(DiffPane *diff, Motion *motion) {
    Error error;
    TextState state = fetch_text(diff, diff_view(diff), motion->item.file, &error);
    if (state == TEXT_AT_HAND) {
        expand(diff, &motion->item, motion->argument == EXPAND_WHOLE_FILE, motion->count);
    } else if (state == TEXT_FAILED) {
        error_set(&error, "no more context: %s", error.text);
        app_warn(diff_app(diff), error.text);
    }
    return state == TEXT_COMING ? MOTION_WAITING : MOTION_ARRIVED;
}

static void describe_expand(const DiffPane *diff, Buffer *out) {
    (void)diff;
    buffer_add_text(out, "reading the file...");
}

void act_expand(const Call *call) {
    static const MotionType type = {.step = step_expand, .describe = describe_expand};
    Motion motion = {.type = &type,
                     .argument = call->argument,
                     .count = call->count ? call->count : EXPAND_STEP};
    if (open_inner_fold(call->diff) && call->argument == EXPAND_NEARBY)
        return;
    if (!diff_file_item(call->diff, &motion.item))
        return;
    const File *file = view_file(diff_view(call->diff), motion.item.file);
    if (open_untracked(call->diff, motion.item.file))
        return;
    if (file->body == file->end)
        app_say(call->app, "this file has no lines to show");
    else
        motion_start(call->diff, motion, true);
}
