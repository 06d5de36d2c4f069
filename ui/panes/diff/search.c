#include "panes/diff/search.h"

#include "app/past_searches.h"
#include "panes/diff/state.h"
#include "view/model/fold.h"
#include "view/model/line_filter.h"

void searching_hide(DiffPane *diff) {
    Searching *searching = &diff->searching;
    job_cancel(diff_app(diff), &searching->counter);
    if (searching->search)
        view_show_matches(diff_view(diff), NULL);
    search_free(searching->search);
    searching->search = NULL;
    searching->mistake.text[0] = '\0';
    searching->is_typed = false;
    diff_viewport(diff)->has_match = false;
}

static JobProgress count(App *app, Job *job, int64_t until) {
    DiffPane *diff = job->owner;
    Searching *searching = &diff->searching;
    Search *search = searching->search;
    if (diff->motion.job.is_running || (searching->is_counted && !search_can_count(search)))
        return JOB_IDLE;
    while (search_count_step(search) && now_ms() < until)
        continue;
    if (searching->ordinal == 0 && diff_viewport(diff)->has_match)
        searching->ordinal = search_ordinal(search, searching->match);
    searching->is_counted = !search_can_count(search);
    (searching->is_counted ? app_redraw : app_show_progress)(app);
    return JOB_WORKED;
}

static bool use_pattern(DiffPane *diff, Slice pattern) {
    static const JobType counter = {.step = count};
    Searching *searching = &diff->searching;
    searching_hide(diff);
    Error mistake;
    if (pattern.len > 0 && !(searching->search = search_new(diff_view(diff), pattern, &mistake)))
        searching->mistake = mistake;
    if (!searching->search)
        return false;
    view_show_matches(diff_view(diff), searching->search->query);
    searching->is_counted = false;
    searching->counter = (Job){.type = &counter, .owner = diff};
    job_start(diff_app(diff), &searching->counter);
    return true;
}

void searching_refresh(DiffPane *diff) {
    if (diff->searching.search)
        use_pattern(diff, buffer_slice(&diff->searching.pattern));
}

void searching_free(DiffPane *diff) {
    searching_hide(diff);
    buffer_free(&diff->searching.pattern);
    history_free(&diff->searching.history);
}

static bool is_on_match(const DiffPane *diff) {
    const Viewport *viewport = diff_viewport(diff);
    return viewport->has_match && pos_compare(viewport->cursor, diff->searching.match_at) == 0;
}

static void go_to_match(DiffPane *diff, Match match, bool forward) {
    Searching *searching = &diff->searching;
    Viewport *viewport = diff_viewport(diff);
    viewport->match = (BytePos){match.item, match.span.start};
    size_t file = outline_file_at(diff_outline(diff), match.item.line);
    /* Each letter typed would otherwise leave another folded file open. */
    if (searching->is_typed && file != NONE && fold_is_closed(viewport->view, file))
        diff_reveal_heading(diff, file);
    else
        viewport_reveal(viewport, viewport->match);
    viewport->has_match = true;
    searching->match = searching->start = match;
    searching->match_at = viewport->cursor;
    searching->ordinal = 0;
    searching->is_counted = false;
    if (searching->wrapped && !searching->is_typed)
        app_say(diff_app(diff), "search wrapped to the %s", forward ? "top" : "bottom");
    searching->scan = scan_start(match, forward, false);
    searching->wrapped = false;
}

static MotionState step_scan(DiffPane *diff, Motion *motion) {
    Searching *searching = &diff->searching;
    const Document *document = diff_document(diff);
    bool forward = motion->argument == FORWARD;
    if (!searching->search)
        return MOTION_ARRIVED;
    Match match;
    ScanResult result = search_step(searching->search, &searching->scan, &match);
    const char *failure = query_failure(searching->search->query);
    if (result == SCAN_FOUND && !failure) {
        go_to_match(diff, match, forward);
        return --motion->count ? MOTION_BUSY : MOTION_ARRIVED;
    }
    size_t line = searching->scan.at.line;
    bool came_round = searching->wrapped && (forward ? line > searching->start.item.line
                                                     : line < searching->start.item.line);
    if (result == SCAN_GOING && !came_round)
        return MOTION_BUSY;
    if (!failure && !searching->wrapped) {
        if (!line_filter_is_done(diff_view(diff)) && !searching->is_typed)
            return MOTION_STARVED;
        Match edge = {.item = forward ? (ItemId){0, 0} : (ItemId){document->line_count, SLOT_OWN}};
        searching->scan = scan_start(edge, forward, true);
        searching->wrapped = true;
        return MOTION_BUSY;
    }
    if (failure || !searching->is_typed)
        app_warn(diff_app(diff), failure ? failure : "pattern not found");
    return MOTION_ARRIVED;
}

static void say_interrupted(DiffPane *diff) {
    if (!diff->searching.is_typed)
        app_say(diff_app(diff), "search interrupted");
}

static void describe_scan(const DiffPane *diff, Buffer *out) {
    buffer_printf(out, "searching... line %zu", diff->searching.scan.at.line);
}

static void start_scan(DiffPane *diff, bool forward, size_t count) {
    static const MotionType type = {.step = step_scan,
                                    .is_jump = true,
                                    .interrupt = say_interrupted,
                                    .describe = describe_scan};
    Searching *searching = &diff->searching;
    BytePos here = viewport_byte(diff_viewport(diff));
    bool on_match = is_on_match(diff);
    searching->start = on_match ? searching->match : (Match){here.item, {here.offset, here.offset}};
    searching->scan = scan_start(searching->start, forward, forward && !on_match);
    searching->wrapped = false;
    motion_start(diff,
                 (Motion){.type = &type, .argument = forward ? FORWARD : BACKWARD, .count = count},
                 !searching->is_typed);
}

History *searching_history(DiffPane *diff) {
    History *history = &diff->searching.history;
    if (history->len == 0)
        past_searches_load(&app_config(diff_app(diff))->options, history);
    return history;
}

void searching_remember(DiffPane *diff, Slice pattern) {
    History *history = searching_history(diff);
    size_t before = history->len;
    history_add(history, pattern);
    if (history->len > before)
        past_searches_add(&app_config(diff_app(diff))->options, pattern);
}

/* The pane's own, or else that of another pane or an earlier run. */
static Slice last_pattern(DiffPane *diff) {
    Searching *searching = &diff->searching;
    if (searching->pattern.len == 0 && searching_history(diff)->len > 0) {
        buffer_add_text(&searching->pattern, *vec_last(&searching->history));
        searching->forward = true;
    }
    return buffer_slice(&searching->pattern);
}

void searching_use(DiffPane *diff, Slice pattern, bool forward, bool is_typed) {
    Searching *searching = &diff->searching;
    motion_stop(diff);
    if (!is_typed && pattern.len > 0) {
        searching_remember(diff, pattern);
        buffer_clear(&searching->pattern);
        buffer_add(&searching->pattern, pattern);
    }
    bool is_usable = use_pattern(diff, pattern.len || is_typed ? pattern : last_pattern(diff));
    searching->forward = forward;
    searching->is_typed = is_typed;
    if (is_usable)
        start_scan(diff, forward, 1);
    else if (!is_typed && searching->mistake.text[0])
        app_warn(diff_app(diff), searching->mistake.text);
}

void act_next_match(const Call *call) {
    Searching *searching = &call->diff->searching;
    if (searching->search || use_pattern(call->diff, last_pattern(call->diff)))
        start_scan(call->diff, (call->argument == FORWARD) == searching->forward,
                   max_size(call->count, 1));
    else
        app_warn(call->app, searching->mistake.text[0] ? searching->mistake.text
                                                       : "no search yet; press / to start one");
}

void searching_describe(const DiffPane *diff, Buffer *out) {
    const Searching *searching = &diff->searching;
    const Search *search = searching->search;
    if (searching->is_typed)
        buffer_add_text(out, searching->mistake.text);
    const char *failure = search ? query_failure(search->query) : NULL;
    if (failure)
        buffer_add_text(out, strstr(failure, "memory") ? "search stopped: out of memory"
                                                       : "search stopped");
    if (!search || !searching->is_counted || failure)
        return;
    const char *more = diff_document(diff)->complete ? "" : "+";
    if (is_on_match(diff) && searching->ordinal > 0)
        buffer_printf(out, "match %zu/%zu%s", searching->ordinal, search->count, more);
    else if (search->count > 0)
        buffer_printf(out, "%zu%s match%s", search->count, more,
                      search->count == 1 && !more[0] ? "" : "es");
    else
        buffer_add_text(out, more[0] ? "no match yet" : "no match");
}
