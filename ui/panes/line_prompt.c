#include "panes/line_prompt.h"

#include "base/limits.h"
#include "panes/diff/state.h"

typedef struct {
    Pane pane;
    Prompt prompt;
    DiffPane *diff;
    LineQuestion question;
} LinePrompt;

static void typed(Pane *pane, PromptResult result, KeyCode key) {
    LinePrompt asked = *(LinePrompt *)pane;
    Buffer *line = &asked.prompt.text;
    if (result == PROMPT_CANCELLED || prompt_is_backed_out_of(pane->prompt, result, key)) {
        pane_pop(pane);
    } else if (result == PROMPT_ACCEPTED ||
               (result == PROMPT_CHANGED && asked.question.takes_one_key)) {
        pane->prompt->text = (Buffer){0};
        pane_pop(pane);
        asked.question.take(asked.diff, buffer_slice(line));
        buffer_free(line);
    }
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    (void)left;
    const LinePrompt *asked = (const LinePrompt *)pane;
    if (asked->question.describe)
        asked->question.describe(asked->diff, buffer_slice(&asked->prompt.text), right);
    else
        buffer_add_text(right, asked->question.hint);
}

static void release(Pane *pane) {
    prompt_free(pane->prompt);
}

Prompt *line_prompt_open(DiffPane *diff, LineQuestion question) {
    static const PaneType type = {.typed = typed, .status = status, .close = release};
    LinePrompt *asked = pane_push(diff_app(diff), &type, sizeof *asked);
    if (!asked)
        return NULL;
    asked->pane.prompt = &asked->prompt;
    asked->diff = diff;
    asked->question = question;
    prompt_open(&asked->prompt, slice_of(question.label), SLICE(""), LIMIT_PATTERN_BYTES,
                question.history);
    return &asked->prompt;
}
