/* --json and --numstat: the two filters for programs. */
#include "base/glyph.h"
#include "base/json.h"
#include "base/utf8.h"
#include "diff/quote.h"
#include "filter/filters.h"
#include "filter/stream.h"

static void add_changed(Buffer *out, Slice content, Changes changes) {
    if (!changes.matched) {
        buffer_add_text(out, "null");
        return;
    }
    size_t bytes = 0;
    size_t points = 0;
    buffer_add_byte(out, '[');
    for (size_t i = 0; i < changes.spans.len; i++) {
        Span span = changes.spans.at[i];
        buffer_add_text(out, i ? ",[" : "[");
        buffer_add_number(out, points += utf8_count(slice_range(content, bytes, span.start)));
        buffer_add_byte(out, ',');
        buffer_add_number(out, points += utf8_count(slice_range(content, span.start, span.end)));
        buffer_add_byte(out, ']');
        bytes = span.end;
    }
    buffer_add_byte(out, ']');
}

static void add_record(const View *view, size_t index, Buffer *whole, Buffer *out) {
    static const char *const kinds[] = {
        [TW_CONTEXT] = "context", [TW_ADD] = "add",   [TW_DEL] = "del",
        [TW_HUNK] = "hunk",       [TW_META] = "meta", [TW_NO_NEWLINE] = "no_newline"};
    unsigned kind = reader_line(view_reader(view), index)->is.kind;
    Changes changes = {.partner = NONE};
    Mechanical mechanical = MECHANICAL_NOT;
    if (kind == TW_ADD || kind == TW_DEL) {
        mechanical = item_mechanical(view, index);
        changes = item_changes(view, index);
    }
    const Line *line = reader_line(view_reader(view), index);
    whole->len = 0;
    line_add_whole_text(line, whole);
    buffer_add_text(out, "{\"kind\":\"");
    buffer_add_text(out, kinds[kind]);
    buffer_add_text(out, "\",\"text\":");
    json_add_string(out, buffer_slice(whole));
    buffer_add_text(out, ",\"old\":");
    buffer_add_number(out, line->is.old_no);
    buffer_add_text(out, ",\"new\":");
    buffer_add_number(out, line->is.new_no);
    buffer_add_text(out, changes.partner == NONE ? ",\"pair\":null" : ",\"pair\":");
    if (changes.partner != NONE)
        buffer_add_number(out, changes.partner);
    buffer_add_text(out, ",\"changed\":");
    add_changed(out, line_content(line), changes);
    size_t prefix =
        utf8_count(slice_head(buffer_slice(whole), whole->len - line_content(line).len));
    if (kind_is_code(kind) && prefix > 1)
        buffer_printf(out, ",\"prefix\":%zu", prefix);
    if (mechanical != MECHANICAL_NOT)
        buffer_printf(out, ",\"mechanical\":\"%s\"", mechanical_name(mechanical));
    buffer_add_text(out, "}\n");
    out->failed |= whole->failed;
}

static void write_records(Stream *stream, size_t end) {
    end = min_size(end, view_document(stream->view)->line_count);
    for (; stream->done < end && stream_flush_if_full(stream); stream->done++)
        add_record(stream->view, stream->done, stream->context, &stream->out);
}

int filter_json(const Filtering *filtering) {
    Buffer whole = {0};
    int status = stream_run(filtering->reading, write_records, &whole);
    buffer_free(&whole);
    return status;
}

/* A name that could break its row, or drive a terminal, is quoted as git would quote it. */
static void add_path(Buffer *out, Slice path) {
    for (size_t at = 0; at < path.len;) {
        int32_t point;
        size_t start = at;
        at += utf8_decode(path, at, &point);
        if (glyph_can_drive_terminal(point, path.ptr[start])) {
            quote_add_name(out, "", path.ptr, "");
            return;
        }
    }
    buffer_add(out, path);
}

static void write_counts(Stream *stream, size_t end) {
    const Outline *outline = view_outline(stream->view);
    size_t *next = stream->context;
    /* Until a later header is read, a file may yet turn out to have a second section. */
    size_t settled = view_document(stream->view)->complete ? outline->files.len
                                                           : sub_size(outline->files.len, 2);
    while (*next < settled) {
        File row = outline->files.at[(*next)++];
        if (*next < outline->files.len && (outline->files.at[*next].flags & FILE_CONTINUES)) {
            const File *second = &outline->files.at[(*next)++];
            row.added += second->added;
            row.deleted += second->deleted;
            row.flags |= second->flags & FILE_BINARY;
        }
        if ((row.flags & FILE_AS_TEXT) || row.first == row.body)
            continue;
        if (row.flags & FILE_BINARY)
            buffer_add_text(&stream->out, "-\t-\t");
        else
            buffer_printf(&stream->out, "%u\t%u\t", row.added, row.deleted);
        add_path(&stream->out, outline_path(outline, &row));
        buffer_add_byte(&stream->out, '\n');
    }
    stream->done = end;
}

int filter_numstat(const Filtering *filtering) {
    size_t next_file = 0;
    View *view = filtering->reading->view;
    ViewOptions options = view_options(view);
    options.moved = false; /* so that no commit is waited for */
    options.mechanical = TREAT_PLAINLY;
    view_set_options(view, options);
    return stream_run(filtering->reading, write_counts, &next_file);
}
