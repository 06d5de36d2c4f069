#include "app/draw.h"

#include "app/bars.h"
#include "panes/finding.h"
#include "panes/help.h"
#include "panes/note_list.h"
#include "panes/searching.h"

enum { MOST_FOOTER_ROWS = 6 };

static Row *start_row(App *app, size_t width) {
    row_start(&app->row, width, app_view(app)->options.ascii);
    return &app->row;
}

static void put_row(App *app, size_t y, size_t x) {
    row_pad(&app->row, app->row.limit, style_of(BG_NONE, FG_TEXT));
    screen_put(app->screen, y, x, &app->row);
}

static void draw_diff(App *app) {
    const Geometry *geometry = &app->geometry;
    Viewport *viewport = app_viewport(app);
    RowPos pos = viewport->top;
    bool more = true;
    for (size_t y = 0; y < geometry->height; y++) {
        Row *row = start_row(app, geometry->columns - geometry->left);
        more = more && viewport_paint(viewport, &pos, row);
        put_row(app, geometry->top + y, geometry->left);
    }
}

static void draw_tree(App *app) {
    const Geometry *geometry = &app->geometry;
    View *view = app_view(app);
    size_t current = app_current_file(app);
    if (current != NONE)
        tree_follow(view, &app->tree_top, current, geometry->height);
    TreePos pos = app->tree_top;
    bool more = current != NONE;
    for (size_t y = 0; y < geometry->height; y++, more = more && tree_step(view, &pos, true)) {
        Row *row = start_row(app, geometry->left - 2);
        bool is_current = more && pos.file == current && pos.part == TREE_FILE;
        BgRole bg_role = !is_current ? BG_NONE : app->tree_has_focus ? BG_SELECTION : BG_CURSOR;
        if (is_current)
            row_add_symbol(row, SYMBOL_CURSOR, style_of(bg_role, FG_ACCENT));
        row_pad(row, 1, style_of(bg_role, FG_TEXT));
        if (more)
            tree_paint(view, pos, bg_role, row);
        row->limit = geometry->left;
        row_pad(row, geometry->left - 1, style_of(bg_role, FG_TEXT));
        row_add_symbol(row, SYMBOL_DIVIDER, style_of(BG_NONE, FG_GUTTER));
        put_row(app, geometry->top + y, 0);
    }
}

static void draw_list(App *app, void (*paint)(App *, size_t, Row *)) {
    for (size_t y = 0; y < app->geometry.height; y++) {
        paint(app, y, start_row(app, app->geometry.columns));
        put_row(app, app->geometry.top + y, 0);
    }
}

static void describe_prompt(App *app, Buffer *out) {
    if (app->mode == MODE_SEARCH)
        searching_describe(app, out);
    else if (app->mode == MODE_FINDER)
        buffer_printf(out, "%zu/%zu", app->finder.matched, app->finder.scanned);
    else if (app->mode == MODE_NOTE)
        buffer_add_text(out, "Enter saves  Ctrl-O editor");
}

typedef struct {
    size_t y, x;
} Caret;

static TextBox *start_footer(App *app) {
    TextBox *box = &app->footer;
    box_start(box, style_of(BG_BAR, FG_TEXT));
    box->bare = box->passage.multiline = true;
    box->passage.tab_width = 1;
    return box;
}

/* Wraps the footer's text over the rows above `end`, keeping byte `at` in view, and returns the
 * first of those rows. */
static size_t draw_footer(App *app, size_t end, size_t at, Slice hint, Caret *caret) {
    const Geometry *geometry = &app->geometry;
    TextBox *box = &app->footer;
    box_fit(box, sub_size(geometry->columns, 2));
    size_t rows =
        box_rows(box, min_size(min_size(MOST_FOOTER_ROWS, end), max_size(geometry->rows / 2, 1)));
    size_t caret_row = box_row_of(box, at);
    size_t first = sub_size(caret_row + 1, rows);
    for (size_t i = 0; i < rows; i++) {
        Row *row = start_row(app, geometry->columns);
        Span span = box_row_span(box, first + i);
        row_pad(row, 1, box->passage.base);
        if (caret && first + i == caret_row) {
            span.start = passage_paint(&box->passage, (Span){span.start, at}, 0, row);
            *caret = (Caret){end - rows + i, min_size(row->width, geometry->columns - 1)};
        }
        passage_paint(&box->passage, span, 0, row);
        if (i + 1 == rows && row->width + hint.len + 2 <= row->limit) {
            row_pad(row, row->limit - hint.len - 1, box->passage.base);
            row_add_text(row, hint, style_of(BG_BAR, FG_DIM));
        }
        row_pad(row, row->limit, box->passage.base);
        put_row(app, end - rows + i, 0);
    }
    return end - rows;
}

static size_t draw_prompt(App *app, Caret *caret) {
    TextBox *box = start_footer(app);
    box_add(box, FG_ACCENT, buffer_slice(&app->prompt.label));
    box_add(box, FG_TEXT, buffer_slice(&app->prompt.text));
    box_add(box, FG_TEXT, SLICE(" "));
    Buffer hint = {0};
    describe_prompt(app, &hint);
    size_t top = draw_footer(app, app->geometry.rows, app->prompt.label.len + app->prompt.cursor,
                             buffer_slice(&hint), caret);
    buffer_free(&hint);
    return top;
}

/* A prompt, with any message above it; or a message; or the status line. */
static Caret draw_bottom(App *app) {
    const Geometry *geometry = &app->geometry;
    Caret caret = {NONE, 0};
    size_t end = app_has_prompt(app) ? draw_prompt(app, &caret) : geometry->rows;
    if (app->message.text[0] && end > 0) {
        box_add(start_footer(app), app->message_is_warning ? FG_WARNING : FG_TEXT,
                slice_of(app->message.text));
        draw_footer(app, end, 0, SLICE(""), NULL);
    } else if (end == geometry->rows && geometry->rows > 1) {
        bar_paint_status(app, start_row(app, geometry->columns));
        put_row(app, geometry->rows - 1, 0);
    }
    return caret;
}

size_t draw_frame(App *app) {
    const Geometry *geometry = &app->geometry;
    Viewport *viewport = app_viewport(app);
    app_layout(app);
    viewport_settle(viewport);
    app_view(app)->wanted_source = NONE;
    size_t scrolled = (size_t)labs(viewport->scrolled);
    bool scrolls = app->mode == MODE_DIFF && scrolled > 0 && scrolled < geometry->height / 2;
    /* ncurses scrolls only whole rows. Beside the tree it is cheapest to let the tree scroll too,
     * and then mend it. */
    if (scrolls && geometry->left > 0) {
        screen_scroll(app->screen, geometry->top, geometry->height, viewport->scrolled);
        draw_diff(app);
        screen_show(app->screen, NONE, 0);
    }
    viewport->scrolled = 0;
    Mode pane = app->mode == MODE_NOTE ? app->reviewing.return_to : app->mode;
    if (pane == MODE_DIFF || pane == MODE_SEARCH) {
        draw_diff(app);
        if (geometry->left > 0)
            draw_tree(app);
    } else {
        draw_list(app, pane == MODE_HELP     ? help_paint
                       : pane == MODE_FINDER ? finder_paint
                                             : note_list_paint);
    }
    if (geometry->top > 0) {
        bar_paint_top(app, start_row(app, geometry->columns));
        put_row(app, 0, 0);
    }
    Caret caret = draw_bottom(app);
    screen_show(app->screen, caret.y, caret.x);
    file_texts_trim(&app_view(app)->texts);
    bool moved = app->drawn_top.item.slot == 0 || pos_compare(viewport->top, app->drawn_top) != 0;
    app->drawn_top = viewport->top;
    return scrolls ? scrolled + (geometry->left ? 5 : 0) : moved ? geometry->height : 1;
}
