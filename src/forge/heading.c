#include "forge/heading.h"

#include "base/glyph.h"
#include "forge/ledger.h"

/* The parser finds a patch behind any margin, by its "--- " or "diff -". An escape that changes
 * nothing, before each dash, keeps one in the description from passing for part of the change. */
static void add_as_prose(Slice line, Buffer *out) {
    for (size_t dash; (dash = slice_find_byte(line, '-')) != NONE;
         line = slice_from(line, dash + 1)) {
        glyph_add_safe(out, slice_head(line, dash), "\t");
        buffer_add_text(out, "\033[29m-");
    }
    glyph_add_safe(out, line, "\t");
}

/* The bar is none that a graph or a quote has. */
static void add_lines(Slice text, bool is_ascii, Buffer *out) {
    for (size_t i = 0; text.len > 0; i++) {
        Slice line = slice_cut(&text, '\n');
        slice_chop(&line, "\r");
        buffer_printf(out, " %s %s", is_ascii ? "]" : "▏",
                      i == 0   ? "\033[1m"
                      : i == 1 ? "\033[2m"
                               : "");
        add_as_prose(line, out);
        buffer_add_text(out, "\033[m\n");
    }
    buffer_add_byte(out, '\n');
}

bool heading_add(const Review *review, Snapshot *snapshot, PrefaceStyle style, Buffer *out,
                 Error *error) {
    Session session = {.review = *review, .error = error};
    PullRecord record = ledger_read(&session, snapshot->name.ptr);
    if (record.name) {
        snapshot->against.len = 0;
        buffer_add_text(&snapshot->against, record.target);
        buffer_text(&snapshot->against);
    }
    preface_add(snapshot, style, out);
    if (record.name && style.is_coloured && snapshot->lens != LENS_SINCE)
        add_lines(slice_trim(slice_of(record.heading)), style.is_ascii, out);
    session_free(&session);
    return !session.failed;
}
