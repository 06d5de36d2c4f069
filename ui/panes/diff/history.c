#include "panes/diff/history.h"

#include "base/limits.h"
#include "origin/ancestry.h"
#include "panes/diff/listed_line.h"
#include "panes/diff/pane.h"
#include "panes/diff/state.h"
#include "patch/listing_line.h"
#include "patch/names.h"
#include "source/commit.h"
#include "view/model/log.h"
#include "view/move/locate.h"

/* Finds a commit, and then opens it. Each kind fills in only what it asks with. */
typedef struct {
    Task task;
    Git git;
    Source *source; /* held */
    Buffer names;
    size_t which;
    Descent descent;
    ListedLine listed;

    Blame found;
    Landing landing;
} Finding;

static void open_found(App *app, Task *task) {
    Finding *finding = (Finding *)task;
    if (finding->landing.path.failed || finding->landing.text.failed)
        task->ok = fail_memory(&task->error);
    Source *source = task->ok ? commit_source_new(&finding->found.commit, &task->error) : NULL;
    DiffPane *opened = source ? diff_open_over(task->job.owner, source, &task->error) : NULL;
    source_release(source);
    if (opened)
        landing_start(opened, &finding->landing);
    else
        app_warn(app, task->error.text);
}

static void release(Task *task) {
    Finding *finding = (Finding *)task;
    source_release(finding->source);
    buffer_free(&finding->names);
    file_patch_free(&finding->descent.line.patch);
    file_patch_free(&finding->descent.forerunner.patch);
    listed_line_free(&finding->listed);
    buffer_free(&finding->found.path);
    landing_free(&finding->landing);
}

static Finding *finding_new(DiffPane *diff, const TaskType *type) {
    Finding *finding = task_new(diff_app(diff), type, sizeof *finding, diff);
    if (finding) {
        finding->task.job.is_absolute = true;
        finding->git = (Git){diff->repo, &finding->task.stop};
        finding->source = source_hold(diff->reading->feed.source);
        finding->descent.ignores_space = view_options(diff_view(diff)).space != SPACE_EXACT;
    }
    return finding;
}

/* Starts it, unless there is a `refusal` to say instead. */
static void start(App *app, Finding *finding, const char *refusal) {
    if (refusal || finding->names.failed) {
        app_say(app, "%s", finding->names.failed ? "out of memory" : refusal);
        task_discard(&finding->task);
    } else {
        job_await(app, &finding->task.job);
    }
}

static bool land_on_blame(Finding *finding, Error *error) {
    Landing *landing = &finding->landing;
    if (!finding->found.commit.text[0])
        return fail_with(error, "this line is not committed yet");
    name_unquote(buffer_slice(&finding->found.path), &landing->path);
    landing->number = finding->found.line;
    landing->is_wanted = true;
    return true;
}

/* The blame on screen may be of another revision, or made with other options, than a new one. */
static bool follow_blame(Finding *finding, const ListedFile *file, bool was_blamed, Error *error) {
    Slice shown = buffer_slice(&finding->listed.commit);
    if (was_blamed &&
        slice_equal(slice_head(slice_of(finding->found.commit.text), shown.len), shown))
        return land_on_blame(finding, error);
    buffer_add(&finding->landing.path, buffer_slice(&file->path));
    buffer_add(&finding->landing.text, buffer_slice(&finding->listed.text));
    finding->landing.is_wanted = true;
    return git_find_commit(finding->git, shown, &finding->found.commit, error);
}

static bool blame_listed(Task *task, Error *error) {
    Finding *finding = (Finding *)task;
    const ListedLine *listed = &finding->listed;
    if (listed->is_blamed && !git_is_id(buffer_slice(&listed->commit)))
        return fail_with(error, "this line is not committed yet");
    ListedFile file = {0};
    bool ok = listed_line_find(listed, finding->git, &file, error);
    BlameQuestion question = {buffer_text(&file.path),
                              file.commit.text[0] ? file.listed_line : file.line, file.commit, NULL,
                              finding->descent.ignores_space};
    ok = ok && (file.real || !listed->is_blamed) &&
         git_blame(finding->git, question, &finding->found, error);
    ok = listed->is_blamed ? follow_blame(finding, &file, ok, error)
                           : ok && land_on_blame(finding, error);
    listed_file_free(&file);
    return ok;
}

static bool blame_in_diff(Task *task, Error *error) {
    Finding *finding = (Finding *)task;
    Origin origin = source_origin(finding->source, finding->git);
    return ancestry_trace(&origin, &finding->descent, &finding->found, error) &&
           land_on_blame(finding, error);
}

/* The old side is preferred where a line has both, since it is likelier to be committed. */
static bool describe_descent(const DiffPane *diff, Descent *descent, Error *error) {
    const View *view = diff_view(diff);
    const Document *document = diff_document(diff);
    Item item;
    if (!viewport_item(diff_viewport(diff), &item) ||
        (item.kind != ITEM_CODE && item.kind != ITEM_EXPANDED))
        return fail_with(error, "there is no line of code here to blame");
    Side side = item_side(&item, diff_viewport(diff)->side);
    bool is_merge = view_file(view, item.file)->flags & FILE_COMBINED;
    if (item_is_one_line(&item))
        side = is_merge || item.numbers[SIDE_OLD] == 0 ? SIDE_NEW : SIDE_OLD;
    descent->line.side = side;
    descent->line.number = item.numbers[side];
    descent->is_added = side == SIDE_NEW && !item_is_one_line(&item);
    if (descent->line.number == 0)
        return fail_with(error, "the diff does not say which line this is");
    size_t earlier =
        descent->is_added && !is_merge ? locate_forerunner(view, item.lines[side]) : NONE;
    if (earlier != NONE) {
        descent->forerunner.side = SIDE_OLD;
        descent->forerunner.number = reader_line(view_reader(view), earlier)->is.old_no;
    }
    return file_patch_copy(&descent->line.patch, document, item.file, LIMIT_SOURCE_BYTES, error) &&
           (earlier == NONE || file_patch_copy(&descent->forerunner.patch, document,
                                               outline_file_at(&document->outline, earlier),
                                               LIMIT_SOURCE_BYTES, error));
}

void act_blame(const Call *call) {
    static const TaskType in_diff = {blame_in_diff, open_found, release, "blaming"};
    static const TaskType listed = {blame_listed, open_found, release, "blaming"};
    Finding *finding = finding_new(call->diff, &listed);
    if (!finding)
        return;
    Error error;
    bool is_listed = listed_line_take(call->diff, &finding->listed);
    finding->task.type = is_listed ? &listed : &in_diff;
    start(call->app, finding,
          is_listed || describe_descent(call->diff, &finding->descent, &error) ? NULL : error.text);
}

static bool find_parent(Task *task, Error *error) {
    Finding *finding = (Finding *)task;
    return git_find_parent(finding->git, buffer_slice(&finding->names), finding->which,
                           &finding->found.commit, error);
}

void act_parent(const Call *call) {
    static const TaskType type = {find_parent, open_found, release, "finding the parent"};
    Finding *finding = finding_new(call->diff, &type);
    if (!finding)
        return;
    finding->which = max_size(call->count, 1);
    start(call->app, finding,
          diff_add_commit_id(call->diff, &finding->names) ? NULL : "this line is of no commit");
}

/* A word such as "defaced" looks like an id, so the first that git knows is the one. */
static bool find_named(Task *task, Error *error) {
    enum { MOST_TRIED = 16 };
    Finding *finding = (Finding *)task;
    Slice rest = buffer_slice(&finding->names);
    for (size_t i = 0; i < MOST_TRIED && rest.len > 0; i++)
        if (git_find_commit(finding->git, slice_cut(&rest, '\n'), &finding->found.commit,
                            i == 0 ? error : NULL))
            return true;
    return false;
}

/* Selected words may be any revision, such as a tag. */
static void add_names(const DiffPane *diff, size_t which, Buffer *names) {
    const View *view = diff_view(diff);
    const Viewport *viewport = diff_viewport(diff);
    Item item;
    if (!viewport_item(viewport, &item))
        return;
    Slice text = item_text(view, &item, item_side(&item, viewport->side));
    if (viewport->selection.kind == SELECTED_WORDS) {
        Span words = viewport->selection.words;
        buffer_add(names, slice_head(slice_range(text, words.start, words.end), KIB));
        return;
    }
    if (item.kind == ITEM_TEXT)
        text = reader_content(view_reader(view), item.id.line);
    text = slice_head(text, LIMIT_SYNTAX_LINE_BYTES);
    Slice name;
    for (size_t i = 1; (name = commit_name_take(&text)).len > 0; i++)
        if (which == 0 || which == i)
            buffer_printf(names, "%.*s\n", SLICE_ARGS(name));
}

void act_open_commit(const Call *call) {
    static const TaskType type = {find_named, open_found, release, "finding the commit"};
    Finding *finding = finding_new(call->diff, &type);
    if (!finding)
        return;
    add_names(call->diff, call->count, &finding->names);
    start(call->app, finding,
          finding->names.len > 0 ? NULL
          : call->count > 1      ? "this line does not name that many commits"
                                 : "this line names no commit");
}

void act_back(const Call *call) {
    if (!pane_on_top(call->app)->below)
        app_say(call->app, "there is nothing to go back to");
    for (size_t i = 0; i < max_size(call->count, 1) && pane_on_top(call->app)->below; i++)
        pane_pop(pane_on_top(call->app));
}
