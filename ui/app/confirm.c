#include "app/confirm.h"

#include "base/limits.h"

typedef struct {
    Pane pane;
    Prompt prompt;
    Answered *answered; /* NULL for a refusal, and once it has been called */
    void *subject;
    Error why;
    bool takes_one_key;
} Confirm;

static void release(Pane *pane) {
    Confirm *confirm = (Confirm *)pane;
    prompt_free(&confirm->prompt);
    if (confirm->answered)
        confirm->answered(pane->app, confirm->subject, false);
}

/* Pasted text comes with no key. */
static void take_answer(Pane *pane, PromptResult result, KeyCode key) {
    (void)result;
    Confirm *confirm = (Confirm *)pane;
    prompt_set(&confirm->prompt, SLICE(""));
    if (key == 0)
        return;
    App *app = pane->app;
    Answered *answered = confirm->answered;
    void *subject = confirm->subject;
    confirm->answered = NULL;
    pane_pop(pane);
    answered(app, subject, key == 'y' || key == 'Y');
}

static Confirm *open_prompt(App *app, const PaneType *type, const char *label) {
    Confirm *confirm = pane_push(app, type, sizeof *confirm);
    if (confirm) {
        confirm->pane.prompt = &confirm->prompt;
        prompt_open(&confirm->prompt, slice_of(label), SLICE(""), LIMIT_NOTE_BYTES, NULL);
    }
    return confirm;
}

void confirm_ask(App *app, const char *question, Answered *answered, void *subject) {
    static const PaneType type = {.typed = take_answer, .close = release};
    Error label;
    error_set(&label, "%s (y/n) ", question);
    Confirm *confirm = open_prompt(app, &type, label.text);
    if (confirm) {
        confirm->answered = answered;
        confirm->subject = subject;
    } else {
        answered(app, subject, false);
    }
}

static void take_line(Pane *pane, PromptResult result, KeyCode key) {
    (void)key;
    App *app = pane->app;
    Error why = ((Confirm *)pane)->why;
    if (result == PROMPT_ACCEPTED || result == PROMPT_CANCELLED || ((Confirm *)pane)->takes_one_key)
        pane_pop(pane);
    if (result != PROMPT_CANCELLED)
        app_warn(app, why.text);
}

static void describe_refusal(const Pane *pane, Buffer *left, Buffer *right) {
    (void)pane, (void)left;
    buffer_add_text(right, "Enter or Esc closes");
}

static void refuse(App *app, const char *why, bool takes_one_key) {
    static const PaneType type = {
        .typed = take_line, .status = describe_refusal, .close = release, .is_independent = true};
    Confirm *confirm = open_prompt(app, &type, "ignored: ");
    if (confirm) {
        error_set(&confirm->why, "%s", why);
        confirm->takes_one_key = takes_one_key;
    }
    app_warn(app, why);
}

void confirm_refuse_line(App *app, const char *why) {
    refuse(app, why, false);
}

void confirm_refuse_key(App *app, const char *why) {
    refuse(app, why, true);
}
