#include "panes/diff/bars.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "panes/diff/guidance.h"
#include "panes/diff/staging.h"
#include "panes/diff/state.h"
#include "view/model/annotations.h"
#include "view/model/line_filter.h"
#include "view/model/sections.h"
#include "view/move/seek.h"
#include "view/move/selection.h"

static const char *more_to_come(const DiffPane *diff) {
    return diff_document(diff)->complete ? "" : "+";
}

/* How much of the item's commit is left to read, if that is not all of it. It goes in the title
 * where that has room, and otherwise in the status. It knows nothing of ignored white space. */
static void describe_reading(const DiffPane *diff, const Item *item, bool in_title, Buffer *out) {
    enum { ROOMY_COLUMNS = 110 };
    const View *view = diff_view(diff);
    size_t changed = 0;
    size_t mechanical = 0;
    if (diff_outline(diff)->files.len > 0 && view_options(view).space == SPACE_EXACT &&
        in_title == (app_geometry(diff_app(diff)).columns >= ROOMY_COLUMNS))
        item_count_mechanical(view, diff_line_in_commit(diff, item), &changed, &mechanical);
    if (mechanical > 0 && in_title)
        buffer_printf(out, "  %zu changed lines, %zu to read", changed, changed - mechanical);
    else if (mechanical > 0)
        buffer_printf(out, "  %zu of %zu to read", changed - mechanical, changed);
}

/* The path is cut last: the commit's subject gives way first. */
static void paint_place(const DiffPane *diff, size_t commit, const File *file, Row *row) {
    const View *view = diff_view(diff);
    Slice path = file ? outline_path(diff_outline(diff), file) : SLICE("");
    size_t end = row->limit;
    if (commit != NONE) {
        size_t least = row->width + min_size(end / 4, 20);
        row->limit =
            path.len ? min_size(max_size(sub_size(end, glyph_width(path) + 5), least), end) : end;
        tree_paint_commit(view, commit, BG_BAR, FG_TEXT, row);
        row->limit = end;
    }
    if (commit != NONE && path.len) {
        row_pad(row, row->width + 2, style_of(BG_BAR, FG_TEXT));
        row_add_symbol(row, SYMBOL_MORE_RIGHT, style_of(BG_BAR, FG_DIM));
        row_pad(row, row->width + 2, style_of(BG_BAR, FG_TEXT));
    }
    row_add_fitted(row, path, sub_size(end, row->width), true, style_of(BG_BAR, FG_TITLE));
}

bool bars_has_title(const Pane *pane) {
    return !reading_is_text(pane->diff->reading);
}

/* It names what the top row belongs to, unless that row is the file's or section's own heading. */
void bars_title(const Pane *pane, Row *row) {
    const DiffPane *diff = pane->diff;
    const View *view = diff_view(diff);
    const Outline *outline = diff_outline(diff);
    Item item = {.file = NONE};
    item_near(view, diff_viewport(diff)->top.item, &item);
    const File *file =
        item.file == NONE || item.kind == ITEM_FILE ? NULL : view_file(view, item.file);
    size_t commit = diff_commit_of(diff, &item);
    if (commit != NONE && outline->has_sections &&
        outline->commits.at[commit].first == item.id.line)
        commit = NONE;
    bool sums_up = !file && commit == NONE;
    bool sums_up_section = !file && commit != NONE && outline->has_sections;
    SectionSize section = sums_up_section ? sections_size(view, item.id.line) : (SectionSize){0};
    size_t added = file ? file->added : sums_up ? outline->added : section.added;
    size_t deleted = file ? file->deleted : sums_up ? outline->deleted : section.deleted;
    size_t end = row->limit;
    size_t counts = counts_width(added, deleted);
    Buffer reading = {0};
    describe_reading(diff, &item, true, &reading);
    row->limit = sub_size(end, counts + reading.len + (reading.len > 0 ? 4 : 2));
    row_pad(row, 1, style_of(BG_BAR, FG_TEXT));
    paint_place(diff, commit, file, row);
    if (sums_up_section) {
        Error count;
        error_set(&count, " (%zu%s)", section.files, section.is_whole ? "" : "+");
        row_add_text(row, slice_of(count.text), style_of(BG_BAR, FG_DIM));
    }
    if (sums_up && outline->files.len > 0) {
        row_add_number(row, outline->files.len, 0, style_of(BG_BAR, FG_TEXT));
        row_add_text(row, slice_of(more_to_come(diff)), style_of(BG_BAR, FG_TEXT));
        row_add_plain(row, outline->files.len == 1 ? SLICE(" file") : SLICE(" files"),
                      style_of(BG_BAR, FG_TEXT));
    }
    row->limit = end;
    row_pad(row, sub_size(end, counts + reading.len + (counts > 0 ? 3 : 1)),
            style_of(BG_BAR, FG_TEXT));
    row_add_plain(row, buffer_slice(&reading), style_of(BG_BAR, FG_DIM));
    buffer_free(&reading);
    row_pad(row, sub_size(end, counts + 1), style_of(BG_BAR, FG_TEXT));
    row_add_counts(row, added, deleted, BG_BAR);
    row_pad(row, end, style_of(BG_BAR, FG_TEXT));
}

static void describe_progress(const DiffPane *diff, Buffer *out) {
    const Viewport *viewport = diff_viewport(diff);
    const Document *document = diff_document(diff);
    RowPos bottom = viewport->top;
    pos_move(viewport->view, &bottom, true, sub_size(viewport->height, 1));
    uint64_t size = feed_size(&diff->reading->feed);
    if (document->complete && viewport_shows_end(viewport))
        buffer_printf(out, document->line_count ? "100%%" : "nothing to show");
    else if (document->complete)
        buffer_printf(out, "%u%%",
                      (unsigned)((uint64_t)bottom.item.line * 100 / (document->line_count + 1)));
    else if (size > 0)
        buffer_printf(
            out, "%u%%",
            (unsigned)(document_bytes_between(document, 0, bottom.item.line) * 100 / (size + 1)));
    else
        buffer_printf(out, "line %zu%s", viewport->cursor.item.line + 1,
                      viewport_shows_end(viewport) ? "  reading..." : "");
}

static void describe_position(const DiffPane *diff, Buffer *out) {
    const View *view = diff_view(diff);
    const Outline *outline = diff_outline(diff);
    Item item = {.file = NONE};
    Slice filter = line_filter_pattern(view);
    if (!viewport_item(diff_viewport(diff), &item) && filter.len > 0) {
        buffer_printf(out, "&%.*s matches nothing%s", SLICE_ARGS(filter),
                      line_filter_is_done(view) ? "" : " yet");
        return;
    }
    size_t commit = diff_commit_of(diff, &item);
    if (commit != NONE && outline->commits.len > 1 && !outline->has_sections)
        buffer_printf(out, "commit %zu/%zu%s  ", commit + 1, outline->commits.len,
                      more_to_come(diff));
    if (outline->files.len > 0)
        buffer_printf(out, "file %zu/%zu%s  ", diff_current_file(diff) + 1, outline->files.len,
                      more_to_come(diff));
    size_t hunk = 0;
    size_t hunks = 0;
    if (item.file != NONE)
        seek_hunk_position(view, &item, &hunk, &hunks);
    if (hunks > 0)
        buffer_printf(out, "hunk %zu/%zu  ", hunk, hunks);
    describe_progress(diff, out);
    if (annotations_viewed_count(view) > 0)
        buffer_printf(out, "  %zu/%zu%s viewed", annotations_viewed_count(view), outline->files.len,
                      more_to_come(diff));
    if (diff_snapshot(diff) && diff_snapshot(diff)->lens == LENS_SINCE)
        buffer_printf(out, "  since review");
    if (diff_viewport(diff)->side == SIDE_OLD && !view_is_split(view))
        buffer_printf(out, "  old side");
    if (view_options(view).space != SPACE_EXACT)
        buffer_printf(out, "  ignoring white space");
    if (filter.len > 0)
        buffer_printf(out, "  &%.*s", SLICE_ARGS(filter));
    if (view_shift(view) > 0)
        buffer_printf(out, "  column %zu", view_shift(view) + 1);
    describe_reading(diff, &item, false, out);
    buffer_add_text(out, "  ");
    searching_describe(diff, out);
}

/* A selection of removed lines alone is of the old side. A vast one is not read to see. */
static Side selected_side(const Viewport *viewport) {
    size_t cursor = viewport->cursor.item.line;
    size_t anchor =
        viewport->selection.kind == SELECTED_LINES ? viewport->selection.anchor.line : cursor;
    return max_size(cursor, anchor) - min_size(cursor, anchor) <= LIMIT_RUN_LINES
               ? selection_side(viewport)
               : viewport->side;
}

static void describe_selection(const DiffPane *diff, Buffer *left, Buffer *right) {
    const App *app = diff_app(diff);
    const Viewport *viewport = diff_viewport(diff);
    bool is_lines = viewport->selection.kind == SELECTED_LINES;
    buffer_printf(left, "selecting %s %s",
                  viewport->selection.both_sides        ? "old and new"
                  : selected_side(viewport) == SIDE_OLD ? "old"
                                                        : "new",
                  is_lines ? "lines" : "words");
    staging_add_hints(diff, right);
    if (!is_lines) {
        app_add_hint(app, "right", "next", right);
        app_add_hint(app, "more-words", "more", right);
    } else if (viewport->selection.both_sides) {
        app_add_hint(app, "both-sides", "one side", right);
    } else {
        app_add_hint(app, "side", "other side", right);
        app_add_hint(app, "both-sides", "both", right);
    }
    app_add_hint(app, "copy", "copy", right);
    app_add_hint(app, "note", "note", right);
    app_add_hint(app, "cancel", "cancel", right);
}

void bars_status(const Pane *pane, Buffer *left, Buffer *right) {
    if (diff_viewport(pane->diff)->selection.kind != SELECTED_NOTHING) {
        describe_selection(pane->diff, left, right);
    } else {
        describe_position(pane->diff, left);
        buffer_add_text(left, pane->diff->reloading.is_fetching ? "  fetching..." : "");
        guidance_add_hints(pane->diff, right);
        staging_add_hints(pane->diff, right);
        app_add_hint(pane->app, "help", "help", right);
    }
}
