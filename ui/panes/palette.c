#include "panes/palette.h"

#include "app/events.h"
#include "app/list.h"
#include "base/limits.h"
#include "view/move/fuzzy.h"

#include <limits.h>

enum {
    NAME_WIDTH = 18,
    KEYS_WIDTH = 20,
    /* less quits on ":q" alone, and vi after Enter. Quitting at once would leave the rest of
     * ":quit" to the shell, so a lone q waits this long for it. */
    LONE_Q_MS = 600,
};

typedef struct {
    const Action *action;
    long score;
} Choice;

typedef struct {
    Pane pane;
    Prompt prompt;
    size_t count; /* typed before the palette was opened */
    VEC(Choice) choices;
    ListPlace place;
    Job quitter;
} ActionPalette;

static Slice query_of(const ActionPalette *palette) {
    Slice query = slice_trim(buffer_slice(&palette->prompt.text));
    return slice_is(query, "q") || slice_is(query, "q!") || slice_is(query, "Q") ? SLICE("quit")
                                                                                 : query;
}

/* A whole name comes first, then parts of names, then what the help says. */
static bool score_action(Slice query, const Action *action, long *score) {
    *score = query.len == 0 ? 0 : slice_is(query, action->name) ? LONG_MAX : LONG_MIN;
    if (*score != LONG_MIN || fuzzy_match(query, slice_of(action->name), score, NULL))
        return true;
    *score = LONG_MIN;
    return slice_find(slice_of(action->help), query) != NONE;
}

static void rank(ActionPalette *palette) {
    const Keymap *keymap = &app_config(palette->pane.app)->keymap;
    palette->choices.len = 0;
    palette->place = (ListPlace){0};
    Choice choice;
    for (size_t i = 0; (choice.action = keymap_nth(keymap, i)); i++) {
        if (!score_action(query_of(palette), choice.action, &choice.score))
            continue;
        if (!vec_push(&palette->choices, choice)) {
            app_warn(palette->pane.app, "out of memory");
            palette->choices.len = 0;
            return;
        }
        Choice *at = vec_last(&palette->choices);
        for (; at > palette->choices.at && at[-1].score < choice.score; at--)
            at[0] = at[-1];
        *at = choice;
    }
}

static void run_choice(ActionPalette *palette) {
    App *app = palette->pane.app;
    size_t count = palette->count;
    const Action *action =
        palette->choices.len > 0 ? palette->choices.at[palette->place.choice].action : NULL;
    if (!action)
        app_say(app, "no action is called %s", buffer_text(&palette->prompt.text));
    pane_pop(&palette->pane);
    if (action_is(action, "quit"))
        app_quit(app);
    else if (action)
        event_act(app, action, count);
}

static JobProgress quit_soon(App *app, Job *job, int64_t until) {
    (void)until;
    job->deadline = job->started + LONE_Q_MS;
    if (now_ms() < job->deadline)
        return JOB_IDLE;
    app_quit(app);
    return JOB_DONE;
}

static void fit(Pane *pane) {
    ActionPalette *palette = (ActionPalette *)pane;
    list_fit(&palette->place, palette->choices.len, app_geometry(pane->app).height);
}

static void move(Pane *pane, Move move, size_t count) {
    ActionPalette *palette = (ActionPalette *)pane;
    palette->place.choice = list_moved(palette->place.choice, palette->choices.len,
                                       app_geometry(pane->app).height, move, count);
}

/* Enter alone runs nothing, since the first action is nobody's choice. */
static void typed(Pane *pane, PromptResult result, KeyCode key) {
    ActionPalette *palette = (ActionPalette *)pane;
    bool is_empty = palette->prompt.text.len == 0;
    job_cancel(pane->app, &palette->quitter);
    if (result == PROMPT_CHANGED) {
        rank(palette);
        if (palette->prompt.text.len == 1 && (key == 'q' || key == 'Q'))
            job_start(pane->app, &palette->quitter);
    } else if (result == PROMPT_ACCEPTED && (!is_empty || palette->place.choice > 0)) {
        run_choice(palette);
    } else if (result == PROMPT_IGNORED) {
        event_move_beside_prompt(pane, key);
    } else if (result != PROMPT_MOVED || prompt_is_backed_out_of(pane->prompt, result, key)) {
        pane_pop(pane);
    }
}

static void click(Pane *pane, size_t y) {
    ActionPalette *palette = (ActionPalette *)pane;
    if (palette->place.top + y < palette->choices.len) {
        palette->place.choice = palette->place.top + y;
        run_choice(palette);
    }
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    const ActionPalette *palette = (ActionPalette *)pane;
    size_t index = palette->place.top + y;
    if (index >= palette->choices.len)
        return;
    const Action *action = palette->choices.at[index].action;
    BgRole background = index == palette->place.choice ? BG_SELECTION : BG_NONE;
    Style plain = style_of(background, FG_TEXT);
    Buffer keys = {0};
    keymap_fit_keys(&app_config(pane->app)->keymap, action, KEYS_WIDTH - 1, &keys);
    row_pad(row, 1, plain);
    fuzzy_paint(query_of(palette), slice_of(action->name), plain, row);
    row_pad(row, 1 + NAME_WIDTH, plain);
    row_add_text(row, buffer_slice(&keys), style_of(background, FG_ACCENT));
    row_pad(row, 1 + NAME_WIDTH + KEYS_WIDTH, plain);
    row_add_text(row, slice_of(action->help), style_of(background, FG_DIM));
    row_pad(row, row->limit, plain);
    buffer_free(&keys);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    (void)left;
    buffer_add_text(right, ((const ActionPalette *)pane)->choices.len ? "Enter runs  Esc back"
                                                                      : "no such action");
}

static void release(Pane *pane) {
    vec_free(&((ActionPalette *)pane)->choices);
    prompt_free(pane->prompt);
}

void act_palette(const Call *call) {
    static const PaneType type = {.typed = typed,
                                  .move = move,
                                  .click = click,
                                  .fit = fit,
                                  .paint_row = paint_row,
                                  .status = status,
                                  .close = release};
    static const JobType quitter = {.step = quit_soon};
    ActionPalette *palette = pane_push(call->app, &type, sizeof *palette);
    if (!palette)
        return;
    palette->pane.prompt = &palette->prompt;
    palette->count = call->count;
    palette->quitter = (Job){.type = &quitter, .owner = palette};
    prompt_open(&palette->prompt, SLICE(":"), SLICE(""), LIMIT_PATTERN_BYTES, NULL);
    rank(palette);
}
