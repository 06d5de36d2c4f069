#include "panes/diff/landing.h"

#include "panes/diff/state.h"
#include "view/model/log.h"
#include "view/move/locate.h"

static bool reveal_text(DiffPane *diff, Span lines) {
    size_t line = locate_added_text(diff_view(diff), lines, buffer_slice(&diff->landing.text));
    if (line != NONE)
        viewport_reveal(diff_viewport(diff), (BytePos){{line, SLOT_OWN}, 0});
    return line != NONE;
}

static bool reveal_in_file(DiffPane *diff, size_t file) {
    const File *record = view_file(diff_view(diff), file);
    if (diff->landing.number == 0)
        return reveal_text(diff, (Span){record->body, record->end});
    if (record->body == record->end)
        diff_go_to_file(diff, file);
    else
        locate_reveal(diff_viewport(diff), file, SIDE_NEW, diff->landing.number, 0);
    return true;
}

/* `progress` is the next file to look at, and `count` the same for a second round, in which a text
 * is sought under any path. */
static MotionState step(DiffPane *diff, Motion *motion) {
    const Document *document = diff_document(diff);
    const Outline *outline = diff_outline(diff);
    if (!diff->landing.is_wanted)
        return document->line_count > 0 ? MOTION_ARRIVED : motion_unless_more_comes(diff, true);
    for (; motion->progress < outline->files.len; motion->progress++) {
        const File *file = &outline->files.at[motion->progress];
        if (!document_file_is_whole(document, motion->progress))
            return MOTION_STARVED;
        if (!(file->flags & FILE_DELETED) &&
            slice_equal(outline_path(outline, file), buffer_slice(&diff->landing.path)) &&
            reveal_in_file(diff, motion->progress))
            return MOTION_ARRIVED;
    }
    if (!document->complete)
        return MOTION_STARVED;
    if (diff->landing.number > 0 || motion->count == outline->files.len)
        return MOTION_ARRIVED;
    return reveal_in_file(diff, motion->count++) ? MOTION_ARRIVED : MOTION_BUSY;
}

/* The message may be far above the line. */
static void say_who_and_why(DiffPane *diff, const Motion *motion) {
    (void)motion;
    if (diff_outline(diff)->commits.len == 0 || diff_viewport(diff)->top.item.line == 0)
        return;
    CommitSummary summary = {0};
    log_summarise(diff_view(diff), diff_outline(diff)->commits.at[0].first, &summary);
    app_say(diff_app(diff), "%s, %s: %s", buffer_text(&summary.author), buffer_text(&summary.date),
            buffer_text(&summary.subject));
    commit_summary_free(&summary);
}

void landing_start(DiffPane *diff, Landing *landing) {
    static const MotionType type = {.step = step, .arrive = say_who_and_why};
    landing_free(&diff->landing);
    diff->landing = *landing;
    *landing = (Landing){0};
    motion_start(diff, (Motion){.type = &type}, true);
}

void landing_free(Landing *landing) {
    buffer_free(&landing->path);
    buffer_free(&landing->text);
}
