/* --color-only: the input's own lines, one for one, with our colours. */
#include "filter/filters.h"
#include "filter/stream.h"
#include "term/ansi.h"
#include "view/layout/own_colours.h"
#include "view/layout/paint.h"

typedef struct {
    Pen pen;
    Row row;
    Supplier *supplier;
    Supplied supplied;
    Stylings styles;
} Colourer;

static void paint_whole(Passage passage, Row *row) {
    passage.verbatim = true;
    passage_paint(&passage, (Span){0, passage.text.len}, 0, row);
}

static void paint_coloured(Colourer *colourer, Slice raw, Slice text, FgRole plain_role) {
    own_colours_read(raw, &colourer->styles);
    paint_whole((Passage){.text = text,
                          .base = style_of(BG_NONE, colourer->styles.len ? FG_TEXT : plain_role),
                          .styled = colourer->styles.at,
                          .styled_count = colourer->styles.len},
                &colourer->row);
}

/* Returns the background that a changed CR needs painted after the text, or BG_NONE. */
static BgRole paint_code(Colourer *colourer, View *view, const Item *item) {
    supply_item(colourer->supplier, view, item, &colourer->supplied);
    ItemLayout *layout = paint_prepare(view, item);
    const TextBox *box = layout_content(layout, SIDE_NEW);
    if (!box)
        return BG_NONE;
    Passage passage = box->passage;
    paint_margin(layout, &colourer->row);
    row_add_plain(&colourer->row, box->sign,
                  style_of(sign_background(passage.base.bg_role),
                           item_is_change(item) ? box->sign_role : FG_TEXT));
    bool changed_cr = slice_chop(&passage.text, "\r") && box->marks.len > 0 &&
                      vec_last(&box->marks)->end > passage.text.len;
    passage.shown_tail = passage.shown_indent = 0;
    paint_whole(passage, &colourer->row);
    return changed_cr ? passage.mark_role : BG_NONE;
}

static void paint_other(Colourer *colourer, View *view, size_t index) {
    const Line *line = reader_line(view_reader(view), index);
    size_t file = outline_file_at(view_outline(view), index);
    bool in_header = file != NONE && index < view_file(view, file)->body;
    Buffer whole = {0};
    line_add_whole_text(line, &whole);
    Slice raw = slice_from(line->raw, line->is.margin_len - line_margin(line).len);
    paint_coloured(colourer, line->is.kind == TW_META ? line_coloured_part(line) : raw,
                   buffer_slice(&whole),
                   line->is.kind == TW_HUNK ? FG_HUNK
                   : in_header              ? FG_TITLE
                                            : FG_TEXT);
    colourer->row.text.failed |= whole.failed;
    buffer_free(&whole);
}

static void colour_lines(Stream *stream, size_t end) {
    Colourer *colourer = stream->context;
    View *view = stream->view;
    bool ascii = view_options(view).ascii;
    for (; stream->done < min_size(end, view_document(view)->line_count) &&
           stream_flush_if_full(stream);
         stream->done++) {
        Row *row = &colourer->row;
        Item item;
        BgRole after = BG_NONE;
        row_start(row, SIZE_MAX / 2, ascii);
        if (kind_is_code(reader_line(view_reader(view), stream->done)->is.kind) &&
            item_from(view, (ItemId){stream->done, SLOT_OWN}, &item))
            after = paint_code(colourer, view, &item);
        else
            paint_other(colourer, view, stream->done);
        for (size_t i = 0; i < row->pieces.len; i++) {
            pen_set(&colourer->pen, row->pieces.at[i].style, &stream->out);
            pen_add_text(&colourer->pen, row_piece_text(row, i), &stream->out);
        }
        if (after != BG_NONE && colourer->pen.theme->depth != DEPTH_NONE) {
            pen_set(&colourer->pen, style_of(after, FG_TEXT), &stream->out);
            buffer_add_text(&stream->out, "\033[K");
        }
        stream->out.failed |= row->text.failed;
        pen_reset(&colourer->pen, &stream->out);
        const Line *line = reader_line(view_reader(view), stream->done);
        bool has_cr = slice_ends(line->raw, "\r") || slice_ends(line->text, "\r");
        buffer_add_text(&stream->out, has_cr ? "\r\n" : "\n");
    }
}

int filter_color_only(const Filtering *filtering) {
    Colourer colourer = {.supplier = filtering->supplier};
    pen_init(&colourer.pen, filtering->theme);
    document_keep_lines(&filtering->reading->feed.document);
    View *view = filtering->reading->view;
    ViewOptions options = view_options(view);
    options.layout = LAYOUT_UNIFIED;
    view_set_options(view, options);
    view_set_width(view, SIZE_MAX / 2, 0);
    int status = stream_run(filtering->reading, colour_lines, &colourer);
    row_free(&colourer.row);
    vec_free(&colourer.styles);
    return status;
}
