#include "view/layout/listing_rows.h"

#include "view/model/state.h"

enum { ID_COLUMNS = 7, DATE_COLUMNS = 10, FEWEST_DIGITS = 3 };

/* The columns of each part of a blame's margin; 0 leaves it out. */
typedef struct {
    size_t author, date, path;
} Columns;

static Columns choose_columns(const View *view, const BlameLine *blame) {
    size_t width = view->width;
    Columns columns = {.author = width >= 110  ? 16
                                 : width >= 50 ? 8
                                               : 0,
                       .date = width >= 70 ? DATE_COLUMNS : 0,
                       .path = width >= 140 && blame->path.len > 0 ? 20 : 0};
    if (blame->author.len == 0)
        columns.author = columns.date = 0;
    return columns;
}

static size_t with_gap(size_t columns) {
    return columns + (columns > 0);
}

static void number_box(TextBox *box, bool is_shown, size_t number, size_t largest) {
    box->bare = false;
    box->number_count = is_shown;
    box->numbers[0] = number;
    box->digits = max_size(digit_count(largest), FEWEST_DIGITS);
}

/* Printing forgets the lines that it has passed. */
static bool continues_commit(const View *view, size_t index, Slice id) {
    BlameLine above;
    return index > 0 && (view->options.folds || view->document->complete) &&
           listing_blame(view, reader_line(view->reader, index - 1), &above) &&
           slice_equal(above.id, id);
}

bool listing_rows_style(const View *view, ItemLayout *layout, TextBox *box) {
    size_t lines = view->document->line_count;
    BlameLine blame;
    if (!listing_blame(view, reader_line(view->reader, box->line), &blame)) {
        if (listing_kind(view) == LISTING_SOURCE)
            number_box(box, !view->options.hides_numbers, box->line + 1, lines);
        else if (view->options.numbers_text && view->outline->files.len == 0)
            number_box(box, true, box->line + 1, lines);
        return false;
    }
    Columns columns = choose_columns(view, &blame);
    layout->blame = blame;
    layout->repeats_commit = continues_commit(view, box->line, blame.id);
    layout->margin_width = min_size(ID_COLUMNS + with_gap(columns.author) + with_gap(columns.date) +
                                        with_gap(columns.path),
                                    view->width / 2);
    box->passage.text = blame.code;
    slice_chop(&box->passage.text, "\r");
    number_box(box, !view->options.hides_numbers, blame.number,
               blame.number + (lines - 1 - box->line));
    return true;
}

void listing_rows_colour(const View *view, ItemLayout *layout, LexState state) {
    TextBox *box = layout_content(layout, SIDE_NEW);
    if (!box || box->styled.len > 0)
        return;
    lexer_run(listing_language(view), state, box->passage.text, &box->tokens);
    box->passage.tokens = box->tokens.at;
    box->passage.token_count = box->tokens.len;
}

/* What matches may be cut off, so the whole field is marked. */
static Style field_style(const View *view, Slice text, FgRole role) {
    Spans matches = {0};
    if (view->query && text.len > 0)
        query_match(view->query, text, 0, &matches);
    bool is_match = matches.len > 0 && matches.at[0].end > matches.at[0].start;
    vec_free(&matches);
    return is_match ? style_of(BG_MATCH, FG_TEXT) : style_of(BG_NONE, role);
}

static void add_field(Row *row, Slice text, size_t columns, bool keep_end, Style style) {
    size_t end = row->width + with_gap(columns);
    if (columns == 0)
        return;
    row_pad(row, row->width + 1, style_of(BG_NONE, FG_TEXT));
    row_add_fitted(row, text, columns, keep_end, style);
    row_pad(row, end, style_of(BG_NONE, FG_TEXT));
}

void listing_rows_paint_margin(const View *view, const ItemLayout *layout, Row *row) {
    const BlameLine *blame = &layout->blame;
    Columns columns = choose_columns(view, blame);
    bool is_faint = layout->repeats_commit;
    FgRole role = is_faint ? FG_GUTTER : FG_DIM;
    size_t start = row->width;
    row_add_plain(row, slice_head(blame->id, ID_COLUMNS),
                  field_style(view, blame->id, is_faint ? FG_GUTTER : FG_COMMIT));
    row_pad(row, start + ID_COLUMNS, style_of(BG_NONE, FG_TEXT));
    bool has_date = blame->date.len > 0;
    add_field(row, blame->author, columns.author + (has_date ? 0 : with_gap(columns.date)), false,
              field_style(view, blame->author, is_faint ? FG_GUTTER : FG_TEXT));
    add_field(row, blame->date, has_date ? columns.date : 0, false,
              field_style(view, blame->date, role));
    add_field(row, blame->path, columns.path, true, field_style(view, blame->path, role));
}
