#include "stage/suggestion.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "diff/lines.h"
#include "git/revisions.h"
#include "review/placement.h"
#include "review/snapshot.h"

static bool check_branch(const Review *review, Error *error) {
    const Snapshot *snapshot = review_branch(review);
    if (!snapshot)
        return true;
    Buffer head = {0};
    Buffer branch = {0};
    git_resolve_commit(review->git, "HEAD", &head);
    git_name_branch(review->git, &branch);
    bool ok = (!(head.failed || branch.failed) || fail_memory(error)) &&
              (slice_is(buffer_slice(&head), snapshot->head) ||
               slice_equal(buffer_slice(&branch), buffer_slice(&snapshot->head_name)) ||
               fail_with(error, "%.*s is not checked out",
                         SLICE_ARGS(buffer_slice(&snapshot->head_name))));
    buffer_free(&head);
    buffer_free(&branch);
    return ok;
}

/* The file keeps its BOM, its line endings, and its lack of a last one. */
static void substitute(const Lines *lines, NoteRange range, Slice suggestion, Buffer *out) {
    Slice first = lines_at(lines, range.line - 1);
    Slice last = lines_at(lines, range.end_line - 1);
    Slice typical = slice_ends(first, "\n") ? first : lines_at(lines, 0);
    buffer_add(out, slice_head(lines->text, lines->starts[range.line - 1]));
    if (range.line == 1 && slice_starts(first, UTF8_BOM))
        buffer_add_text(out, UTF8_BOM);
    if (range.line == 1)
        slice_skip(&suggestion, UTF8_BOM);
    while (suggestion.len > 0) {
        buffer_add(out, slice_cut(&suggestion, '\n'));
        if (suggestion.len > 0 || slice_ends(last, "\n"))
            buffer_add_text(out, slice_ends(typical, "\r\n") ? "\r\n" : "\n");
    }
    buffer_add(out, slice_from(lines->text, lines->starts[range.end_line]));
}

static bool rewrite(const Review *review, const Note *note, StepPath *path, Step *step,
                    Error *error) {
    const DiskFile *present = &path->disk[SIDE_OLD];
    DiskFile *file = &path->disk[SIDE_NEW];
    Slice text = buffer_slice(&present->bytes);
    PlacedNote placed = {.note = note};
    Lines lines = {0};
    if (!S_ISREG(present->mode))
        return fail_with(error, "%s is no file of the work tree", path->path);
    if (!notes_place(review, (Version){.text = text}, &(PlacedNotes){.at = &placed, .len = 1},
                     error))
        return false;
    if (placed.state != NOTE_ACTIVE)
        return fail_with(error, "the lines that it replaces are no longer in %s", path->path);
    file->bytes.failed = !lines_split(text, &lines);
    if (!file->bytes.failed)
        substitute(&lines, placed.range, buffer_slice(&note->suggestion), &file->bytes);
    lines_free(&lines);
    file->mode = present->mode;
    path->changes_disk = true;
    error_set(&step->title, "applied the suggestion at %s:%zu", path->path, placed.range.line);
    return (!file->bytes.failed || fail_memory(error)) &&
           (!disk_file_equal(present, file) || fail_with(error, "that would change nothing"));
}

bool suggestion_plan(const Review *review, const Note *note, Step *step, Error *error) {
    const char *name = note_path_now(note);
    if (!note->suggests)
        return fail_with(error, "note %lld has no suggestion", (long long)note->id);
    if (note->is_guessed)
        return fail_with(error, "%s is only a guess at what became of %s", name, note->path);
    const RepoPaths *paths = git_work_tree(review->git, error);
    char real[PATH_MAX];
    Strings names = {0};
    PathListing index = {0};
    StepPath *path = NULL;
    strings_add(&names, slice_of(name));
    bool ok = paths && check_branch(review, error) &&
              path_resolve_inside(paths->work_tree, slice_of(name), real, error) &&
              git_find_head(review->git, step->head, error) &&
              git_list_index(review->git, &names, &index, error) &&
              (path = step_add(step, name, &index, error)) &&
              disk_read(paths, name, LIMIT_SOURCE_BYTES, &path->disk[SIDE_OLD], error) &&
              rewrite(review, note, path, step, error);
    strings_free(&names);
    path_listing_free(&index);
    return ok;
}
