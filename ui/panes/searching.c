#include "panes/searching.h"

#include "app/goal.h"
#include "base/limits.h"
#include "view/model/fold.h"

void searching_hide(App *app) {
    search_free(app->searching.search);
    app->searching.search = app_view(app)->search = NULL;
    app_view(app)->epoch++;
    app->searching.mistake.text[0] = '\0';
    app_viewport(app)->has_match = false;
}

static bool use_pattern(App *app, Slice pattern) {
    Searching *searching = &app->searching;
    searching_hide(app);
    Error mistake;
    if (pattern.len > 0 && !(searching->search = search_new(app_view(app), pattern, &mistake)))
        searching->mistake = mistake;
    app_view(app)->search = searching->search;
    searching->counting = true;
    return searching->search != NULL;
}

void searching_refresh(App *app) {
    if (app->searching.search)
        use_pattern(app, buffer_slice(&app->searching.pattern));
}

void searching_free(App *app) {
    search_free(app->searching.search);
    buffer_free(&app->searching.pattern);
    history_free(&app->searching.history);
}

void searching_open(App *app, bool forward) {
    Searching *searching = &app->searching;
    searching->forward = forward;
    searching->origin = *app_viewport(app);
    searching->origin_shift = app_view(app)->shift;
    searching_hide(app);
    prompt_open(&app->prompt, forward ? SLICE("/") : SLICE("?"), SLICE(""), LIMIT_PATTERN_BYTES,
                &searching->history);
    app->mode = MODE_SEARCH;
}

static bool is_on_match(const App *app) {
    const Viewport *viewport = app_viewport(app);
    return viewport->has_match && pos_compare(viewport->cursor, app->searching.match_at) == 0;
}

static void start_scan(App *app, bool forward, size_t count) {
    Searching *searching = &app->searching;
    BytePos byte = viewport_byte(app_viewport(app));
    bool on_match = is_on_match(app);
    searching->start = on_match ? searching->match : (Match){byte.item, {byte.offset, byte.offset}};
    searching->scan = scan_start(searching->start, forward, forward && !on_match);
    searching->wrapped = false;
    goal_start(app, (Goal){.kind = GOAL_MATCH, .forward = forward, .count = count});
}

static void return_to_origin(App *app) {
    Viewport *viewport = app_viewport(app);
    viewport->top = app->searching.origin.top;
    viewport->cursor = app->searching.origin.cursor;
    viewport->side = app->searching.origin.side;
    app_view(app)->shift = app->searching.origin_shift;
    viewport_settle(viewport);
}

void searching_take(App *app, PromptResult result) {
    Searching *searching = &app->searching;
    if (result != PROMPT_CHANGED && result != PROMPT_ACCEPTED && result != PROMPT_CANCELLED)
        return;
    Slice typed = result == PROMPT_CANCELLED ? SLICE("") : buffer_slice(&app->prompt.text);
    app->goal.kind = GOAL_NONE;
    app->mode = result == PROMPT_CHANGED ? MODE_SEARCH : MODE_DIFF;
    return_to_origin(app);
    if (result == PROMPT_ACCEPTED && typed.len > 0) {
        history_add(&searching->history, typed);
        buffer_clear(&searching->pattern);
        buffer_add(&searching->pattern, typed);
    }
    if (use_pattern(app, result == PROMPT_ACCEPTED ? buffer_slice(&searching->pattern) : typed))
        start_scan(app, searching->forward, 1);
    else if (result == PROMPT_ACCEPTED && searching->mistake.text[0])
        app_warn(app, searching->mistake.text);
}

void searching_next(App *app, bool onward, size_t count) {
    Searching *searching = &app->searching;
    if (searching->search || use_pattern(app, buffer_slice(&searching->pattern)))
        start_scan(app, onward == searching->forward, count);
    else
        app_warn(app, searching->mistake.text[0] ? searching->mistake.text
                                                 : "no search yet; press / to start one");
}

static GoalState go_to_match(App *app, Goal *goal, Match match) {
    Searching *searching = &app->searching;
    Viewport *viewport = app_viewport(app);
    View *view = app_view(app);
    viewport->match = (BytePos){match.item, match.span.start};
    size_t file = outline_file_at(view->outline, match.item.line);
    /* Each letter typed would otherwise leave another folded file open. */
    bool stays_folded = app->mode == MODE_SEARCH && file != NONE && fold_is_closed(view, file);
    viewport_reveal(viewport, stays_folded ? (BytePos){{view_file(view, file)->first, SLOT_OWN}, 0}
                                           : viewport->match);
    viewport->has_match = searching->counting = true;
    searching->match = searching->start = match;
    searching->match_at = viewport->cursor;
    searching->ordinal = 0;
    if (searching->wrapped && app->mode != MODE_SEARCH)
        app_say(app, "search wrapped to the %s", goal->forward ? "top" : "bottom");
    searching->scan = scan_start(match, goal->forward, false);
    searching->wrapped = false;
    return --goal->count ? GOAL_BUSY : GOAL_REACHED;
}

GoalState searching_step(App *app, Goal *goal) {
    Searching *searching = &app->searching;
    const Document *document = session_document(app->session);
    Match match;
    ScanResult result = search_step(searching->search, &searching->scan, &match);
    if (result == SCAN_FOUND)
        return go_to_match(app, goal, match);
    size_t line = searching->scan.at.line;
    bool came_round = searching->wrapped && (goal->forward ? line > searching->start.item.line
                                                           : line < searching->start.item.line);
    if (result == SCAN_GOING && !came_round)
        return GOAL_BUSY;
    const char *failure = query_failure(searching->search->query);
    if (!failure && !searching->wrapped) {
        if (!document->complete && app->mode != MODE_SEARCH)
            return GOAL_STARVED;
        Match edge = {.item = goal->forward ? (ItemId){0, 0}
                                            : (ItemId){document->line_count, SLOT_OWN}};
        searching->scan = scan_start(edge, goal->forward, true);
        searching->wrapped = true;
        return GOAL_BUSY;
    }
    if (failure)
        app_warn(app, failure);
    else if (app->mode != MODE_SEARCH)
        app_warn(app, "pattern not found");
    return GOAL_REACHED;
}

bool searching_count(App *app) {
    Searching *searching = &app->searching;
    if (!searching->search)
        return false;
    bool was_counting = searching->counting;
    searching->counting = search_count_step(searching->search);
    if (searching->ordinal == 0 && app_viewport(app)->has_match)
        searching->ordinal = search_ordinal(searching->search, searching->match);
    app->dirty |= was_counting && !searching->counting;
    return searching->counting;
}

void searching_describe(const App *app, Buffer *out) {
    const Searching *searching = &app->searching;
    const Search *search = searching->search;
    if (searching->mistake.text[0] && app->mode == MODE_SEARCH)
        buffer_add_text(out, searching->mistake.text);
    if (!search || searching->counting || query_failure(search->query))
        return;
    const char *more = session_document(app->session)->complete ? "" : "+";
    if (is_on_match(app) && searching->ordinal > 0)
        buffer_printf(out, "match %zu/%zu%s", searching->ordinal, search->count, more);
    else if (search->count > 0)
        buffer_printf(out, "%zu%s match%s", search->count, more,
                      search->count == 1 && !more[0] ? "" : "es");
    else
        buffer_add_text(out, more[0] ? "no match yet" : "no match");
}
