/* --print and --color-only: the two filters that colour. */
#include "ansi.h"
#include "filters.h"
#include "view/own_colours.h"
#include "view/paint.h"

/* Each of these costs a run of git. Past them, a long log's colours are guessed from its hunks. */
enum { MOST_SOURCES = 50 };

typedef struct {
    Pen pen;
    Row row;
    size_t file, sources;
    size_t lines_seen; /* when rows were last written */
    Stylings styles;
} Printer;

static void enter_file(Printer *printer, View *view, const Item *item) {
    if (item->file == printer->file || item->kind != ITEM_CODE)
        return;
    printer->file = item->file;
    /* A hunk at the top of its file, with none after it, has nothing to guess. */
    const File *file = view_file(view, item->file);
    bool could_misguess = reader_line(&view->reader, file->body)->new_next > 1 ||
                          reader_line(&view->reader, file->body)->hunks !=
                              reader_line(&view->reader, file->end - 1)->hunks;
    view->wanted_source = NONE;
    paint_prepare(view, item);
    if (view->wanted_source == item->file && could_misguess && printer->sources++ < MOST_SOURCES) {
        sources_trim(&view->sources);
        view_fetch_source(view, item->file);
        view->epoch++;
    }
}

static void print_rows(Stream *stream, size_t end) {
    Printer *printer = stream->context;
    View *view = stream->view;
    /* The line that it belongs to was written during a pause in the input. */
    if (reader_line(&view->reader, stream->done)->is.kind == TW_NO_NEWLINE &&
        stream->done == printer->lines_seen)
        buffer_add_text(&stream->out, "\\ No newline at end of file\n");
    Item item;
    for (bool more = item_from(view, (Key){stream->done, 0}, &item); more && item.key.line < end;
         more = item_after(view, item.key, &item)) {
        enter_file(printer, view, &item);
        row_start(&printer->row, view->width, view->options.ascii);
        for (size_t index = 0; paint_item(view, &item, index, (Emphasis){0}, &printer->row);
             index++) {
            pen_add_row(&printer->pen, &printer->row, &stream->out);
            row_start(&printer->row, view->width, view->options.ascii);
            if (!stream_flush_if_full(stream))
                return;
        }
    }
    stream->done = end;
    printer->lines_seen = view->document->line_count;
}

static void paint_whole(Passage passage, Row *row) {
    passage.verbatim = true;
    passage_paint(&passage, (Span){0, passage.text.len}, 0, row);
}

static void paint_coloured(Printer *printer, Slice raw, Slice text, Ink plain_ink) {
    own_colours_read(raw, &printer->styles);
    paint_whole((Passage){.text = text,
                          .base = style_of(TINT_NONE, printer->styles.len ? INK_TEXT : plain_ink),
                          .styled = printer->styles.at,
                          .styled_count = printer->styles.len},
                &printer->row);
}

/* Returns the tint that a changed CR needs painted after the text, or TINT_NONE. */
static Tint paint_code(Printer *printer, View *view, const Item *item) {
    enter_file(printer, view, item);
    Sheet *sheet = paint_prepare(view, item);
    const Cell *cell = sheet_content(sheet, SIDE_NEW);
    if (!cell)
        return TINT_NONE;
    Passage passage = cell->passage;
    paint_margin(sheet, &printer->row);
    row_add_plain(&printer->row, cell->sign,
                  style_of(passage.base.tint, item_is_change(item) ? cell->sign_ink : INK_TEXT));
    bool changed_cr = slice_chop(&passage.text, "\r") && cell->marks.len > 0 &&
                      vec_last(&cell->marks)->end > passage.text.len;
    passage.shown_tail = passage.shown_indent = 0;
    paint_whole(passage, &printer->row);
    return changed_cr ? passage.mark_tint : TINT_NONE;
}

static void paint_other(Printer *printer, View *view, size_t index) {
    const Line *line = reader_line(&view->reader, index);
    size_t file = outline_file_at(view->outline, index);
    bool in_header = file != NONE && index < view_file(view, file)->body;
    Buffer whole = {0};
    line_add_whole_text(line, &whole);
    Slice raw = slice_from(line->raw, line->is.margin_len - line_margin(line).len);
    paint_coloured(printer, line->own_colours || line->is.kind != TW_META ? raw : SLICE(""),
                   buffer_slice(&whole),
                   line->is.kind == TW_HUNK ? INK_HUNK
                   : in_header              ? INK_TITLE
                                            : INK_TEXT);
    buffer_free(&whole);
}

static void colour_lines(Stream *stream, size_t end) {
    Printer *printer = stream->context;
    View *view = stream->view;
    for (; stream->done < min_size(end, view->document->line_count) && stream_flush_if_full(stream);
         stream->done++) {
        Row *row = &printer->row;
        Item item;
        Tint after = TINT_NONE;
        row_start(row, SIZE_MAX / 2, view->options.ascii);
        if (kind_is_code(reader_line(&view->reader, stream->done)->is.kind) &&
            item_from(view, (Key){stream->done, SLOT_OWN}, &item))
            after = paint_code(printer, view, &item);
        else
            paint_other(printer, view, stream->done);
        for (size_t i = 0; i < row->pieces.len; i++) {
            pen_set(&printer->pen, row->pieces.at[i].style, &stream->out);
            buffer_add(&stream->out, row_piece_text(row, i));
        }
        if (after != TINT_NONE && printer->pen.theme->depth != DEPTH_NONE) {
            pen_set(&printer->pen, style_of(after, INK_TEXT), &stream->out);
            buffer_add_text(&stream->out, "\033[K");
        }
        pen_reset(&printer->pen, &stream->out);
        const Line *line = reader_line(&view->reader, stream->done);
        bool has_cr = slice_ends(line->raw, "\r") || slice_ends(line->text, "\r");
        buffer_add_text(&stream->out, has_cr ? "\r\n" : "\n");
    }
}

static int run(Feed *feed, View *view, const Theme *theme, Filter *filter) {
    Printer printer = {.file = NONE};
    pen_init(&printer.pen, theme);
    int status = stream_run(feed, view, filter, &printer);
    row_free(&printer.row);
    vec_free(&printer.styles);
    return status;
}

int filter_print(Feed *feed, View *view, const Theme *theme) {
    return run(feed, view, theme, print_rows);
}

int filter_color_only(Feed *feed, View *view, const Theme *theme) {
    view->options.layout = LAYOUT_UNIFIED;
    view_set_width(view, SIZE_MAX / 2, 0);
    return run(feed, view, theme, colour_lines);
}
