#include "panes/diff/read_ahead.h"

#include "base/limits.h"
#include "panes/diff/state.h"
#include "view/model/line_filter.h"
#include "view/model/moved.h"

#define READ_AHEAD (1 * MIB)
#define LISTING_READ_AHEAD (256 * MIB)
/* A producer whose output has ended has no descriptor left to say when it ends itself. */
enum { ENDING_CHECK_MS = 1 };

void job_wait_for_feed(Job *job, const Feed *feed) {
    if (!feed->document.complete) {
        job->fds[0] = feed->run.fd;
        job->fds[1] = feed->run.error_fd;
    } else if (!feed_is_settled(feed)) {
        job->deadline = now_ms() + ENDING_CHECK_MS;
    }
}

static bool wants_input(const DiffPane *diff) {
    const Document *document = diff_document(diff);
    const Outline *outline = &document->outline;
    if (document->complete)
        return !feed_is_settled(&diff->reading->feed);
    size_t top = min_size(diff_viewport(diff)->top.item.line, document->line_count);
    uint64_t ahead = document_bytes_between(document, top, document->line_count);
    size_t file = outline_file_before(outline, top);
    bool fills_tree = diff->tree.width > 0 &&
                      outline->files.len <= step_index(file, true) + diff_viewport(diff)->height;
    bool ends_file =
        file != NONE && !document_file_is_whole(document, file) && ahead < LIMIT_SOURCE_BYTES / 4;
    bool lists = diff->listers > 0 || diff_snapshot(diff); /* a review counts its files */
    return diff->drew_end || ahead < READ_AHEAD ||
           ((lists || fills_tree || ends_file) && ahead < LISTING_READ_AHEAD) ||
           (outline->files.len > 0 && options_span_commits(view_options(diff_view(diff))) &&
            moved_awaits_input(document, top));
}

/* What the first screen did not wait for. */
static void finish_starting(DiffPane *diff) {
    ViewOptions options = view_options(diff_view(diff));
    if (!diff->was_drawn || !options.defers_moves)
        return;
    options.defers_moves = false;
    view_set_options(diff_view(diff), options);
    app_redraw(diff_app(diff));
}

static bool survey(DiffPane *diff, int64_t until) {
    if (!view_awaits_survey(diff_view(diff)))
        return false;
    while (!view_survey_step(diff_view(diff)))
        if (now_ms() >= until)
            return true;
    app_redraw(diff_app(diff));
    return true;
}

/* Only once the reader has begun to move, and is not waiting for a move. */
static bool survey_ahead(DiffPane *diff) {
    size_t top = diff_viewport(diff)->top.item.line;
    return top > 0 && top < diff_document(diff)->line_count &&
           !job_is_awaited(diff_app(diff), &diff->motion.job) &&
           view_survey_ahead(diff_view(diff), top);
}

static bool run_filter(DiffPane *diff, int64_t until) {
    if (!line_filter_step(diff_view(diff)))
        return false;
    while (now_ms() < until && line_filter_step(diff_view(diff)))
        continue;
    app_show_progress(diff_app(diff));
    return true;
}

static JobProgress step(App *app, Job *job, int64_t until) {
    DiffPane *diff = job->owner;
    Feed *feed = &diff->reading->feed;
    size_t lines = feed->document.line_count;
    bool was_complete = feed->document.complete;
    bool worked = false;
    finish_starting(diff);
    while (wants_input(diff) && feed_read(feed, 0)) {
        worked = true;
        if (diff->drew_end || now_ms() >= until)
            break;
    }
    if (worked)
        app_show_progress(app);
    if (feed->document.complete != was_complete ||
        (diff->drew_end && feed->document.line_count > lines))
        app_redraw(app);
    if (feed->failed && !diff->said_failure)
        app_warn(app, feed->error.text);
    diff->said_failure = feed->failed;
    worked |= run_filter(diff, until);
    if (wants_input(diff))
        job_wait_for_feed(job, feed);
    return survey(diff, until) || worked || survey_ahead(diff) ? JOB_WORKED : JOB_IDLE;
}

void read_ahead_start(DiffPane *diff) {
    static const JobType type = {.step = step};
    diff->reader = (Job){.type = &type, .owner = diff};
    job_start(diff_app(diff), &diff->reader);
}
