#include "panes/diff/listed_line.h"

#include "base/limits.h"
#include "panes/diff/state.h"
#include "view/model/listing.h"

static void take_blamed(const View *view, size_t index, const BlameLine *blame, ListedLine *line) {
    line->is_blamed = true;
    line->number = blame->number;
    buffer_add(&line->text, slice_head(blame->code, LIMIT_SYNTAX_LINE_BYTES));
    buffer_add(&line->commit, blame->id);
    listing_sample(view, index, &line->sample);
}

bool listed_line_take(const DiffPane *diff, ListedLine *line) {
    const View *view = diff_view(diff);
    Source *source = diff->reading->feed.source;
    Item item;
    if (!viewport_item(diff_viewport(diff), &item) || item.file != NONE)
        return false;
    ListingKind kind = listing_kind(view);
    bool is_text = view_outline(view)->files.len == 0 && view_outline(view)->commits.len == 0;
    const Line *read = reader_line(view_reader(view), item.id.line);
    BlameLine blame;
    if (listing_blame(view, read, &blame)) {
        take_blamed(view, item.id.line, &blame, line);
    } else if (source->type->is_file &&
               (kind == LISTING_SOURCE || (kind == LISTING_NONE && is_text))) {
        line->named = source_hold(source);
        line->number = item.id.line + 1;
    } else if (is_text && kind != LISTING_LOG && hit_read_next(line_content(read), &(Hit){0})) {
        buffer_add(&line->text, slice_head(line_content(read), LIMIT_SYNTAX_LINE_BYTES));
    } else {
        return false;
    }
    return true;
}

void listed_line_free(ListedLine *line) {
    source_release(line->named);
    buffer_free(&line->text);
    buffer_free(&line->commit);
    blame_sample_free(&line->sample);
}

bool listed_line_find(const ListedLine *line, Git git, ListedFile *file, Error *error) {
    if (line->text.failed || line->commit.failed)
        return fail_memory(error);
    if (line->named)
        return listed_find_named(git, line->named->name, line->number, file, error);
    if (line->is_blamed)
        return listed_find_blamed(git, &line->sample, line->number, buffer_slice(&line->text), file,
                                  error);
    return listed_find_hit(git, buffer_slice(&line->text), file, error);
}

typedef struct {
    Task task;
    Git git;
    BlameSample sample;
    ListedFile file;
} Asking;

static bool ask(Task *task, Error *error) {
    Asking *asking = (Asking *)task;
    return listed_find_blamed(asking->git, &asking->sample, 1, SLICE(""), &asking->file, error);
}

static void take_name(App *app, Task *task) {
    DiffPane *diff = task->job.owner;
    diff->naming.is_asking = false;
    if (listing_lacks_name(diff_view(diff)))
        listing_name(diff_view(diff), buffer_slice(&((Asking *)task)->file.path));
    app_redraw(app);
}

static void release(Task *task) {
    blame_sample_free(&((Asking *)task)->sample);
    listed_file_free(&((Asking *)task)->file);
}

static JobProgress step(App *app, Job *job, int64_t until) {
    static const TaskType type = {ask, take_name, release, "finding the file"};
    (void)until;
    DiffPane *diff = job->owner;
    if (!diff->was_drawn || diff->naming.is_asking || !listing_lacks_name(diff_view(diff)))
        return JOB_IDLE;
    Asking *asking = task_new(app, &type, sizeof *asking, diff);
    if (!asking)
        return JOB_DONE;
    asking->git = (Git){diff->repo, &asking->task.stop};
    /* A file's first lines are often a licence that every other file has too. */
    listing_sample(diff_view(diff), min_size(diff_document(diff)->line_count / 2, 100),
                   &asking->sample);
    diff->naming.is_asking = true;
    job_start(app, &asking->task.job);
    return JOB_WORKED;
}

void naming_start(DiffPane *diff) {
    static const JobType type = {.step = step};
    diff->naming.job = (Job){.type = &type, .owner = diff};
    job_start(diff_app(diff), &diff->naming.job);
}
