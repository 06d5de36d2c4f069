#include "panes/pull_list.h"

#include "app/events.h"
#include "app/list.h"
#include "base/limits.h"
#include "view/move/fuzzy.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    const Pull *pull;
    long score;
} PullChoice;

typedef struct {
    Pane pane;
    Prompt prompt;
    const Site *site;
    const Pulls *pulls;
    size_t *chosen;
    VEC(PullChoice) choices; /* with room for all */
    ListPlace place;
} PullList;

static Slice query_of(const PullList *list) {
    Slice query = slice_trim(buffer_slice(&list->prompt.text));
    slice_skip(&query, list->site->forge->sign);
    return query;
}

/* Its number counts most, and then the best fit among its words. */
static bool score_pull(Slice query, const Pull *pull, long *score) {
    char number[24];
    snprintf(number, sizeof number, "%zu", pull->number);
    *score = LONG_MAX - !slice_is(query, number);
    if (query.len == 0 || slice_equal(slice_head(slice_of(number), query.len), query))
        return true;
    const char *fields[] = {pull->title, pull->author, pull->branch};
    *score = LONG_MIN;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        long fit;
        if (fuzzy_match(query, slice_of(fields[i]), &fit, NULL) && fit > *score)
            *score = fit;
    }
    return *score > LONG_MIN;
}

/* Equals keep the forge's order. */
static int by_score(const void *a, const void *b) {
    const PullChoice *x = a;
    const PullChoice *y = b;
    if (x->score != y->score)
        return x->score > y->score ? -1 : 1;
    return (x->pull > y->pull) - (x->pull < y->pull);
}

static void rank(PullList *list) {
    list->choices.len = 0;
    list->place = (ListPlace){0};
    for (size_t i = 0; i < list->pulls->len; i++) {
        PullChoice choice = {.pull = &list->pulls->at[i]};
        if (score_pull(query_of(list), choice.pull, &choice.score))
            list->choices.at[list->choices.len++] = choice;
    }
    qsort(list->choices.at, list->choices.len, sizeof *list->choices.at, by_score);
}

static void choose(PullList *list, size_t index) {
    if (index >= list->choices.len)
        return;
    *list->chosen = list->choices.at[index].pull->number;
    app_quit(list->pane.app);
}

static void fit(Pane *pane) {
    PullList *list = (PullList *)pane;
    list_fit(&list->place, list->choices.len, app_geometry(pane->app).height);
}

static void move(Pane *pane, Move move, size_t count) {
    PullList *list = (PullList *)pane;
    list->place.choice = list_moved(list->place.choice, list->choices.len,
                                    app_geometry(pane->app).height, move, count);
}

static void typed(Pane *pane, PromptResult result, KeyCode key) {
    PullList *list = (PullList *)pane;
    if (result == PROMPT_CHANGED)
        rank(list);
    else if (result == PROMPT_CANCELLED)
        app_quit(pane->app);
    else if (result == PROMPT_ACCEPTED)
        choose(list, list->place.choice);
    else if (result == PROMPT_IGNORED)
        event_move_beside_prompt(pane, key);
}

static void click(Pane *pane, size_t y) {
    PullList *list = (PullList *)pane;
    choose(list, list->place.top + y);
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    enum { NUMBER_WIDTH = 8 };
    const PullList *list = (PullList *)pane;
    size_t index = list->place.top + y;
    if (index >= list->choices.len)
        return;
    const Pull *pull = list->choices.at[index].pull;
    BgRole background = index == list->place.choice ? BG_SELECTION : BG_NONE;
    Style plain = style_of(background, FG_TEXT);
    char number[24];
    snprintf(number, sizeof number, " %s%zu ", list->site->forge->sign, pull->number);
    row_add_text(row, slice_of(number), style_of(background, FG_ACCENT));
    row_pad(row, NUMBER_WIDTH, plain);
    const char *fields[] = {pull->title, pull->author, pull->branch};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        fuzzy_paint(query_of(list), slice_of(fields[i]), i ? style_of(background, FG_DIM) : plain,
                    row);
        row_pad(row, row->width + 2, plain);
    }
    row_pad(row, row->limit, plain);
}

static bool has_title(const Pane *pane) {
    (void)pane;
    return true;
}

static void title(const Pane *pane, Row *row) {
    Style style = style_of(BG_BAR, FG_TITLE);
    row_add_text(row, SLICE(" Open in "), style);
    row_add_text(row, slice_of(((const PullList *)pane)->site->project), style);
    row_pad(row, row->limit, style);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    (void)left;
    const PullList *list = (const PullList *)pane;
    buffer_printf(right, "%zu/%zu  Enter opens  Esc quits", list->choices.len, list->pulls->len);
}

static void release(Pane *pane) {
    vec_free(&((PullList *)pane)->choices);
    prompt_free(pane->prompt);
}

bool pull_list_open(App *app, const Site *site, const Pulls *pulls, size_t *chosen) {
    static const PaneType type = {.typed = typed,
                                  .move = move,
                                  .click = click,
                                  .fit = fit,
                                  .paint_row = paint_row,
                                  .has_title = has_title,
                                  .title = title,
                                  .status = status,
                                  .close = release};
    PullList *list = pane_push(app, &type, sizeof *list);
    if (!list)
        return false;
    list->pane.prompt = &list->prompt;
    list->site = site;
    list->pulls = pulls;
    list->chosen = chosen;
    prompt_open(&list->prompt, SLICE("pull request: "), SLICE(""), LIMIT_PATTERN_BYTES, NULL);
    if (!vec_reserve(&list->choices, pulls->len))
        return false;
    rank(list);
    return true;
}
