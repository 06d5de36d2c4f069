/* --color-only: the input's own lines, one for one, with our colours. */
#include "ansi.h"
#include "filters.h"
#include "view/own_colours.h"
#include "view/paint.h"

typedef struct {
    Pen pen;
    Row row;
    size_t file;
    Stylings styles;
} Colourer;

static void paint_whole(Passage passage, Row *row) {
    passage.verbatim = true;
    passage_paint(&passage, (Span){0, passage.text.len}, 0, row);
}

static void paint_coloured(Colourer *colourer, Slice raw, Slice text, Ink plain_ink) {
    own_colours_read(raw, &colourer->styles);
    paint_whole((Passage){.text = text,
                          .base = style_of(TINT_NONE, colourer->styles.len ? INK_TEXT : plain_ink),
                          .styled = colourer->styles.at,
                          .styled_count = colourer->styles.len},
                &colourer->row);
}

/* Returns the tint that a changed CR needs painted after the text, or TINT_NONE. */
static Tint paint_code(Colourer *colourer, View *view, const Item *item) {
    filter_enter_file(view, item, &colourer->file);
    Sheet *sheet = paint_prepare(view, item);
    const Cell *cell = sheet_content(sheet, SIDE_NEW);
    if (!cell)
        return TINT_NONE;
    Passage passage = cell->passage;
    paint_margin(sheet, &colourer->row);
    row_add_plain(&colourer->row, cell->sign,
                  style_of(passage.base.tint, item_is_change(item) ? cell->sign_ink : INK_TEXT));
    bool changed_cr = slice_chop(&passage.text, "\r") && cell->marks.len > 0 &&
                      vec_last(&cell->marks)->end > passage.text.len;
    passage.shown_tail = passage.shown_indent = 0;
    paint_whole(passage, &colourer->row);
    return changed_cr ? passage.mark_tint : TINT_NONE;
}

static void paint_other(Colourer *colourer, View *view, size_t index) {
    const Line *line = reader_line(&view->reader, index);
    size_t file = outline_file_at(view->outline, index);
    bool in_header = file != NONE && index < view_file(view, file)->body;
    Buffer whole = {0};
    line_add_whole_text(line, &whole);
    Slice raw = slice_from(line->raw, line->is.margin_len - line_margin(line).len);
    paint_coloured(colourer, line->is.kind == TW_META ? line_coloured_part(line) : raw,
                   buffer_slice(&whole),
                   line->is.kind == TW_HUNK ? INK_HUNK
                   : in_header              ? INK_TITLE
                                            : INK_TEXT);
    buffer_free(&whole);
}

static void colour_lines(Stream *stream, size_t end) {
    Colourer *colourer = stream->context;
    View *view = stream->view;
    for (; stream->done < min_size(end, view->document->line_count) && stream_flush_if_full(stream);
         stream->done++) {
        Row *row = &colourer->row;
        Item item;
        Tint after = TINT_NONE;
        row_start(row, SIZE_MAX / 2, view->options.ascii);
        if (kind_is_code(reader_line(&view->reader, stream->done)->is.kind) &&
            item_from(view, (Key){stream->done, SLOT_OWN}, &item))
            after = paint_code(colourer, view, &item);
        else
            paint_other(colourer, view, stream->done);
        for (size_t i = 0; i < row->pieces.len; i++) {
            pen_set(&colourer->pen, row->pieces.at[i].style, &stream->out);
            buffer_add(&stream->out, row_piece_text(row, i));
        }
        if (after != TINT_NONE && colourer->pen.theme->depth != DEPTH_NONE) {
            pen_set(&colourer->pen, style_of(after, INK_TEXT), &stream->out);
            buffer_add_text(&stream->out, "\033[K");
        }
        pen_reset(&colourer->pen, &stream->out);
        const Line *line = reader_line(&view->reader, stream->done);
        bool has_cr = slice_ends(line->raw, "\r") || slice_ends(line->text, "\r");
        buffer_add_text(&stream->out, has_cr ? "\r\n" : "\n");
    }
}

int filter_color_only(Feed *feed, View *view, const Theme *theme) {
    Colourer colourer = {.file = NONE};
    pen_init(&colourer.pen, theme);
    view->options.layout = LAYOUT_UNIFIED;
    view_set_width(view, SIZE_MAX / 2, 0);
    int status = stream_run(feed, view, colour_lines, &colourer);
    row_free(&colourer.row);
    vec_free(&colourer.styles);
    return status;
}
