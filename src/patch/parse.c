/* tw_parse: the streaming parser, run over a whole text. */
#include "patch/reader.h"

/* One allocation holds the records, then their texts, which are never longer than the input. */
static TwStatus collect_lines(const Document *document, size_t input_len, TwLines *out) {
    size_t records_len = document->line_count * sizeof(TwLine);
    Buffer all = {0};
    if (!buffer_reserve(&all, records_len + input_len))
        return TW_NO_MEMORY;
    TwLine *lines = (TwLine *)(void *)all.ptr;
    all.len = records_len;
    Reader reader;
    reader_init(&reader, document, 1);
    for (size_t i = 0; i < document->line_count; i++) {
        const Line *line = reader_line(&reader, i);
        size_t start = all.len;
        line_add_whole_text(line, &all);
        lines[i] = (TwLine){(TwKind)line->is.kind,
                            {all.ptr + start, all.len - start},
                            line->is.old_no,
                            line->is.new_no};
    }
    reader_free(&reader);
    if (reader.failed) {
        buffer_free(&all);
        return TW_NO_MEMORY;
    }
    *out = (TwLines){lines, document->line_count};
    return TW_OK;
}

TwStatus tw_parse(TwText unified, TwLines *out) {
    *out = (TwLines){0};
    Document document;
    document_init(&document, SIZE_MAX);
    document_keep_lines(&document);
    bool indexed = document_add(&document, unified, NULL) && document_finish(&document, NULL);
    TwStatus status = indexed ? collect_lines(&document, unified.len, out) : document.status;
    document_free(&document);
    return status;
}
