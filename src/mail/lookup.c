#include "mail/lookup.h"

#include "base/limits.h"
#include "mail/series.h"
#include "origin/file_notes.h"

static bool shows_lines(const Excerpt *excerpt, const NoteDraft *draft) {
    size_t count = 0;
    for (size_t i = 0; i < excerpt->numbers.len; i++)
        count += excerpt->numbers.at[i] == draft->range.line + count;
    return draft->subject == ON_FILE || draft->range.line + count > draft->range.end_line;
}

bool series_look_up(const Review *review, const NoteDraft *draft, KeptVersion *shown,
                    Error *error) {
    Series series = {0};
    const Outline *outline = &series.document.outline;
    bool ok = series_read(&series, review, error);
    bool is_in_series = false;
    bool is_found = false;
    for (size_t i = 0; ok && !is_found && i < outline->files.len; i++) {
        size_t index = draft->side == SIDE_OLD ? i : outline->files.len - 1 - i;
        const File *file = &outline->files.at[index];
        if (!slice_equal(outline_path(outline, file), draft->path) || (file->flags & FILE_QUOTED))
            continue;
        FilePatch patch;
        const Excerpt *excerpt = &patch.sides[draft->side];
        ok = file_patch_copy(&patch, &series.document, index, LIMIT_SOURCE_BYTES, error);
        is_found = ok && !is_in_series && draft->version.text.len > 0 &&
                   text_matches_excerpt(draft->version.text, excerpt);
        if (ok && !is_found && (is_found = shows_lines(excerpt, draft)))
            ok = file_notes_version(&patch, NULL, draft->side, shown, error);
        is_in_series = true;
        file_patch_free(&patch);
    }
    series_free(&series);
    return ok &&
           (is_found || !is_in_series ||
            fail_with(error, "%.*s:%zu is in no hunk, and the file here is not that of the patch",
                      SLICE_ARGS(draft->path), draft->range.end_line));
}
