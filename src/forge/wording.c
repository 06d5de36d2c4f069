#include "forge/wording.h"

static void start_paragraph(Buffer *body) {
    buffer_add_text(body, body->len ? "\n\n" : "");
}

/* The fence is longer than any in the code. */
static void add_block(const char *kind, Slice code, Buffer *body) {
    size_t fence = 3;
    for (size_t i = 0, run = 0; i < code.len; i++) {
        run = code.ptr[i] == '`' ? run + 1 : 0;
        fence = max_size(fence, run + 1);
    }
    start_paragraph(body);
    buffer_add_repeat(body, '`', fence);
    buffer_printf(body, "%s\n", kind);
    buffer_add(body, code);
    buffer_add_text(body, code.len == 0 || slice_ends(code, "\n") ? "" : "\n");
    buffer_add_repeat(body, '`', fence);
}

void wording_add_text(Slice text, Buffer *body) {
    if (slice_trim(text).len == 0)
        return;
    start_paragraph(body);
    while (slice_chop(&text, "\n"))
        continue;
    buffer_add(body, text);
}

void wording_add_note(const Forge *forge, const Note *note, Wording wording, Buffer *body) {
    if (wording.place) {
        start_paragraph(body);
        buffer_printf(body, "On `%s`:", wording.place);
    }
    if (wording.quotes && note->quote.len > 0)
        add_block("", buffer_slice(&note->quote), body);
    wording_add_text(buffer_slice(&note->text), body);
    if (!note->suggests)
        return;
    Buffer kind = {0};
    if (wording.lines == 0)
        wording_add_text(SLICE("Suggested instead:"), body);
    else if (forge->counts_suggested_lines)
        buffer_printf(&kind, "suggestion:-%zu+0", wording.lines - 1);
    else
        buffer_add_text(&kind, "suggestion");
    add_block(buffer_text(&kind), buffer_slice(&note->suggestion), body);
    body->failed |= kind.failed;
    buffer_free(&kind);
}

void wording_add_answered(const Note *note, Buffer *body) {
    Slice text = slice_trim(buffer_slice(&note->text));
    Slice line = slice_cut(&text, '\n');
    start_paragraph(body);
    buffer_printf(body, "> %s: %.*s%s", note->author, SLICE_ARGS(line), text.len ? " ..." : "");
}
