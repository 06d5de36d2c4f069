#include "view/layout/row.h"

#include "base/glyph.h"

void row_start(Row *row, size_t limit, bool ascii) {
    buffer_clear(&row->text);
    row->pieces.len = row->width = 0;
    row->limit = limit;
    row->ascii = ascii;
}

void row_free(Row *row) {
    buffer_free(&row->text);
    vec_free(&row->pieces);
}

static bool same_behind(Style a, Style b) {
    return a.bg_role == b.bg_role && a.bg == b.bg && a.attrs == b.attrs &&
           !(a.attrs & (ATTR_UNDERLINE | ATTR_REVERSE));
}

/* Spaces show no foreground, so they join a neighbour: fewer pieces mean fewer bytes to send. */
static void close_piece(Row *row, Style style, bool blank) {
    Piece *last = row->pieces.len ? vec_last(&row->pieces) : NULL;
    uint32_t end = (uint32_t)row->text.len;
    if (row->pieces.len > 0 &&
        (style_equal(last->style, style) ||
         ((blank || row->last_is_blank) && same_behind(last->style, style)))) {
        *last = (Piece){end, blank ? last->style : style};
        row->last_is_blank &= blank;
    } else if (vec_push(&row->pieces, ((Piece){end, style}))) {
        row->last_is_blank = blank;
    } else {
        row->text.failed = true;
    }
}

void row_add_plain(Row *row, Slice text, Style style) {
    text = slice_head(text, sub_size(row->limit, row->width));
    if (text.len == 0)
        return;
    size_t spaces = 0;
    while (spaces < text.len && text.ptr[spaces] == ' ')
        spaces++;
    buffer_add(&row->text, text);
    row->width += text.len;
    close_piece(row, style, spaces == text.len);
}

void row_pad(Row *row, size_t column, Style style) {
    size_t count = sub_size(min_size(column, row->limit), row->width);
    if (count == 0)
        return;
    buffer_add_repeat(&row->text, ' ', count);
    row->width += count;
    close_piece(row, style, true);
}

void row_repeat(Row *row, RowMark from, RowMark to) {
    if (!buffer_reserve(&row->text, to.bytes - from.bytes))
        return;
    for (size_t i = from.piece, at = from.bytes; at < to.bytes && i < row->pieces.len; i++) {
        Piece piece = row->pieces.at[i];
        Slice text = slice_range(buffer_slice(&row->text), at, min_size(piece.end, to.bytes));
        at += text.len;
        buffer_add(&row->text, text);
        if (text.len > 0)
            close_piece(row, piece.style, false);
    }
    row->width += to.width - from.width;
}

void row_add_measured(Row *row, Slice text, size_t width, Style style) {
    if (row->width + width > row->limit) {
        row_pad(row, row->limit, style);
        return;
    }
    buffer_add(&row->text, text);
    row->width += width;
    close_piece(row, style, false);
}

void row_add_text(Row *row, Slice text, Style style) {
    while (text.len > 0 && row->width < row->limit) {
        size_t len = glyph_plain_span(text);
        row_add_plain(row, slice_head(text, len), style);
        if (len == 0) {
            Glyph glyph;
            glyph_read(text, 0, false, &glyph);
            row_add_measured(row, (Slice){glyph.shown, glyph.shown_len}, glyph.width, style);
            len = glyph.len;
        }
        text = slice_from(text, len);
    }
}

void row_add_fitted(Row *row, Slice text, size_t width, bool keep_end, Style style) {
    size_t whole = glyph_width(text);
    if (whole <= width) {
        row_add_text(row, text, style);
        return;
    }
    if (width == 0)
        return;
    size_t cut = 0;
    Glyph glyph;
    for (size_t passed = 0; cut < text.len; cut += glyph.len, passed += glyph.width) {
        glyph_read(text, cut, false, &glyph);
        if (keep_end ? whole - passed < width : passed + glyph.width >= width)
            break;
    }
    row_add_text(row, keep_end ? SLICE("") : slice_head(text, cut), style);
    row_add_symbol(row, SYMBOL_ELLIPSIS, style);
    row_add_text(row, keep_end ? slice_from(text, cut) : SLICE(""), style);
}

void row_add_symbol(Row *row, Symbol symbol, Style style) {
    Slice text = symbol_text(symbol, row->ascii);
    row_add_measured(row, text, row->ascii ? text.len : 1, style);
}

size_t digit_count(size_t number) {
    size_t digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

void row_add_number(Row *row, size_t number, size_t width, Style style) {
    char digits[24];
    size_t start = sizeof digits;
    for (; number > 0; number /= 10)
        digits[--start] = (char)('0' + number % 10);
    while (start > 0 && sizeof digits - start < width)
        digits[--start] = ' ';
    row_add_plain(row, (Slice){digits + start, sizeof digits - start}, style);
}

size_t counts_width(size_t added, size_t deleted) {
    return (added ? 1 + digit_count(added) : 0) + (added && deleted) +
           (deleted ? 1 + digit_count(deleted) : 0);
}

void row_add_counts(Row *row, size_t added, size_t deleted, BgRole bg_role) {
    if (added) {
        row_add_plain(row, SLICE("+"), style_of(bg_role, FG_ADD));
        row_add_number(row, added, 0, style_of(bg_role, FG_ADD));
        row_pad(row, row->width + (deleted > 0), style_of(bg_role, FG_ADD));
    }
    if (deleted) {
        row_add_symbol(row, SYMBOL_MINUS, style_of(bg_role, FG_DEL));
        row_add_number(row, deleted, 0, style_of(bg_role, FG_DEL));
    }
}
