#include "diff/quote.h"

#include "base/glyph.h"

static bool needs_escape(char c) {
    return !is_printable_ascii(c) || c == '"' || c == '\\';
}

static void add_escaped(Buffer *out, char c) {
    size_t known = slice_find_byte(SLICE("\a\b\f\n\r\t\v\"\\"), c);
    if (known != NONE)
        buffer_printf(out, "\\%c", "abfnrtv\"\\"[known]);
    else if (needs_escape(c))
        buffer_printf(out, "\\%03o", (unsigned char)c);
    else
        buffer_add_byte(out, c);
}

void quote_add_name(Buffer *out, const char *prefix, const char *path, const char *also_quoted) {
    bool quoted = strpbrk(path, also_quoted) != NULL;
    for (const char *c = path; *c; c++)
        quoted |= needs_escape(*c);
    if (!quoted) {
        buffer_add_text(out, prefix);
        buffer_add_text(out, path);
        return;
    }
    buffer_printf(out, "\"%s", prefix);
    for (const char *c = path; *c; c++)
        add_escaped(out, *c);
    buffer_add_byte(out, '"');
}
