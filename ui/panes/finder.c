#include "panes/finder.h"

#include "app/events.h"
#include "app/list.h"
#include "base/limits.h"
#include "panes/diff/state.h"
#include "view/move/fuzzy.h"

typedef struct {
    Pane pane;
    Prompt prompt;
    DiffPane *diff;
    Ranking ranking;
    ListPlace place;
    Job ranker;
} Finder;

static bool rank_more(Finder *finder) {
    return ranking_step(&finder->ranking, diff_outline(finder->diff),
                        buffer_slice(&finder->prompt.text));
}

static JobProgress rank(App *app, Job *job, int64_t until) {
    if (!rank_more(job->owner))
        return JOB_IDLE;
    while (now_ms() < until && rank_more(job->owner))
        continue;
    app_redraw(app);
    return JOB_WORKED;
}

static void fit(Pane *pane) {
    Finder *finder = (Finder *)pane;
    list_fit(&finder->place, finder->ranking.kept, app_geometry(pane->app).height);
}

static void move(Pane *pane, Move move, size_t count) {
    Finder *finder = (Finder *)pane;
    finder->place.choice = list_moved(finder->place.choice, finder->ranking.kept,
                                      app_geometry(pane->app).height, move, count);
}

static void choose(Finder *finder) {
    if (finder->ranking.kept > 0)
        diff_go_to_file(finder->diff, finder->ranking.best[finder->place.choice].file);
    else
        app_say(finder->pane.app, "no file matches");
    pane_pop(&finder->pane);
}

static void typed(Pane *pane, PromptResult result, KeyCode key) {
    Finder *finder = (Finder *)pane;
    if (result == PROMPT_CHANGED) {
        finder->ranking.kept = finder->ranking.matched = finder->ranking.scanned = 0;
        finder->place = (ListPlace){0};
        rank_more(finder);
    } else if (result == PROMPT_CANCELLED) {
        pane_pop(pane);
    } else {
        while (rank_more(finder))
            continue;
        if (result == PROMPT_ACCEPTED)
            choose(finder);
        else if (result == PROMPT_IGNORED)
            event_move_beside_prompt(pane, key);
    }
}

static void click(Pane *pane, size_t y) {
    Finder *finder = (Finder *)pane;
    if (finder->place.top + y < finder->ranking.kept) {
        finder->place.choice = finder->place.top + y;
        choose(finder);
    }
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    const Finder *finder = (Finder *)pane;
    size_t index = finder->place.top + y;
    if (index >= finder->ranking.kept)
        return;
    const View *view = diff_view(finder->diff);
    const Outline *outline = view_outline(view);
    const File *file = view_file(view, finder->ranking.best[index].file);
    BgRole background = index == finder->place.choice ? BG_SELECTION : BG_NONE;
    Style plain = style_of(background, FG_TEXT);
    row_pad(row, 1, plain);
    fuzzy_paint(buffer_slice(&finder->prompt.text), outline_path(outline, file), plain, row);
    row_pad(row, row->width + 2, plain);
    row_add_counts(row, file->added, file->deleted, background);
    size_t commit = outline_commit_before(outline, file->first);
    if (commit != NONE && outline->commits.len > 1) {
        row_pad(row, row->width + 2, plain);
        tree_paint_commit(view, commit, background, FG_DIM, row);
    }
    row_pad(row, row->limit, plain);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    (void)left;
    const Ranking *ranking = &((const Finder *)pane)->ranking;
    buffer_printf(right, "%zu/%zu", ranking->matched, ranking->scanned);
}

static void release(Pane *pane) {
    ((Finder *)pane)->diff->listers--;
    prompt_free(pane->prompt);
}

void act_find_file(const Call *call) {
    static const PaneType type = {.typed = typed,
                                  .move = move,
                                  .click = click,
                                  .fit = fit,
                                  .paint_row = paint_row,
                                  .status = status,
                                  .close = release};
    static const JobType ranker = {.step = rank};
    Finder *finder = pane_push(call->app, &type, sizeof *finder);
    if (!finder)
        return;
    finder->pane.prompt = &finder->prompt;
    finder->diff = call->diff;
    finder->diff->listers++;
    prompt_open(&finder->prompt, SLICE("file: "), SLICE(""), LIMIT_PATTERN_BYTES, NULL);
    rank_more(finder);
    finder->ranker = (Job){.type = &ranker, .owner = finder};
    job_start(call->app, &finder->ranker);
}
