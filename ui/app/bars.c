#include "app/bars.h"

#include "base/glyph.h"
#include "panes/searching.h"
#include "view/model/annotations.h"

/* A goal that is reached sooner than this never shows that it was being pursued. */
enum { PROGRESS_AFTER_MS = 90 };

static const char *more_to_come(const App *app) {
    return session_document(app->session)->complete ? "" : "+";
}

/* The path is cut last: the commit's subject gives way first. */
static void paint_place(App *app, size_t commit, const File *file, Row *row) {
    View *view = app_view(app);
    Slice path = file ? outline_path(view->outline, file) : SLICE("");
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

/* It names what the top row belongs to, unless that row is the file's own heading. */
void bar_paint_top(App *app, Row *row) {
    View *view = app_view(app);
    const Outline *outline = view->outline;
    Item item = {.file = NONE};
    item_near(view, app_viewport(app)->top.item, &item);
    const File *file =
        item.file == NONE || item.kind == ITEM_FILE ? NULL : view_file(view, item.file);
    size_t commit = outline_commit_before(
        outline, item.file == NONE ? item.id.line : view_file(view, item.file)->first);
    bool sums_up = !file && commit == NONE;
    size_t added = file ? file->added : sums_up ? outline->added : 0;
    size_t deleted = file ? file->deleted : sums_up ? outline->deleted : 0;
    size_t end = row->limit;
    size_t counts = counts_width(added, deleted);
    row->limit = sub_size(end, counts + 2);
    row_pad(row, 1, style_of(BG_BAR, FG_TEXT));
    paint_place(app, commit, file, row);
    if (sums_up && outline->files.len > 0) {
        row_add_number(row, outline->files.len, 0, style_of(BG_BAR, FG_TEXT));
        row_add_text(row, slice_of(more_to_come(app)), style_of(BG_BAR, FG_TEXT));
        row_add_plain(row, outline->files.len == 1 ? SLICE(" file") : SLICE(" files"),
                      style_of(BG_BAR, FG_TEXT));
    }
    row->limit = end;
    row_pad(row, sub_size(end, counts + 1), style_of(BG_BAR, FG_TEXT));
    row_add_counts(row, added, deleted, BG_BAR);
    row_pad(row, end, style_of(BG_BAR, FG_TEXT));
}

static void describe_progress(App *app, Buffer *out) {
    Viewport *viewport = app_viewport(app);
    const Document *document = session_document(app->session);
    RowPos bottom = viewport->top;
    pos_move(viewport->view, &bottom, true, sub_size(viewport->height, 1));
    uint64_t size = feed_size(&app->session->feed);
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

static void describe_position(App *app, Buffer *out) {
    View *view = app_view(app);
    const Outline *outline = view->outline;
    Item item = {.file = NONE};
    viewport_item(app_viewport(app), &item);
    size_t commit = outline_commit_before(
        outline, item.file == NONE ? item.id.line : view_file(view, item.file)->first);
    if (commit != NONE && outline->commits.len > 1)
        buffer_printf(out, "commit %zu/%zu%s  ", commit + 1, outline->commits.len,
                      more_to_come(app));
    if (outline->files.len > 0)
        buffer_printf(out, "file %zu/%zu%s  ", app_current_file(app) + 1, outline->files.len,
                      more_to_come(app));
    size_t hunk = 0;
    size_t hunks = 0;
    if (item.file != NONE)
        seek_hunk_position(view, &item, &hunk, &hunks);
    if (hunks > 0)
        buffer_printf(out, "hunk %zu/%zu  ", hunk, hunks);
    describe_progress(app, out);
    if (view->annotations && view->annotations->viewed_count > 0)
        buffer_printf(out, "  %zu/%zu%s viewed", view->annotations->viewed_count,
                      outline->files.len, more_to_come(app));
    if (app_viewport(app)->side == SIDE_OLD && !view->split)
        buffer_printf(out, "  old side");
    if (view->shift > 0)
        buffer_printf(out, "  column %zu", view->shift + 1);
    buffer_add_text(out, "  ");
    searching_describe(app, out);
}

static void describe_work(App *app, Buffer *out) {
    const Document *document = session_document(app->session);
    uint64_t bytes = store_size(&document->store);
    uint64_t size = feed_size(&app->session->feed);
    if (app->goal.kind == GOAL_MATCH)
        buffer_printf(out, "searching... line %zu", app->searching.scan.at.line);
    else
        buffer_printf(out, "reading... %zu lines, %.1f MB", document->line_count,
                      (double)bytes / 1e6);
    if (size > 0 && !document->complete)
        buffer_printf(out, " (%u%%)", (unsigned)(bytes * 100 / size));
}

static void add_hint(const App *app, Action action, const char *meaning, Buffer *out) {
    size_t start = out->len;
    buffer_add_text(out, start ? "  " : "");
    size_t keys = out->len;
    keymap_add_keys(&app->config->keymap, action, 1, out);
    if (out->len == keys)
        out->len = start;
    else
        buffer_printf(out, " %s", meaning);
}

static void describe_state(App *app, Buffer *left, Buffer *right) {
    const Viewport *viewport = app_viewport(app);
    if (app->mode == MODE_HELP) {
        buffer_add_text(left, "help; a number before a key repeats it");
        add_hint(app, ACTION_PAGE_DOWN, "more", right);
        add_hint(app, ACTION_QUIT, "back", right);
    } else if (app->mode == MODE_NOTE_LIST) {
        buffer_printf(left, "%zu note%s", app->reviewing.list.len,
                      app->reviewing.list.len == 1 ? "" : "s");
        buffer_add_text(right, "Enter go");
        add_hint(app, ACTION_EDIT_NOTE, "edit", right);
        add_hint(app, ACTION_RESOLVE_NOTE, "resolve", right);
        add_hint(app, ACTION_DELETE_NOTE, "delete", right);
        add_hint(app, ACTION_QUIT, "back", right);
    } else if (app->goal.kind != GOAL_NONE && now_ms() - app->goal.started >= PROGRESS_AFTER_MS) {
        describe_work(app, left);
        buffer_add_text(right, "Ctrl-C stops");
    } else if (viewport->selecting || viewport->words.end > 0) {
        buffer_printf(left, "selecting %s %s", viewport->side == SIDE_OLD ? "old" : "new",
                      viewport->selecting ? "lines" : "words");
        add_hint(app, viewport->selecting ? ACTION_SIDE : ACTION_RIGHT,
                 viewport->selecting ? "other side" : "next", right);
        if (!viewport->selecting)
            add_hint(app, ACTION_MORE_WORDS, "more", right);
        add_hint(app, ACTION_COPY, "copy", right);
        add_hint(app, ACTION_NOTE, "note", right);
        add_hint(app, ACTION_CANCEL, "cancel", right);
    } else {
        describe_position(app, left);
        if (app->count > 0)
            buffer_printf(right, "%zu", app->count);
        else
            add_hint(app, ACTION_HELP, "help", right);
    }
}

static const char *lasting_problem(const App *app) {
    const Feed *feed = &app->session->feed;
    if (app->reload_error.text[0])
        return app->reload_error.text;
    return feed->failed                   ? feed->error.text
           : app_view(app)->reader.failed ? app_view(app)->reader.error.text
                                          : "";
}

void bar_paint_status(App *app, Row *row) {
    Buffer left = {0};
    Buffer right = {0};
    describe_state(app, &left, &right);
    Style plain = style_of(BG_BAR, FG_TEXT);
    row_pad(row, 1, plain);
    row_add_text(row, slice_trim(buffer_slice(&left)), plain);
    row_pad(row, row->width + 2, plain);
    row_add_fitted(row, slice_of(lasting_problem(app)), sub_size(row->limit, row->width + 1), false,
                   style_of(BG_BAR, FG_WARNING));
    size_t width = glyph_width(buffer_slice(&right)) + 1;
    if (row->width + width <= row->limit) {
        row_pad(row, row->limit - width, plain);
        row_add_text(row, buffer_slice(&right), style_of(BG_BAR, FG_DIM));
    }
    row_pad(row, row->limit, plain);
    buffer_free(&left);
    buffer_free(&right);
}
