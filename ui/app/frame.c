#include "app/frame.h"

#include "app/state.h"
#include "base/glyph.h"

enum {
    MOST_FOOTER_ROWS = 6,
    /* A job that is done sooner than this never shows that it was awaited. */
    DESCRIBE_AFTER_MS = 90,
};

static size_t draw_content(App *app) {
    Pane *pane = app->top;
    while (!pane->type->paint && !pane->type->paint_row)
        pane = pane->below;
    if (pane->type->paint)
        return pane->type->paint(pane);
    for (size_t y = 0; y < app->geometry.height; y++) {
        pane->type->paint_row(pane, y, app_start_row(app, app->geometry.columns));
        app_put_row(app, y, 0);
    }
    return 1;
}

static void draw_title(App *app) {
    const Pane *pane = app->top;
    while (!pane->type->title)
        pane = pane->below;
    pane->type->title(pane, app_start_row(app, app->geometry.columns));
    screen_put(app->screen, 0, 0, &app->row);
}

static void describe_state(const App *app, Buffer *left, Buffer *right) {
    const Job *awaited = app->jobs.awaited;
    if (awaited && awaited->type->describe && now_ms() - awaited->started >= DESCRIBE_AFTER_MS) {
        awaited->type->describe(awaited, left);
        buffer_add_text(right, awaited->must_finish ? "" : "Ctrl-C stops");
    } else if (app->top->type->status) {
        app->top->type->status(app->top, left, right);
    }
    if (app->count > 0) {
        buffer_clear(right);
        buffer_add_number(right, app->count);
    }
}

static Slice lasting_problem(const App *app) {
    const Pane *pane = app->top;
    while (pane && !pane->type->problem)
        pane = pane->below;
    return slice_of(pane ? pane->type->problem(pane) : NULL);
}

/* A cause comes after the path that it is about, so the end of a problem is what is kept. Hints
 * that have no room go, from the first on. */
static void draw_status(App *app) {
    Buffer left = {0};
    Buffer right = {0};
    describe_state(app, &left, &right);
    Row *row = app_start_row(app, app->geometry.columns);
    Style plain = style_of(BG_BAR, FG_TEXT);
    row_pad(row, 1, plain);
    row_add_text(row, slice_trim(buffer_slice(&left)), plain);
    row_pad(row, row->width + 2, plain);
    Slice problem = left.failed || right.failed ? SLICE("out of memory") : lasting_problem(app);
    row_add_fitted(row, problem, sub_size(row->limit, row->width + 1), true,
                   style_of(BG_BAR, FG_WARNING));
    Slice hints = buffer_slice(&right);
    for (size_t gap; row->width + glyph_width(hints) >= row->limit &&
                     (gap = slice_find(hints, SLICE("  "))) != NONE;)
        hints = slice_from(hints, gap + 2);
    size_t width = glyph_width(hints) + 1;
    if (row->width + width <= row->limit) {
        row_pad(row, row->limit - width, plain);
        row_add_text(row, hints, style_of(BG_BAR, FG_DIM));
    }
    row_pad(row, row->limit, plain);
    screen_put(app->screen, app->geometry.rows - 1, 0, row);
    buffer_free(&left);
    buffer_free(&right);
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

static size_t most_footer_rows(const App *app, size_t end) {
    return min_size(min_size(MOST_FOOTER_ROWS, end), max_size(app->geometry.rows / 2, 1));
}

/* Wraps the footer's text over the rows above `end`, keeping byte `at` in view, and returns the
 * first of those rows. */
static size_t draw_footer(App *app, size_t end, size_t at, Slice hint, Caret *caret) {
    size_t columns = app->geometry.columns;
    TextBox *box = &app->footer;
    box_fit(box, sub_size(columns, 2));
    size_t rows = box_rows(box, most_footer_rows(app, end));
    size_t caret_row = box_row_of(box, at);
    size_t first = sub_size(caret_row + 1, rows);
    for (size_t i = 0; i < rows; i++) {
        Row *row = app_start_row(app, columns);
        Span span = box_row_span(box, first + i);
        row_pad(row, 1, box->passage.base);
        if (caret && first + i == caret_row) {
            span.start = passage_paint(&box->passage, (Span){span.start, at}, 0, row);
            *caret = (Caret){end - rows + i, min_size(row->width, columns - 1)};
        }
        passage_paint(&box->passage, span, 0, row);
        if (i + 1 == rows && row->width + hint.len + 2 <= row->limit) {
            row_pad(row, row->limit - hint.len - 1, box->passage.base);
            row_add_text(row, hint, style_of(BG_BAR, FG_DIM));
        }
        row_pad(row, row->limit, box->passage.base);
        screen_put(app->screen, end - rows + i, 0, row);
    }
    return end - rows;
}

static size_t draw_prompt(App *app, const Prompt *prompt, Caret *caret) {
    TextBox *box = start_footer(app);
    box_add(box, FG_ACCENT, buffer_slice(&prompt->label));
    box_add(box, FG_TEXT, buffer_slice(&prompt->text));
    box_add(box, FG_TEXT, SLICE(" "));
    if ((box->text.failed || prompt->label.failed) && !app->message.text[0])
        app_warn(app, "out of memory");
    Buffer unused = {0};
    Buffer hint = {0};
    describe_state(app, &unused, &hint);
    size_t top = draw_footer(app, app->geometry.rows, prompt->label.len + prompt->cursor,
                             buffer_slice(&hint), caret);
    buffer_free(&unused);
    buffer_free(&hint);
    return top;
}

/* A prompt, with any message above it; or a message; or the status line. */
static Caret draw_bottom(App *app) {
    size_t rows = app->geometry.rows;
    Caret caret = {NONE, 0};
    size_t end = app->top->prompt ? draw_prompt(app, app->top->prompt, &caret) : rows;
    Slice message = slice_of(app->message.text);
    if (message.len > 0 && end > 0) {
        box_add(start_footer(app), app->message_is_warning ? FG_WARNING : FG_TEXT, message);
        draw_footer(app, end, most_footer_rows(app, end) > 1 ? message.len - 1 : 0, SLICE(""),
                    NULL);
    } else if (end == rows && rows > 1) {
        draw_status(app);
    }
    return caret;
}

size_t frame_draw(App *app) {
    app_fit(app);
    size_t rows = draw_content(app);
    if (app->geometry.top > 0)
        draw_title(app);
    Caret caret = draw_bottom(app);
    screen_show(app->screen, caret.y, caret.x);
    return rows;
}
