#include "term/ansi.h"

#include <stdio.h>

enum { FOREGROUND = 30, BACKGROUND = 40, LONGEST_SEQUENCE = 80 };

static ColourCode code_of(Colour colour, unsigned base) {
    ColourCode code;
    unsigned value = colour & COLOUR_VALUE;
    int len;
    if (colour & COLOUR_RGB)
        len = snprintf(code.text, sizeof code.text, "%u;2;%u;%u;%u;", base + 8, value >> 16,
                       value >> 8 & 0xFF, value & 0xFF);
    else if (value >= 16)
        len = snprintf(code.text, sizeof code.text, "%u;5;%u;", base + 8, value);
    else
        len = snprintf(code.text, sizeof code.text, "%u;",
                       !colour     ? base + 9
                       : value < 8 ? base + value
                                   : base + 52 + value);
    code.len = (uint8_t)len;
    return code;
}

static CodedLook encode(const Theme *theme, Style style) {
    Look look = theme_look(theme, style);
    return (CodedLook){look, code_of(look.fg, FOREGROUND), code_of(look.bg, BACKGROUND)};
}

void pen_init(Pen *pen, const Theme *theme) {
    *pen = (Pen){.theme = theme};
}

static char *put_code(char *at, const ColourCode *code) {
    memcpy(at, code->text, sizeof code->text);
    return at + code->len;
}

static void change_to(Pen *pen, const CodedLook *coded, Buffer *out) {
    Look look = coded->look;
    Look *now = &pen->now;
    if ((look.fg == now->fg && look.bg == now->bg && look.attrs == now->attrs) ||
        !buffer_reserve(out, LONGEST_SEQUENCE))
        return;
    char *at = out->ptr + out->len;
    *at++ = '\033';
    *at++ = '[';
    if ((now->attrs & ~look.attrs) || !(look.fg | look.bg | look.attrs)) {
        *at++ = '0';
        *at++ = ';';
        *now = (Look){0};
    }
    for (unsigned bit = 0, added = look.attrs & ~now->attrs; added >> bit; bit++)
        if (added >> bit & 1) {
            *at++ = "12347"[bit];
            *at++ = ';';
        }
    if (look.fg != now->fg)
        at = put_code(at, &coded->fg);
    if (look.bg != now->bg)
        at = put_code(at, &coded->bg);
    at[-1] = 'm';
    out->len = (size_t)(at - out->ptr);
    *now = look;
}

void pen_set(Pen *pen, Style style, Buffer *out) {
    if (pen->theme->is_plain)
        return;
    if (style.fg || style.bg || style.attrs) {
        CodedLook own = encode(pen->theme, style);
        change_to(pen, &own, out);
        return;
    }
    CodedLook *role = &pen->roles[style.bg_role][style.fg_role];
    if (role->fg.len == 0)
        *role = encode(pen->theme, style);
    change_to(pen, role, out);
}

void pen_reset(Pen *pen, Buffer *out) {
    change_to(pen, &(const CodedLook){.look = {0}}, out);
}

/* Erasing fills the rest of the row with the current background. That is done before the tabs, and
 * undone after them, so that no column need be known and every byte of the text is kept. */
void pen_add_text(const Pen *pen, Slice text, Buffer *out) {
    for (size_t tab; pen->now.bg && (tab = slice_find_byte(text, '\t')) != NONE;) {
        size_t end = tab + slice_span(slice_from(text, tab), "\t");
        ColourCode bg = code_of(pen->now.bg, BACKGROUND);
        buffer_add(out, slice_head(text, tab));
        buffer_printf(out, "\033[K%.*s\033[49m\033[K\033[%.*sm",
                      SLICE_ARGS(slice_range(text, tab, end)), bg.len - 1, bg.text);
        text = slice_from(text, end);
    }
    buffer_add(out, text);
}

void pen_add_row(Pen *pen, const Row *row, Buffer *out) {
    size_t visible = out->len;
    for (size_t i = 0; i < row->pieces.len; i++) {
        pen_set(pen, row->pieces.at[i].style, out);
        buffer_add(out, row_piece_text(row, i));
        if (pen->now.bg || (pen->now.attrs & ATTR_REVERSE))
            visible = out->len;
    }
    while (out->len > visible && out->ptr[out->len - 1] == ' ')
        out->len--;
    pen_reset(pen, out);
    buffer_add_byte(out, '\n');
}
