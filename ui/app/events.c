#include "app/events.h"

#include "app/confirm.h"
#include "app/secure.h"
#include "app/state.h"
#include "base/limits.h"

void act_move(const Call *call) {
    Pane *top = call->app->top;
    if (top->type->move)
        top->type->move(top, (Move)call->argument, call->count);
}

void event_move_beside_prompt(Pane *pane, KeyCode key) {
    const Action *action = keymap_action(&pane->app->config->keymap, key);
    if (key == PRESS_TAB)
        pane->type->move(pane, MOVE_DOWN, 1);
    else if (action && action->run == act_move)
        pane->type->move(pane, (Move)action->argument, 1);
}

void act_mouse(const Call *call) {
    App *app = call->app;
    screen_set_mouse(app->screen, app->uses_mouse = !app->uses_mouse);
    app_say(app, app->uses_mouse ? "mouse on" : "mouse off; the terminal selects text again");
}

void act_cancel(const Call *call) {
    Pane *top = call->app->top;
    if (top->type->cancel)
        top->type->cancel(top);
    else if (top->below)
        pane_pop(top);
}

void act_redraw(const Call *call) {
    screen_forget(call->app->screen);
}

void act_suspend(const Call *call) {
    app_suspend(call->app, true);
}

void act_quit(const Call *call) {
    if (call->app->top->below)
        pane_pop(call->app->top);
    else
        app_quit(call->app);
}

static void say_unbound(App *app, KeyCode key) {
    Buffer text = {0};
    Buffer hints = {0};
    key_add_name(&text, key);
    app_add_hint(app, "help", "lists the keys", &hints);
    app_say(app, "%s is not bound%s%s", buffer_text(&text), hints.len ? "; " : "",
            buffer_text(&hints));
    buffer_free(&text);
    buffer_free(&hints);
}

static void refuse(App *app, const Action *action, const char *why) {
    Error text;
    error_set(&text, "%s %s", action->name, why);
    if (action->scope == ASKS_IN_DIFF)
        confirm_refuse_line(app, text.text);
    else if (action->scope == ASKS_KEY_IN_DIFF)
        confirm_refuse_key(app, text.text);
    else
        app_say(app, "%s", text.text);
}

static void dispatch(App *app, KeyCode key, const Action *action, size_t count) {
    Pane *top = app->top;
    app->action_before = app->last_action;
    app->last_action = action;
    if (top->type->harmless_key && top->type->harmless_key(top, key, action, count))
        return;
    if (action && app->config->options.is_secure && !secure_allows(&app->config->keymap, action)) {
        refuse(app, action, "is not allowed under LESSSECURE");
        return;
    }
    if (top->type->key && top->type->key(top, key, action, count))
        return;
    if (!action)
        say_unbound(app, key);
    else if (action->scope != IN_ANY_PANE && action->scope != EVEN_IN_PROMPTS && !top->diff)
        refuse(app, action, "does nothing here");
    else
        action->run(&(Call){app, top->diff, action->argument, count});
}

void event_act(App *app, const Action *action, size_t count) {
    dispatch(app, 0, action, count);
}

static void take_typed(App *app, PromptResult result, KeyCode key) {
    Pane *top = app->top;
    if (result == PROMPT_FULL) {
        app_say(app, "that is the limit of %zu KiB", top->prompt->limit / KIB);
        app->message_is_warning = true;
    } else if (result == PROMPT_NO_MEMORY || (result == PROMPT_ACCEPTED && top->prompt->has_lost)) {
        /* The next key clears a message, so it is said again before the text is used. */
        top->prompt->has_lost = result == PROMPT_NO_MEMORY;
        app_warn(app, "out of memory: some of what was typed is missing");
    } else {
        top->type->typed(top, result, key);
    }
}

static bool answers_refused_question(App *app, KeyCode key) {
    bool answers = app->refusal.text[0] && (key == 'y' || key == 'Y' || key == 'n' || key == 'N');
    if (answers)
        app_warn(app, app->refusal.text);
    app->refusal.text[0] = '\0';
    return answers;
}

static void press_for_action(App *app, KeyCode key, const Action *action) {
    size_t count = app->count;
    const Job *awaited = app->jobs.awaited;
    if (awaited && awaited->is_absolute && action == app->last_action)
        return;
    bool interrupted = jobs_interrupt(app);
    if (answers_refused_question(app, key))
        return;
    bool is_count = key >= '0' && key <= '9' && (!action || count > 0);
    app->count = is_count ? min_size(count * 10 + (key - '0'), UINT32_MAX) : 0;
    if (!is_count && !(action_is(action, "cancel") && (interrupted || count > 0)))
        dispatch(app, key, action, count);
}

static bool is_meaningful(const App *app, KeyCode key) {
    return app->top->prompt ? prompt_takes_alt(key)
                            : keymap_action(&app->config->keymap, key) != NULL;
}

/* What is typed for a prompt that there was no memory to open. */
static void lose_key(App *app, KeyCode key) {
    if (app->lost_prompt->scope == ASKS_KEY_IN_DIFF || key == PRESS_ENTER || key == '\n' ||
        key == PRESS_ESCAPE || key == CONTROL('C'))
        app->lost_prompt = NULL;
    app_warn(app, app->lost_prompt ? "out of memory: keys are ignored until Enter or Esc"
                                   : "out of memory: what was typed was ignored");
}

static void press(App *app, KeyCode key) {
    /* Escape and then a key look like Alt and that key when they arrive together. */
    if ((key & ~(KeyCode)0x7F) == WITH_ALT && !is_meaningful(app, key)) {
        press(app, PRESS_ESCAPE);
        key &= 0x7F;
    }
    const Action *action = keymap_action(&app->config->keymap, key);
    Prompt *prompt = app->top->prompt;
    if (app->lost_prompt) {
        lose_key(app, key);
    } else if (key == CONTROL('C') && !prompt && app->config->options.quits_on_interrupt) {
        app_quit(app);
    } else if (action && action->scope == EVEN_IN_PROMPTS && !(prompt && key >= ' ')) {
        action->run(&(Call){app, app->top->diff, action->argument, 0});
    } else if (prompt) {
        jobs_interrupt(app);
        take_typed(app, prompt_key(prompt, key), key);
    } else {
        press_for_action(app, key, action);
    }
}

static void use_mouse(App *app, Event event) {
    Pane *top = app->top;
    bool is_wheel = event.kind == EVENT_WHEEL_UP || event.kind == EVENT_WHEEL_DOWN;
    jobs_interrupt(app);
    if (!is_wheel &&
        (event.row < app->geometry.top || event.row >= app->geometry.top + app->geometry.height))
        return;
    event.row = sub_size(event.row, app->geometry.top);
    if (top->type->mouse)
        top->type->mouse(top, event);
    else if (event.kind == EVENT_CLICK && top->type->click)
        top->type->click(top, event.row);
    else if (is_wheel && top->type->move)
        top->type->move(top, event.kind == EVENT_WHEEL_DOWN ? MOVE_DOWN : MOVE_UP, 0);
}

/* Pasted text is never taken for commands. */
static void paste(App *app, KeyCode point) {
    Prompt *prompt = app->top->prompt;
    bool is_newline = point == '\r' || point == '\n';
    if (prompt && (point >= ' ' || point == '\t' || (is_newline && prompt->is_multiline))) {
        jobs_interrupt(app);
        take_typed(app, prompt_insert(prompt, is_newline ? '\n' : point), 0);
    }
}

bool event_is_urgent(const App *app, const Event *event) {
    if (event->kind == EVENT_LEARNT)
        return true;
    const Action *action =
        event->kind == EVENT_KEY ? keymap_action(&app->config->keymap, event->key) : NULL;
    return action_is(action, "cancel") ||
           (action_is(action, "quit") && !app->top->prompt && !app->jobs.awaited->holds_quit);
}

void event_handle(App *app, const Event *event) {
    if (event->kind == EVENT_LEARNT) {
        app_load_theme(app);
        return;
    }
    app->message.text[0] = '\0';
    app->dirty = true;
    app->events++;
    app_fit(app);
    if (event->kind == EVENT_KEY)
        press(app, event->key);
    else if (event->kind == EVENT_PASTED)
        paste(app, event->key);
    else
        use_mouse(app, *event);
}
