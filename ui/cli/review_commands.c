#include "cli/review_commands.h"

#include "base/glyph.h"
#include "review/notes.h"
#include "review/opening.h"
#include "review/progress.h"
#include "view/layout/box.h"

/* A review whose branch is gone is still listed. One that opens may have more notes than the
 * register counts: those that name no review. */
static void add_progress(const Review *review, ReviewRecord *record, Buffer *out) {
    Error error;
    Progress progress = {0};
    Notes notes = {0};
    Snapshot *snapshot =
        review_open(review, (ReviewChoice){.name = record->name, .lens = LENS_WHOLE}, &error);
    Review opened = {review->database, review->git, snapshot};
    if (snapshot && snapshot->is_patch) {
        buffer_add_text(out, "a patch file");
    } else if (snapshot && progress_read(&opened, &progress, &error) &&
               notes_list(&opened, &notes, &error)) {
        record->notes = notes.len;
        notes_drop_resolved(&notes);
        record->open_notes = notes.len;
        size_t viewed = 0;
        for (size_t i = 0; i < snapshot->changes.len; i++)
            viewed +=
                strings_have(&progress.viewed, slice_of(snapshot->changes.at[i].paths[SIDE_NEW]));
        buffer_printf(out, "%zu/%zu viewed", viewed, snapshot->changes.len);
    } else {
        out->failed |= error_blames_memory(&error);
        buffer_add_text(out, "cannot be opened (");
        glyph_add_safe(out, slice_of(error.text), "");
        buffer_add_byte(out, ')');
    }
    notes_free(&notes);
    progress_free(&progress);
    snapshot_release(snapshot);
}

bool review_command_list(const Review *review, const Options *options, Buffer *out, Error *error) {
    enum { WIDEST_NAME = 40 };
    bool wants_all = options->operand_count == 1 && strcmp(options->operands[0], "all") == 0;
    if (options->operand_count > 0 && !wants_all)
        return fail_with(error, "--reviews takes no operand but 'all'");
    ReviewRecords records = {0};
    bool ok = register_list(review, &records, error);
    size_t width = 0;
    for (size_t i = 0; i < records.len; i++)
        if (wants_all || !records.at[i].is_closed)
            width =
                max_size(width, min_size(glyph_width(slice_of(records.at[i].name)), WIDEST_NAME));
    for (size_t i = 0; ok && i < records.len; i++) {
        ReviewRecord *record = &records.at[i];
        if (record->is_closed && !wants_all)
            continue;
        glyph_add_safe(out, slice_of(record->name), "");
        buffer_add_repeat(out, ' ', sub_size(width, glyph_width(slice_of(record->name))) + 2);
        if (record->is_closed)
            buffer_add_text(out, "closed");
        else
            add_progress(review, record, out);
        buffer_printf(out, ", %zu open note%s of %zu, %zu round%s finished\n", record->open_notes,
                      plural(record->open_notes), record->notes, record->rounds,
                      plural(record->rounds));
    }
    review_records_free(&records);
    return ok;
}

bool review_command_close(const Review *review, const Options *options, Buffer *out, Error *error) {
    Buffer name = {0};
    ReviewChoice choice = {.range = options->range, .name = options->review_name};
    bool ok = review_find_name(review, choice, &name, error) &&
              register_close(review, buffer_text(&name), error);
    buffer_add_text(out, "closed the review of ");
    glyph_add_safe(out, buffer_slice(&name), "");
    buffer_add_byte(out, '\n');
    buffer_free(&name);
    return ok;
}

bool review_command_finish(const Review *review, Buffer *out, Error *error) {
    size_t round;
    if (!progress_finish_round(review, &round, error))
        return false;
    size_t files = review->snapshot->changes.len;
    buffer_printf(out, "finished round %zu: %zu file%s seen\n", round, files, plural(files));
    return true;
}
