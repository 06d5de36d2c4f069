#include "panes/diff/opening.h"

#include "panes/diff/moving.h"
#include "panes/diff/pane.h"
#include "panes/diff/state.h"
#include "source/growing_file.h"

void opening_go(DiffPane *diff, Opening opening) {
    if (opening.kind == OPEN_AT_MATCH)
        searching_use(diff, opening.pattern, true, false);
    else if (opening.kind == OPEN_AT_LINE)
        moving_move(diff, MOVE_TOP, opening.line);
    else if (opening.kind != OPEN_AT_TOP)
        moving_move(diff, MOVE_BOTTOM, 0);
}

void act_follow(const Call *call) {
    DiffPane *diff = call->diff;
    const Source *shown = diff->reading->feed.source;
    Error error;
    if (growing_file_suits(shown)) {
        Source *source = growing_file_source_new(shown->name, &error);
        diff = source ? diff_open_over(diff, source, &error) : NULL;
        source_release(source);
    }
    if (diff)
        moving_move(diff, MOVE_BOTTOM, 0);
    else
        app_warn(call->app, error.text);
}
