#include "panes/diff/motion.h"

#include "base/limits.h"
#include "panes/diff/read_ahead.h"
#include "panes/diff/state.h"
#include "view/model/line_filter.h"

/* More than this between two frames is a flood, of which no frames are sent. */
#define TRICKLE_BYTES (128 * KIB)

MotionState motion_unless_more_comes(const DiffPane *diff, bool forward) {
    return forward && !line_filter_is_done(diff_view(diff)) ? MOTION_STARVED : MOTION_ARRIVED;
}

static JobProgress step(App *app, Job *job, int64_t until) {
    DiffPane *diff = job->owner;
    Motion *motion = &diff->motion;
    Feed *feed = &diff->reading->feed;
    JobProgress progress = JOB_IDLE;
    do {
        app_fit(app);
        MotionState state = motion->type->step(diff, motion);
        if (state == MOTION_ARRIVED)
            return JOB_DONE;
        if (state == MOTION_WAITING)
            break;
        if (state == MOTION_STARVED && line_filter_step(diff_view(diff)))
            state = MOTION_BUSY;
        if (state == MOTION_STARVED)
            feed_hurry(feed);
        if (state == MOTION_STARVED && !feed_read(feed, 0)) {
            job_wait_for_feed(job, feed);
            break;
        }
        progress = JOB_WORKED;
        app_show_progress(app);
    } while (now_ms() < until);
    return progress;
}

static void end(App *app, Job *job) {
    DiffPane *diff = job->owner;
    Motion motion = diff->motion;
    app_redraw(app);
    if (job->is_cancelled && motion.type->interrupt)
        motion.type->interrupt(diff);
    marks_note_jump(diff, &motion.origin);
    if (!job->is_cancelled && motion.type->arrive)
        motion.type->arrive(diff, &motion);
}

static void describe(const Job *job, Buffer *out) {
    const DiffPane *diff = job->owner;
    const Document *document = diff_document(diff);
    uint64_t bytes = store_size(&document->store);
    uint64_t size = feed_size(&diff->reading->feed);
    if (diff->motion.type->describe)
        diff->motion.type->describe(diff, out);
    else if (diff->reading->feed.source->type->never_ends)
        buffer_printf(out, "following %s... %zu lines", diff->reading->feed.source->name,
                      document->line_count);
    else
        buffer_printf(out, "reading... %zu lines, %.1f MB", document->line_count,
                      (double)bytes / 1e6);
    if (size > 0 && !document->complete)
        buffer_printf(out, " (%u%%)", (unsigned)(bytes * 100 / size));
}

void motion_start(DiffPane *diff, Motion motion, bool is_awaited) {
    static const JobType type = {.step = step, .end = end, .describe = describe};
    motion_stop(diff);
    diff->motion = motion;
    if (motion.type->is_jump && is_awaited)
        diff->motion.origin = mark_here(diff);
    diff->motion.drawn_size = store_size(&diff_document(diff)->store);
    diff->motion.job = (Job){.type = &type,
                             .owner = diff,
                             .holds_quit = motion.type->holds_quit,
                             .is_absolute = motion.type->follows_input};
    (is_awaited ? job_await : job_start)(diff_app(diff), &diff->motion.job);
}

void motion_stop(DiffPane *diff) {
    job_cancel(diff_app(diff), &diff->motion.job);
}

void motion_before_frame(DiffPane *diff) {
    Motion *motion = &diff->motion;
    if (!motion->job.is_running || !motion->type->follows_input)
        return;
    uint64_t size = store_size(&diff_document(diff)->store);
    if (size - motion->drawn_size > TRICKLE_BYTES)
        app_show_progress(diff_app(diff));
    else
        viewport_go_to_end(diff_viewport(diff));
    motion->drawn_size = size;
}
