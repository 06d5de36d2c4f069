#include "diff/unified.h"

#include "base/utf8.h"

enum { HEADING_BYTES = 80 };

/* The search for the function that holds a hunk. It never reads a line twice. */
typedef struct {
    Slice text;
    size_t searched; /* lines above this one */
} Heading;

static bool starts_definition(Slice line) {
    char c = line.ptr[0];
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

static Slice cut_heading(Slice line) {
    line = slice_trim(slice_head(line, HEADING_BYTES));
    for (size_t at = 0; at < line.len;) {
        int32_t point;
        size_t len = utf8_decode(line, at, &point);
        /* git counts the last two code points of the first plane as invalid. */
        if (point == UTF8_INVALID || point == 0xFFFE || point == 0xFFFF)
            return slice_head(line, at);
        at += len;
    }
    return line;
}

static void heading_advance(Heading *heading, const Lines *lines, size_t first_line) {
    for (size_t line = first_line; line > heading->searched; line--)
        if (starts_definition(lines_at(lines, line - 1))) {
            heading->text = cut_heading(lines_at(lines, line - 1));
            break;
        }
    heading->searched = first_line;
}

static void add_range(Buffer *out, Span range) {
    size_t count = range.end - range.start;
    buffer_add_number(out, range.start + (count > 0));
    if (count != 1) {
        buffer_add_byte(out, ',');
        buffer_add_number(out, count);
    }
}

static void add_header(Buffer *out, Span old_range, Span new_range, Slice heading) {
    buffer_add_text(out, "@@ -");
    add_range(out, old_range);
    buffer_add_text(out, " +");
    add_range(out, new_range);
    buffer_add(out, heading.len ? SLICE(" @@ ") : SLICE(" @@"));
    buffer_add(out, heading);
    buffer_add_byte(out, '\n');
}

static void write_lines(Writer *writer, char marker, const Lines *lines, size_t start, size_t end) {
    for (size_t line = start; line < end && !writer->stopped; line++) {
        buffer_add_byte(&writer->pending, marker);
        writer_add(writer, lines_at(lines, line));
    }
    if (start < end && end == lines->count && !slice_ends(lines->text, "\n"))
        buffer_add_text(&writer->pending, "\n\\ No newline at end of file\n");
}

static size_t old_end(const Edit *edit) {
    return edit->old_start + edit->old_len;
}

static size_t new_end(const Edit *edit) {
    return edit->new_start + edit->new_len;
}

static void write_hunk(const Script *script, const Edit *first, const Edit *last, size_t context,
                       Heading *heading, Writer *writer) {
    const Lines *old_lines = &script->old_lines;
    const Lines *new_lines = &script->new_lines;
    size_t before = min_size(context, first->old_start);
    size_t after = min_size(context, old_lines->count - old_end(last));
    Span old_range = {first->old_start - before, old_end(last) + after};
    Span new_range = {first->new_start - before, new_end(last) + after};
    heading_advance(heading, old_lines, old_range.start);
    add_header(&writer->pending, old_range, new_range, heading->text);
    size_t shown = new_range.start;
    for (const Edit *edit = first; edit <= last; shown = new_end(edit++)) {
        write_lines(writer, ' ', new_lines, shown, edit->new_start);
        write_lines(writer, '-', old_lines, edit->old_start, old_end(edit));
        write_lines(writer, '+', new_lines, edit->new_start, new_end(edit));
    }
    write_lines(writer, ' ', new_lines, shown, new_range.end);
}

void unified_write(const Script *script, size_t context, Writer *writer) {
    context = min_size(context, script->old_lines.count);
    const Edit *edits = script->edits.at;
    Heading heading = {0};
    for (size_t first = 0; first < script->edits.len && !writer->stopped;) {
        size_t last = first;
        while (last + 1 < script->edits.len &&
               edits[last + 1].old_start - old_end(&edits[last]) <= 2 * context)
            last++;
        write_hunk(script, &edits[first], &edits[last], context, &heading, writer);
        first = last + 1;
    }
}

TwStatus tw_unified(TwText old_text, TwText new_text, size_t context, TwString *out) {
    *out = (TwString){0};
    Buffer text = {0};
    Writer writer = {.sink = {writer_keep, &text}};
    Script script;
    TwStatus status = script_find(old_text, new_text, SPACE_EXACT, context, &script);
    unified_write(&script, context, &writer);
    writer_flush(&writer);
    script_free(&script);
    buffer_free(&writer.pending);
    if (status == TW_OK && (writer.stopped || !buffer_reserve(&text, 0)))
        status = TW_NO_MEMORY;
    if (status != TW_OK) {
        buffer_free(&text);
        return status;
    }
    buffer_text(&text);
    *out = (TwString){text.ptr, text.len};
    return TW_OK;
}
