#include "panes/mark_prompt.h"

#include "panes/diff/moving.h"
#include "panes/diff/state.h"
#include "panes/line_prompt.h"

static void set_mark(DiffPane *diff, Slice name) {
    Mark *mark = marks_find(diff, name);
    if (mark) {
        *mark = mark_here(diff);
        app_say(diff_app(diff), "mark %.*s is set", SLICE_ARGS(name));
    } else {
        app_say(diff_app(diff), "a mark is named by a letter");
    }
}

static void go_to_mark(DiffPane *diff, Slice name) {
    const Mark *mark = slice_is(name, "'") ? &diff->marks.before_jump : marks_find(diff, name);
    if (slice_is(name, "^") || slice_is(name, "$"))
        moving_move(diff, slice_is(name, "^") ? MOVE_TOP : MOVE_BOTTOM, 0);
    else if (!mark)
        app_say(diff_app(diff), "a mark is named by a letter");
    else if (mark->is_set)
        mark_go(diff, *mark);
    else if (slice_is(name, "'"))
        app_say(diff_app(diff), "there has been no jump yet");
    else
        app_say(diff_app(diff), "mark %.*s is not set", SLICE_ARGS(name));
}

void act_set_mark(const Call *call) {
    line_prompt_open(
        call->diff,
        (LineQuestion){
            .label = "set mark: ", .hint = "a letter", .takes_one_key = true, .take = set_mark});
}

void act_go_to_mark(const Call *call) {
    line_prompt_open(call->diff, (LineQuestion){.label = "go to mark: ",
                                                .hint = "a letter, or ' for before the last jump",
                                                .takes_one_key = true,
                                                .take = go_to_mark});
}
