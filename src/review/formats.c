#include "review/formats.h"

#include "base/glyph.h"
#include "base/json.h"

static const char *state_name(const Listing *listing) {
    if (listing->note->resolved)
        return "resolved";
    return listing->outdated ? "outdated" : "active";
}

/* Such a note is meant to be about code that is gone, so to a reader it is not out of date. */
static bool is_on_removed_code(const Listing *listing) {
    return listing->outdated && listing->note->side == SIDE_OLD;
}

static void add_json(Buffer *out, const Listing *listing) {
    buffer_printf(out, "{\"id\":%lld,\"path\":", (long long)listing->note->id);
    json_add_string(out, slice_of(listing->path));
    buffer_printf(out, ",\"line\":%zu,\"col\":%zu,\"end_line\":%zu,\"end_col\":%zu", listing->line,
                  listing->column, listing->end_line, listing->end_column);
    buffer_printf(out, ",\"state\":\"%s\",\"quote\":", state_name(listing));
    json_add_string(out, buffer_slice(&listing->note->quote));
    buffer_add_text(out, ",\"text\":");
    json_add_string(out, buffer_slice(&listing->note->text));
    buffer_add_text(out, "}\n");
}

/* An editor opens a path from where it was started, not from the top of the work tree. */
static void add_path_from(Buffer *out, Slice folder, Slice path) {
    for (bool shared = true; folder.len && !slice_starts(path, "/");) {
        Slice rest = path;
        shared &= slice_equal(slice_cut(&folder, '/'), slice_cut(&rest, '/')) && rest.len;
        if (shared)
            path = rest;
        else
            buffer_add_text(out, "../");
    }
    glyph_add_safe(out, path, "");
}

static void add_quickfix(Buffer *out, const Listing *listing, const char *folder) {
    add_path_from(out, slice_of(folder), slice_of(listing->path));
    buffer_printf(out, ":%zu:%zu:", listing->line, listing->column);
    if (listing->note->resolved || listing->outdated)
        buffer_printf(out, " [%s]",
                      is_on_removed_code(listing) && !listing->note->resolved
                          ? "removed code"
                          : state_name(listing));
    for (Slice rest = buffer_slice(&listing->note->text); rest.len;) {
        Slice line = slice_trim(slice_cut(&rest, '\n'));
        if (line.len)
            buffer_add_byte(out, ' ');
        glyph_add_safe(out, line, "\t");
    }
    buffer_add_byte(out, '\n');
}

/* Makes `text` safe, and gives a number of backticks that nothing in it can close. */
static size_t prepare_code(Buffer *safe, Slice text, const char *keep) {
    buffer_clear(safe);
    glyph_add_safe(safe, text, keep);
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < safe->len; i++) {
        run = safe->ptr[i] == '`' ? run + 1 : 0;
        longest = max_size(longest, run);
    }
    return longest + 1;
}

static void add_heading(Buffer *out, const Listing *listing, Buffer *safe) {
    size_t ticks = prepare_code(safe, slice_of(listing->path), "");
    const char *padding = ticks > 1 ? " " : "";
    buffer_add_text(out, "### ");
    buffer_add_repeat(out, '`', ticks);
    buffer_printf(out, "%s%s:%zu", padding, buffer_text(safe), listing->line);
    if (listing->end_line != listing->line)
        buffer_printf(out, "-%zu", listing->end_line);
    else if (!listing->note->whole && !listing->outdated)
        buffer_printf(out, ":%zu-%zu", listing->column, listing->end_column);
    buffer_add_text(out, padding);
    buffer_add_repeat(out, '`', ticks);
    buffer_printf(out, " (note %lld%s%s)", (long long)listing->note->id,
                  is_on_removed_code(listing) ? ", removed code"
                  : listing->outdated         ? ", outdated"
                                              : "",
                  listing->note->resolved ? ", resolved" : "");
    out->failed |= safe->failed;
    if (listing->surrounding.len > 0) {
        ticks = prepare_code(safe, buffer_slice(&listing->note->quote), "");
        padding = ticks > 1 ? " " : "";
        buffer_add_text(out, " on ");
        buffer_add_repeat(out, '`', ticks);
        buffer_printf(out, "%s%s%s", padding, buffer_text(safe), padding);
        buffer_add_repeat(out, '`', ticks);
    }
    buffer_add_text(out, "\n\n");
    out->failed |= safe->failed;
}

/* The file's extension, by which most renderers colour a fence, or nothing. */
static Slice language_hint(const char *path) {
    const char *dot = strrchr(path, '.');
    Slice hint = slice_of(dot ? dot + 1 : "");
    return slice_span(hint, "abcdefghijklmnopqrstuvwxyz0123456789") == hint.len ? hint : (Slice){0};
}

static void add_markdown(Buffer *out, const Listing *listing) {
    enum { SHORTEST_FENCE = 3 };
    Buffer safe = {0};
    add_heading(out, listing, &safe);
    Slice code =
        listing->surrounding.len ? listing->surrounding : buffer_slice(&listing->note->quote);
    size_t ticks = prepare_code(&safe, code, "\n\t");
    ticks = max_size(ticks, SHORTEST_FENCE);
    buffer_add_repeat(out, '`', ticks);
    buffer_printf(out, "%.*s\n%s\n", SLICE_ARGS(language_hint(listing->path)), buffer_text(&safe));
    buffer_add_repeat(out, '`', ticks);
    buffer_add_text(out, "\n\n");
    /* In a block quote, a fence that the note leaves open ends with it, and cannot turn the next
     * note's code inside out. */
    for (Slice rest = slice_trim(buffer_slice(&listing->note->text)); rest.len;) {
        Slice line = slice_cut(&rest, '\n');
        slice_chop(&line, "\r");
        buffer_add_text(out, line.len ? "> " : ">");
        glyph_add_safe(out, line, "\t");
        buffer_add_byte(out, '\n');
    }
    buffer_add_byte(out, '\n');
    out->failed |= safe.failed;
    buffer_free(&safe);
}

void format_note(Buffer *out, NotesFormat format, const Listing *listing, const char *folder) {
    switch (format) {
    case NOTES_MARKDOWN:
        add_markdown(out, listing);
        break;
    case NOTES_JSON:
        add_json(out, listing);
        break;
    case NOTES_QUICKFIX:
        add_quickfix(out, listing, folder);
        break;
    }
}
