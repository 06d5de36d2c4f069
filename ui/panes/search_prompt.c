#include "panes/search_prompt.h"

#include "base/limits.h"
#include "panes/diff/state.h"

typedef struct {
    Pane pane;
    Prompt prompt;
    DiffPane *diff;
    bool forward;
    Viewport origin; /* where it was opened */
    size_t origin_shift;
} SearchPrompt;

static void return_to_origin(const SearchPrompt *search) {
    Viewport *viewport = diff_viewport(search->diff);
    viewport->top = search->origin.top;
    viewport->cursor = search->origin.cursor;
    viewport->side = search->origin.side;
    view_set_shift(viewport->view, search->origin_shift);
    viewport_settle(viewport);
}

static void typed(Pane *pane, PromptResult result, KeyCode key) {
    SearchPrompt *search = (SearchPrompt *)pane;
    Slice pattern = buffer_slice(&search->prompt.text);
    if (prompt_is_backed_out_of(pane->prompt, result, key))
        result = PROMPT_CANCELLED;
    if (result == PROMPT_MOVED || result == PROMPT_IGNORED)
        return;
    return_to_origin(search);
    searching_use(search->diff, result == PROMPT_CANCELLED ? SLICE("") : pattern, search->forward,
                  result != PROMPT_ACCEPTED);
    if (result == PROMPT_CANCELLED)
        searching_hide(search->diff);
    if (result != PROMPT_CHANGED)
        pane_pop(pane);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    (void)left;
    searching_describe(((const SearchPrompt *)pane)->diff, right);
}

static void release(Pane *pane) {
    prompt_free(pane->prompt);
}

void act_search(const Call *call) {
    static const PaneType type = {.typed = typed, .status = status, .close = release};
    SearchPrompt *search = pane_push(call->app, &type, sizeof *search);
    if (!search)
        return;
    search->pane.prompt = &search->prompt;
    search->diff = call->diff;
    search->forward = call->argument == FORWARD;
    search->origin = *diff_viewport(call->diff);
    search->origin_shift = view_shift(diff_view(call->diff));
    searching_hide(call->diff);
    prompt_open(&search->prompt, search->forward ? SLICE("/") : SLICE("?"), SLICE(""),
                LIMIT_PATTERN_BYTES, searching_history(call->diff));
}
