#include "panes/diff/filter.h"

#include "panes/diff/state.h"
#include "panes/line_prompt.h"
#include "view/model/line_filter.h"

/* A frame in between finds the place hidden, and moves off it. */
static MotionState step(DiffPane *diff, Motion *motion) {
    View *view = diff_view(diff);
    bool has_worked = line_filter_step(view);
    if (has_worked && line_filter_reach(view) <= motion->item.id.line)
        return MOTION_BUSY;
    viewport_go(diff_viewport(diff), motion->item.id);
    return has_worked && viewport_shows_end(diff_viewport(diff)) ? MOTION_BUSY : MOTION_ARRIVED;
}

static void describe(const DiffPane *diff, Buffer *out) {
    buffer_printf(out, "filtering... line %zu", line_filter_reach(diff_view(diff)));
}

void filter_apply(DiffPane *diff, Slice pattern, bool is_awaited) {
    static const MotionType type = {.step = step, .describe = describe};
    Motion motion = {.type = &type, .item.id = diff_viewport(diff)->cursor.item};
    Error error;
    if (!line_filter_set(diff_view(diff), pattern, &error)) {
        app_warn(diff_app(diff), error.text);
        return;
    }
    line_filter_step(diff_view(diff));
    viewport_unselect(diff_viewport(diff));
    searching_refresh(diff);
    /* A key that waits for this very reload keeps its turn, and must find the place restored. */
    if (!is_awaited && diff->motion.job.is_running && diff->motion.type->outlasts_reload)
        while (step(diff, &motion) == MOTION_BUSY)
            continue;
    else
        motion_start(diff, motion, is_awaited);
}

static void take_pattern(DiffPane *diff, Slice pattern) {
    searching_remember(diff, pattern);
    if (pattern.len > 0 || line_filter_pattern(diff_view(diff)).len > 0)
        filter_apply(diff, pattern, true);
}

void act_filter(const Call *call) {
    line_prompt_open(call->diff, (LineQuestion){.label = "&",
                                                .hint = "!pattern hides  Enter alone shows all",
                                                .history = searching_history(call->diff),
                                                .take = take_pattern});
}
