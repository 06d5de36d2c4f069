#include "describe.h"

#include "patch/reader.h"

void assert_parsed(const char *unified, const char *expected) {
    TwLines lines;
    Buffer out = {0};
    assert_int_equal(tw_parse(slice_of(unified), &lines), TW_OK);
    for (size_t i = 0; i < lines.len; i++)
        buffer_printf(&out, "%c %zu %zu %.*s\n", "cadhmn"[lines.at[i].kind], lines.at[i].old_no,
                      lines.at[i].new_no, SLICE_ARGS(lines.at[i].text));
    assert_slice(buffer_slice(&out), expected);
    free(lines.at);
    buffer_free(&out);
}

typedef void Describe(Reader *reader, Buffer *out);

static void assert_described(Describe *describe, const char *unified, const char *expected,
                             const char *file, int line) {
    static const size_t pieces[] = {SIZE_MAX, 1};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Document document;
        Reader reader;
        Buffer out = {0};
        document_init(&document, SIZE_MAX);
        reader_init(&reader, &document, 2);
        for (Slice rest = slice_of(unified); rest.len > 0; rest = slice_from(rest, pieces[i])) {
            assert_true(document_add(&document, slice_head(rest, pieces[i]), NULL));
            reader_line(&reader, 0); /* as a viewer would, whose blocks must not go stale */
        }
        assert_true(document_finish(&document, NULL));
        describe(&reader, &out);
        assert_slice_at(buffer_slice(&out), expected, file, line);
        buffer_free(&out);
        reader_free(&reader);
        document_free(&document);
    }
}

static void add_fault(Buffer *out, unsigned fault) {
    static const char signs[] = {[FAULT_SHORT] = '<',
                                 [FAULT_LONG] = '>',
                                 [FAULT_NO_COUNTS] = '?',
                                 [FAULT_PART_QUOTED] = '~'};
    if (fault != FAULT_NONE)
        buffer_add_byte(out, signs[fault]);
}

static void describe_kinds(Reader *reader, Buffer *out) {
    for (size_t i = 0; i < reader->document->line_count; i++) {
        add_fault(out, reader_line(reader, i)->is.fault);
        buffer_add_byte(out, "cadhmn"[reader_line(reader, i)->is.kind]);
    }
    add_fault(out, parser_fault(&reader->document->parser));
}

static void describe_rows(Reader *reader, Buffer *out) {
    for (size_t i = 0; i < reader->document->line_count; i++)
        if (kind_is_code(reader_line(reader, i)->is.kind))
            buffer_printf(out, "%.*s\n", SLICE_ARGS(reader_line(reader, i)->text));
}

static void describe_outline(Reader *reader, Buffer *out) {
    const Outline *outline = &reader->document->outline;
    Buffer id = {0};
    Buffer subject = {0};
    for (size_t i = 0; i < outline->commits.len; i++) {
        reader_commit_title(reader, i, &id, &subject);
        buffer_printf(out, "[%s|%s]", buffer_text(&id), buffer_text(&subject));
    }
    for (size_t i = 0; i < outline->files.len; i++) {
        const File *file = &outline->files.at[i];
        if (file->flags & FILE_TWO_PATHS)
            buffer_printf(out, "%s>", outline_old_path(outline, file).ptr);
        buffer_printf(out, "%s%s%s;", outline_path(outline, file).ptr,
                      file->flags & FILE_DELETED ? " gone" : "",
                      file->flags & FILE_AS_TEXT ? " as text" : "");
    }
    buffer_free(&id);
    buffer_free(&subject);
}

void assert_kinds_at(const char *unified, const char *expected, const char *file, int line) {
    assert_described(describe_kinds, unified, expected, file, line);
}

void assert_rows_at(const char *unified, const char *expected, const char *file, int line) {
    assert_described(describe_rows, unified, expected, file, line);
}

void assert_outline_at(const char *unified, const char *expected, const char *file, int line) {
    assert_described(describe_outline, unified, expected, file, line);
}
