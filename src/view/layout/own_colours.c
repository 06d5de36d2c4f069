#include "view/layout/own_colours.h"

#include "patch/colour.h"

static size_t next_parameter(Slice *parameters) {
    size_t value = 0;
    slice_take_number(parameters, 255, &value);
    *parameters = slice_from(*parameters, slice_span(*parameters, "0123456789") + 1);
    return value;
}

/* "5;N" or "2;R;G;B", also with colons, where an empty colour space may come first. */
static Colour read_extended(Slice *parameters) {
    size_t form = next_parameter(parameters);
    if (form == 5)
        return COLOUR_INDEXED | (Colour)next_parameter(parameters);
    slice_skip(parameters, ":");
    Colour rgb = 0;
    for (int channel = 0; channel < 3; channel++)
        rgb = rgb << 8 | (Colour)next_parameter(parameters);
    return form == 2 ? COLOUR_RGB | rgb : 0;
}

/* Concealing and blinking are left out: text must stay readable. */
static void apply_sgr(Slice parameters, Style *style) {
    static const uint16_t attributes[8] = {0, ATTR_BOLD, ATTR_DIM,    ATTR_ITALIC, ATTR_UNDERLINE,
                                           0, 0,         ATTR_REVERSE};
    do {
        size_t code = next_parameter(&parameters);
        Colour *colour = code / 10 == 3 || code / 10 == 9 ? &style->fg : &style->bg;
        if (code == 0)
            *style = (Style){0};
        else if (code < 8)
            style->attrs |= attributes[code];
        else if (code >= 22 && code < 28)
            style->attrs &= (uint16_t) ~(attributes[code - 20] | (code == 22 ? ATTR_BOLD : 0));
        else if (code == 38 || code == 48)
            *colour = read_extended(&parameters);
        else if (code == 58)
            read_extended(&parameters);
        else if (code >= 30 && code < 50)
            *colour = code % 10 == 9 ? 0 : COLOUR_INDEXED | (Colour)(code % 10);
        else if (code >= 90 && code < 108 && code % 10 < 8)
            *colour = COLOUR_INDEXED | (Colour)(code % 10 + 8);
    } while (parameters.len > 0);
}

static void style_byte(Stylings *out, size_t offset, Style style) {
    Styled *last = out->len ? vec_last(out) : NULL;
    if (last && last->span.end == offset && style_equal(last->style, style))
        last->span.end++;
    else if (!style_equal(style, (Style){0}))
        (void)vec_push(out, ((Styled){{offset, offset + 1}, style}));
}

void own_colours_read(Slice raw, Stylings *out) {
    out->len = 0;
    if (slice_find_byte(raw, ESC) == NONE && slice_find_byte(raw, '\b') == NONE)
        return;
    Style style = {0};
    uint16_t overstrike = 0;
    for (size_t at = 0, kept = 0; at < raw.len;) {
        size_t len = decoration_length(raw, at);
        if (len == 0) {
            Style shown = style;
            shown.attrs |= overstrike;
            style_byte(out, kept++, shown);
            overstrike = 0;
            len = 1;
        } else if (sgr_length(raw, at) > 0) {
            apply_sgr(slice_range(raw, at + 2, at + len - 1), &style);
        } else if (raw.ptr[at] != ESC) {
            overstrike |= raw.ptr[at] == '_' ? ATTR_UNDERLINE : ATTR_BOLD;
        }
        at += len;
    }
}
