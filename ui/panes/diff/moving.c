#include "panes/diff/moving.h"

#include "app/list.h"
#include "panes/diff/state.h"
#include "view/model/line_filter.h"
#include "view/model/log.h"
#include "view/move/seek.h"
#include "view/move/selection.h"

enum { ROWS_PER_STEP = 512 };

static MotionState step_by(DiffPane *diff, Motion *motion,
                           size_t (*move)(Viewport *, bool, size_t)) {
    bool forward = motion->argument == FORWARD;
    size_t rows = min_size(motion->count, ROWS_PER_STEP);
    size_t moved = move(diff_viewport(diff), forward, rows);
    motion->count -= moved;
    return moved < rows    ? motion_unless_more_comes(diff, forward)
           : motion->count ? MOTION_BUSY
                           : MOTION_ARRIVED;
}

static MotionState step_scroll(DiffPane *diff, Motion *motion) {
    return step_by(diff, motion, viewport_scroll);
}

static MotionState step_cursor(DiffPane *diff, Motion *motion) {
    return step_by(diff, motion, viewport_move_cursor);
}

static void go_to_end(DiffPane *diff) {
    viewport_go_to_end(diff_viewport(diff));
}

static MotionState step_to_end(DiffPane *diff, Motion *motion) {
    (void)motion;
    if (!line_filter_is_done(diff_view(diff)))
        return MOTION_STARVED;
    go_to_end(diff);
    return MOTION_ARRIVED;
}

static MotionState step_to_line(DiffPane *diff, Motion *motion) {
    if (motion->count > line_filter_reach(diff_view(diff)))
        return step_to_end(diff, motion);
    viewport_go(diff_viewport(diff), item_id_of(diff_view(diff), sub_size(motion->count, 1)));
    return MOTION_ARRIVED;
}

static MotionState step_to_percent(DiffPane *diff, Motion *motion) {
    if (!line_filter_is_done(diff_view(diff)))
        return MOTION_STARVED;
    seek_percent(diff_viewport(diff), motion->count);
    return MOTION_ARRIVED;
}

static const MotionType scroll = {.step = step_scroll};
static const MotionType cursor = {.step = step_cursor};
static const MotionType to_line = {.step = step_to_line, .is_jump = true};
static const MotionType to_percent = {.step = step_to_percent, .is_jump = true};
static const MotionType to_end = {
    .step = step_to_end, .is_jump = true, .interrupt = go_to_end, .follows_input = true};

static void start(DiffPane *diff, const MotionType *type, int argument, size_t count) {
    motion_start(diff, (Motion){.type = type, .argument = argument, .count = count}, true);
}

void moving_scroll(DiffPane *diff, bool forward, size_t rows) {
    start(diff, &scroll, forward ? FORWARD : BACKWARD, rows);
}

void moving_move(DiffPane *diff, Move move, size_t count) {
    const Viewport *viewport = diff_viewport(diff);
    if (move == MOVE_TOP || move == MOVE_BOTTOM) {
        start(diff, count || move == MOVE_TOP ? &to_line : &to_end, FORWARD, count);
        return;
    }
    bool reviews = viewport->selection.kind == SELECTED_LINES || diff->tree.width > 0;
    bool only_cursor = move == MOVE_CURSOR_DOWN || move == MOVE_CURSOR_UP ||
                       (reviews && (move == MOVE_DOWN || move == MOVE_UP));
    start(diff, only_cursor ? &cursor : &scroll, move_is_forward(move) ? FORWARD : BACKWARD,
          count ? count : move_distance(move, viewport->height));
}

void act_percent(const Call *call) {
    start(call->diff, call->count ? &to_percent : &to_line, FORWARD, call->count);
}

void act_sideways(const Call *call) {
    Viewport *viewport = diff_viewport(call->diff);
    View *view = viewport->view;
    bool right = call->argument == FORWARD;
    size_t columns =
        call->count ? call->count : max_size(view_width(view) / (view_is_split(view) ? 8 : 4), 1);
    if (viewport->selection.kind == SELECTED_WORDS)
        selection_move_words(viewport, right, false);
    else if (!view_options(view).wrap)
        view_set_shift(view,
                       right ? view_shift(view) + columns : sub_size(view_shift(view), columns));
    else
        viewport_choose_side(viewport, right ? SIDE_NEW : SIDE_OLD);
}

void act_line_edge(const Call *call) {
    Viewport *viewport = diff_viewport(call->diff);
    Item item;
    if (!viewport_item(viewport, &item))
        return;
    BytePos edge = viewport_byte(viewport);
    edge.offset = call->argument == FORWARD
                      ? item_text(viewport->view, &item, item_side(&item, viewport->side)).len
                      : 0;
    view_set_shift(viewport->view, 0);
    viewport_reveal(viewport, edge);
}

static MotionState step_seek(DiffPane *diff, Motion *motion, bool forward) {
    static const char *const names[] = {[SEEK_HUNK] = "hunk",
                                        [SEEK_FILE] = "file",
                                        [SEEK_COMMIT] = "commit",
                                        [SEEK_CHANGE] = "change",
                                        [SEEK_CONFLICT] = "conflict"};
    if (seek(diff_viewport(diff), (SeekTarget)motion->argument, forward, &motion->progress))
        return --motion->count ? MOTION_BUSY : MOTION_ARRIVED;
    bool may_come = motion->argument != SEEK_COMMIT || log_is_possible(diff_view(diff));
    MotionState state = motion_unless_more_comes(diff, forward && may_come);
    if (state == MOTION_ARRIVED)
        app_say(diff_app(diff), "no %s %s", forward ? "next" : "previous", names[motion->argument]);
    return state;
}

static MotionState step_to_next(DiffPane *diff, Motion *motion) {
    return step_seek(diff, motion, true);
}

static MotionState step_to_previous(DiffPane *diff, Motion *motion) {
    return step_seek(diff, motion, false);
}

void act_next(const Call *call) {
    static const MotionType type = {.step = step_to_next, .is_jump = true};
    start(call->diff, &type, call->argument, max_size(call->count, 1));
}

void act_previous(const Call *call) {
    static const MotionType type = {.step = step_to_previous, .is_jump = true};
    start(call->diff, &type, call->argument, max_size(call->count, 1));
}

void act_other_end(const Call *call) {
    Mark origin = mark_here(call->diff);
    if (!seek_other_end(diff_viewport(call->diff)))
        app_say(call->app, "there is no moved code here");
    marks_note_jump(call->diff, &origin);
}
