#include "patch/line.h"

#include "base/utf8.h"
#include "patch/colour.h"
#include "patch/highlighter.h"
#include "patch/row_colours.h"

Slice line_margin(const Line *line) {
    Slice margin = slice_head(line->raw, line->is.margin_len);
    slice_skip(&margin, UTF8_BOM);
    return margin;
}

Slice line_coloured_part(const Line *line) {
    Slice margin = line_margin(line);
    return line->own_colours ? slice_from(line->raw, line->is.margin_len - margin.len) : margin;
}

static void add_plain_margin(const Line *line, Buffer *out) {
    Slice margin = line_margin(line);
    for (size_t at = 0; (at = sgr_skip(margin, at)) < margin.len; at++)
        buffer_add_byte(out, margin.ptr[at]);
}

void line_add_whole_text(const Line *line, Buffer *out) {
    add_plain_margin(line, out);
    buffer_add(out, line->text);
}

/* git colours only a mail's statistics, and gh any line that starts as a diff's would. */
static bool is_coloured_in_mail(Slice text) {
    Slice inside = slice_from(text, sgr_length(text, 0));
    if (!slice_chop(&inside, "\033[m"))
        return false;
    bool is_like_diff = slice_span(inside, "+-") > 0 || slice_starts(inside, "diff") ||
                        slice_starts(inside, "index");
    return slice_starts(text, " ") || (is_like_diff && slice_find_byte(inside, ESC) == NONE);
}

/* git colours a whole log or none of it, and touches a message only to mark what --grep found.
 * So any other escape sequence there was typed by the commit's author. */
static bool has_own_colours(const Outline *outline, size_t index, Slice text) {
    size_t found = outline_commit_before(outline, index);
    if (found == NONE || outline->commits.at[found].style == COMMIT_CUSTOM ||
        (outline->commits.at[found].style == COMMIT_JJ && outline->commits.at[found].coloured))
        return true;
    size_t file = outline_file_before(outline, index);
    if (file != NONE && outline->files.at[file].first > outline->commits.at[found].first)
        return true;
    if (!outline->commits.at[found].coloured)
        return outline->commits.at[found].style == COMMIT_MAIL && is_coloured_in_mail(text);
    return !slice_starts(text, "    ") || slice_find(text, SLICE("\033[m")) != NONE;
}

static bool is_word_diff(const Outline *outline, size_t index) {
    size_t file = outline->word_diffs ? outline_file_at(outline, index) : NONE;
    return file != NONE && (outline->files.at[file].flags & FILE_AS_TEXT);
}

static void clean_text(Line *line, Slice text, Buffer *clean) {
    size_t start = clean->len;
    add_plain_margin(line, clean);
    line->margin_kept = (uint16_t)(clean->len - start);
    start = clean->len;
    line->text = line->own_colours ? colour_strip_text(text, clean) : text;
    if (line->margin_kept > 0 && line->text.ptr == text.ptr) {
        buffer_add(clean, text);
        line->text = slice_from(buffer_slice(clean), start);
    }
}

void line_clean(Line *line, const Outline *outline, size_t index, Buffer *clean) {
    if (is_word_diff(outline, index)) {
        line->is = (Parsed){.kind = TW_META, .margin_len = line->is.margin_len};
    } else if (line->is.fault != FAULT_NONE && is_word_diff(outline, index - 1)) {
        line->is.follows_cut = false;
        line->is.fault = FAULT_NONE;
    }
    Slice text = slice_from(line->raw, line->is.margin_len);
    if (line->is.kind != TW_META && line->crlf)
        slice_chop(&text, "\r");
    while (line->is.kind == TW_META && slice_chop(&text, "\r"))
        continue;
    if (line->is.kind == TW_META) {
        line->own_colours = has_own_colours(outline, index, text);
        clean_text(line, text, clean);
    } else if (line->painter == PAINTER_NONE && (text.len == 0 || text.ptr[0] != ESC)) {
        line->text = text;
    } else if (kind_is_code(line->is.kind)) {
        line->text = row_colours_strip(text, line->painter, line->is.markers, clean);
    } else {
        line->text = colour_strip_text(text, clean);
    }
}

Slice line_row(const Line *line) {
    Slice row = slice_from(line->raw, line->is.margin_len);
    if (line->crlf)
        slice_chop(&row, "\r");
    return row;
}

/* The shorter text takes the place of the old one, if that was in `clean`. */
bool line_drop_highlight(Line *line, Buffer *clean) {
    Buffer row = {0};
    Buffer stripped = {0};
    highlighter_add_unmarked(line_row(line), &row);
    Slice text = row_colours_strip(buffer_slice(&row), line->painter, line->is.markers, &stripped);
    bool in_raw = (uintptr_t)line->text.ptr - (uintptr_t)line->raw.ptr <= line->raw.len;
    size_t at = in_raw ? clean->len : (size_t)(line->text.ptr - clean->ptr);
    bool ok = !row.failed && !stripped.failed;
    if (ok && text.len > 0 && text.len <= line->text.len) {
        memcpy(clean->ptr + at, text.ptr, text.len);
        clean->len += in_raw ? text.len : 0;
        line->text = (Slice){clean->ptr + at, text.len};
    }
    buffer_free(&row);
    buffer_free(&stripped);
    return ok;
}
