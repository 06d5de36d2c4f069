#include "base/json.h"

#include "base/glyph.h"
#include "base/utf8.h"

static bool needs_escape(int32_t point) {
    return glyph_can_drive_terminal(point, 0) || point == 0x2028 || point == 0x2029;
}

static void add_point(Buffer *out, int32_t point) {
    if (point == '"' || point == '\\')
        buffer_add(out, point == '"' ? SLICE("\\\"") : SLICE("\\\\"));
    else if (point == '\n' || point == '\t')
        buffer_add(out, point == '\n' ? SLICE("\\n") : SLICE("\\t"));
    else if (point == UTF8_INVALID)
        utf8_add(out, 0xFFFD);
    else if (needs_escape(point))
        buffer_printf(out, "\\u%04x", (unsigned)point);
    else
        utf8_add(out, point);
}

static bool is_plain(char c) {
    return is_printable_ascii(c) && c != '"' && c != '\\';
}

void json_add_string(Buffer *out, Slice text) {
    buffer_add_byte(out, '"');
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        while (at < text.len && is_plain(text.ptr[at]))
            at++;
        buffer_add(out, slice_range(text, start, at));
        if (at < text.len) {
            int32_t point;
            at += utf8_decode(text, at, &point);
            add_point(out, point);
        }
    }
    buffer_add_byte(out, '"');
}
