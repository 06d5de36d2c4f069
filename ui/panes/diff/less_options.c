#include "panes/diff/less_options.h"

#include "app/confirm.h"
#include "app/events.h"
#include "panes/diff/adoption.h"
#include "panes/diff/showing.h"
#include "panes/diff/state.h"

/* With a count, a selection or a `+` or `-` before it, it is plainly meant as a move. */
static bool is_lone_dash(const DiffPane *diff, KeyCode key, const Action *action, size_t count) {
    const App *app = diff_app(diff);
    return key == '-' && action_is(action, "cursor-up") && count == 0 &&
           diff_viewport(diff)->selection.kind == SELECTED_NOTHING &&
           !app_follows(app, "cursor-up") && !app_follows(app, "cursor-down");
}

static bool would_change_something(const DiffPane *diff, KeyCode key, const Action *action) {
    const Outline *outline = diff_outline(diff);
    if (outline->files.len == 0 || app_config(diff_app(diff))->options.is_secure)
        return false;
    if (key == 'S' && action_is(action, "stage"))
        return outline->has_sections || adoption_is_possible(diff);
    return key == 'x' && action_is(action, "viewed");
}

static void take_answer(App *app, void *subject, bool is_yes) {
    DiffPane *diff = subject;
    if (is_yes)
        event_act(app, diff->less_options.asked, 0);
    else
        mark_restore(diff, diff->less_options.before);
}

static void ask(DiffPane *diff, KeyCode key, const Action *action) {
    App *app = diff_app(diff);
    Buffer question = {0};
    if (key == 'S') {
        buffer_add_text(&question, "-S is no option here.");
        app_add_hint(app, "wrap", "wraps.", &question);
        buffer_add_text(&question, " Stage or unstage?");
    } else {
        buffer_add_text(&question, "-x is no option here. Mark the file viewed, or not?");
    }
    diff->less_options.asked = action;
    confirm_ask(app, buffer_text(&question), take_answer, diff);
    buffer_free(&question);
}

typedef void Switch(const Call *call);

static void explain_case(const Call *call) {
    if (view_options(diff_view(call->diff)).ignores_case)
        act_ignore_case(call);
    else
        app_say(call->app, "searches already ignore case, unless the pattern has a capital");
}

/* Only where the letter's own action has nothing to work on. */
static Switch *switch_for(const DiffPane *diff, KeyCode key, const Action *action) {
    bool is_text = diff_outline(diff)->files.len == 0;
    if (key == 'S' && action_is(action, "stage"))
        return act_wrap;
    if (key == 'N' && action_is(action, "previous-match") && !diff->searching.search)
        return act_numbers;
    if (key == 'I' && action_is(action, "since-review") && !diff_snapshot(diff))
        return act_ignore_case;
    return key == 'i' && action_is(action, "highlight") && is_text ? explain_case : NULL;
}

bool less_options_take_key(Pane *pane, KeyCode key, const Action *action, size_t count) {
    DiffPane *diff = pane->diff;
    LessOptions *options = &diff->less_options;
    size_t event = app_event_count(pane->app);
    if (is_lone_dash(diff, key, action, count)) {
        viewport_settle(diff_viewport(diff));
        *options = (LessOptions){.letter_event = event + 1, .before = mark_here(diff)};
    }
    if (event != options->letter_event)
        return false;
    if (would_change_something(diff, key, action)) {
        ask(diff, key, action);
        return true;
    }
    Switch *run = switch_for(diff, key, action);
    if (run) {
        mark_restore(diff, options->before);
        run(&(Call){.app = pane->app, .diff = diff});
    }
    return run != NULL;
}
