#include "panes/commit_list.h"

#include "app/events.h"
#include "app/list.h"
#include "base/limits.h"
#include "panes/commit_facts.h"
#include "panes/diff/state.h"
#include "view/model/listing.h"
#include "view/model/log.h"

enum { LINES_PER_STEP = 4096, ID_COLUMNS = 8, DATE_COLUMNS = 10, SIZE_COLUMNS = 13 };

typedef struct {
    Pane pane;
    Prompt prompt;
    DiffPane *diff;
    Job scanner;
    Query *query;       /* NULL while nothing is typed */
    VEC(uint32_t) rows; /* the first line of each commit that matches */
    size_t scanned;     /* lines */
    size_t seen;        /* commits */
    /* The last commit may come to match when more of it has been read. */
    size_t unfinished, unfinished_at;
    size_t wanted; /* the commit to choose when it is listed; or NONE */
    bool is_oneline;
    ListPlace place;
    CommitFacts facts;
    CommitSummary summary;
    Buffer text;
    Spans matches;
} CommitList;

static void summarise(CommitList *list, size_t first) {
    log_summarise(diff_view(list->diff), first, &list->summary);
    commit_facts_complete(&list->facts, first, &list->summary);
}

static bool is_match(CommitList *list, size_t first) {
    CommitSummary *summary = &list->summary;
    if (!list->query)
        return true;
    summarise(list, first);
    buffer_clear(&list->text);
    buffer_printf(&list->text, "%s %s %s %s", buffer_text(&summary->id),
                  buffer_text(&summary->date), buffer_text(&summary->author),
                  buffer_text(&summary->subject));
    list->matches.len = 0;
    query_match(list->query, buffer_slice(&list->text), 0, &list->matches);
    if (list->matches.len == 0 && !summary->is_whole) {
        list->unfinished = first;
        list->unfinished_at = diff_document(list->diff)->line_count;
    }
    return list->matches.len > 0;
}

static void start_over(CommitList *list) {
    list->rows.len = list->scanned = list->seen = 0;
    list->unfinished = NONE;
    list->place = (ListPlace){0};
    list->is_oneline = listing_kind(diff_view(list->diff)) == LISTING_LOG;
}

/* False once all that has been read is done. */
static bool scan_more(CommitList *list) {
    const View *view = diff_view(list->diff);
    size_t lines = view_document(view)->line_count;
    if (list->is_oneline != (listing_kind(view) == LISTING_LOG))
        start_over(list);
    if (list->unfinished != NONE) {
        if (list->unfinished_at == lines)
            return false;
        list->scanned = list->unfinished;
        list->unfinished = NONE;
        list->seen--;
    }
    /* The outline may learn of a commit only from the file that follows it. */
    size_t end = list->is_oneline ? min_size(list->scanned + LINES_PER_STEP, lines) : lines;
    size_t first = log_first_in(view, (Span){list->scanned, end});
    if (first == NONE) {
        list->scanned = list->is_oneline ? end : list->scanned;
        return end < lines;
    }
    list->scanned = first + 1;
    list->seen++;
    if (first == list->wanted)
        list->place.choice = list->rows.len;
    if (is_match(list, first) && !vec_push(&list->rows, (uint32_t)first))
        app_warn(list->pane.app, "out of memory");
    return true;
}

/* Commits whose authors have only now come may match after all. */
static void take_news(CommitList *list) {
    size_t index = step_index(list->facts.news, false);
    list->facts.news = 0;
    if (!list->query || index >= list->seen)
        return;
    list->seen = index;
    list->scanned = list->facts.commits.at[index].first;
    list->unfinished = NONE;
    while (list->rows.len > 0 && *vec_last(&list->rows) >= list->scanned)
        list->rows.len--;
}

static bool ask_git(CommitList *list) {
    size_t count =
        min_size(sub_size(list->rows.len, list->place.top), app_geometry(list->pane.app).height);
    return commit_facts_ask(&list->facts, count ? list->rows.at + list->place.top : NULL, count);
}

static JobProgress scan(App *app, Job *job, int64_t until) {
    CommitList *list = job->owner;
    bool has_asked = ask_git(list);
    take_news(list);
    size_t shown = list->rows.len;
    if (!scan_more(list))
        return has_asked ? JOB_WORKED : JOB_IDLE;
    bool has_more = true;
    while (has_more && now_ms() < until)
        has_more = scan_more(list);
    bool is_visible = shown < list->place.top + app_geometry(app).height && shown < list->rows.len;
    bool is_last = !has_more && diff_document(list->diff)->complete;
    (is_visible || is_last ? app_redraw : app_show_progress)(app);
    return JOB_WORKED;
}

/* A key acts on the rows that would be on screen, if those can be had in a moment. */
static void catch_up(CommitList *list) {
    enum { MOMENT_MS = 50 };
    int64_t until = now_ms() + MOMENT_MS;
    size_t enough = list->place.choice + app_geometry(list->pane.app).height;
    while ((list->rows.len <= enough || (list->wanted != NONE && list->scanned <= list->wanted)) &&
           now_ms() < until && scan_more(list))
        continue;
}

/* Every word must be there, in any order, and none of it is special. */
static void use_words(CommitList *list, Slice words) {
    Buffer pattern = {0};
    while (words.len > 0) {
        Slice word = slice_cut(&words, ' ');
        buffer_add_text(&pattern, word.len == 0 ? "" : pattern.len ? "(?=.*?" : "^(?=.*?");
        for (size_t i = 0; i < word.len; i++) {
            if (slice_span(slice_range(word, i, i + 1), "\\^$.|?*+()[]{}") > 0)
                buffer_add_byte(&pattern, '\\');
            buffer_add_byte(&pattern, word.ptr[i]);
        }
        buffer_add_text(&pattern, word.len > 0 ? ")" : "");
    }
    Error error;
    query_free(list->query);
    list->query = pattern.len ? query_new(buffer_slice(&pattern),
                                          view_options(diff_view(list->diff)).ignores_case, &error)
                              : NULL;
    if (pattern.len && !list->query)
        app_warn(list->pane.app, error.text);
    buffer_free(&pattern);
    start_over(list);
}

static void fit(Pane *pane) {
    CommitList *list = (CommitList *)pane;
    list_fit(&list->place, list->rows.len, app_geometry(pane->app).height);
}

static void move(Pane *pane, Move move, size_t count) {
    CommitList *list = (CommitList *)pane;
    list->wanted = NONE;
    list->place.choice =
        list_moved(list->place.choice, list->rows.len, app_geometry(pane->app).height, move, count);
}

static void choose(CommitList *list) {
    DiffPane *diff = list->diff;
    if (list->rows.len > 0)
        diff_go_to_line(diff, list->rows.at[list->place.choice]);
    else
        app_say(list->pane.app, "no commit matches");
    pane_pop(&list->pane);
}

static void typed(Pane *pane, PromptResult result, KeyCode key) {
    CommitList *list = (CommitList *)pane;
    if (result == PROMPT_CHANGED) {
        list->wanted = NONE;
        use_words(list, buffer_slice(&list->prompt.text));
        return;
    }
    catch_up(list);
    if (result == PROMPT_CANCELLED)
        pane_pop(pane);
    else if (result == PROMPT_ACCEPTED)
        choose(list);
    else if (result == PROMPT_IGNORED)
        event_move_beside_prompt(pane, key);
}

static void click(Pane *pane, size_t y) {
    CommitList *list = (CommitList *)pane;
    if (list->place.top + y < list->rows.len) {
        list->place.choice = list->place.top + y;
        choose(list);
    }
}

static void add_column(Row *row, const Buffer *text, size_t width, Style style) {
    size_t end = row->width + width + 2;
    if (text->len == 0)
        return;
    row_add_fitted(row, buffer_slice(text), width, false, style);
    row_pad(row, end, style);
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    CommitList *list = (CommitList *)pane;
    CommitSummary *summary = &list->summary;
    size_t index = list->place.top + y;
    if (index >= list->rows.len)
        return;
    summarise(list, list->rows.at[index]);
    BgRole background = index == list->place.choice ? BG_SELECTION : BG_NONE;
    Style plain = style_of(background, FG_TEXT);
    size_t end = row->limit;
    size_t counts = counts_width(summary->added, summary->deleted);
    row->limit = sub_size(end, counts ? max_size(counts + 2, SIZE_COLUMNS) : 1);
    row_pad(row, 1, plain);
    summary->id.len = min_size(summary->id.len, ID_COLUMNS);
    add_column(row, &summary->id, summary->id.len, style_of(background, FG_COMMIT));
    if (end >= 70)
        add_column(row, &summary->date, DATE_COLUMNS, style_of(background, FG_DIM));
    add_column(row, &summary->author, end >= 110 ? 20 : 12, style_of(background, TOKEN_FUNCTION));
    row_add_fitted(row, buffer_slice(&summary->subject), sub_size(row->limit, row->width), false,
                   plain);
    row->limit = end;
    row_pad(row, sub_size(end, counts + 1), plain);
    row_add_counts(row, summary->added, summary->deleted, background);
    row_pad(row, end, plain);
}

static bool has_title(const Pane *pane) {
    (void)pane;
    return false;
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    (void)left;
    const CommitList *list = (const CommitList *)pane;
    const View *view = diff_view(list->diff);
    bool is_all = view_document(view)->complete &&
                  log_first_in(view, (Span){list->scanned, list->scanned + LINES_PER_STEP}) == NONE;
    buffer_printf(right, "%zu/%zu%s", list->rows.len, list->seen, is_all ? "" : "+");
}

static void release(Pane *pane) {
    CommitList *list = (CommitList *)pane;
    list->diff->listers--;
    prompt_free(pane->prompt);
    query_free(list->query);
    vec_free(&list->rows);
    commit_facts_free(&list->facts);
    commit_summary_free(&list->summary);
    buffer_free(&list->text);
    vec_free(&list->matches);
}

void act_list_commits(const Call *call) {
    static const PaneType type = {.typed = typed,
                                  .move = move,
                                  .click = click,
                                  .fit = fit,
                                  .paint_row = paint_row,
                                  .has_title = has_title,
                                  .status = status,
                                  .close = release};
    static const JobType scanner = {.step = scan};
    CommitList *list = pane_push(call->app, &type, sizeof *list);
    if (!list)
        return;
    list->pane.prompt = &list->prompt;
    list->diff = call->diff;
    list->diff->listers++;
    list->facts = (CommitFacts){.diff = call->diff, .owner = list};
    prompt_open(&list->prompt, SLICE("commit: "), SLICE(""), LIMIT_PATTERN_BYTES, NULL);
    start_over(list);
    list->wanted =
        log_commit_at(diff_view(call->diff), diff_viewport(call->diff)->cursor.item.line);
    catch_up(list);
    if (list->rows.len == 0 && diff_document(call->diff)->complete)
        app_say(call->app, "this input has no commits");
    list->scanner = (Job){.type = &scanner, .owner = list};
    job_start(call->app, &list->scanner);
}
