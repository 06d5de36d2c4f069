/* Lines of a document, parsed again on demand, a block at a time. */
#pragma once

#include "patch/document.h"
#include "patch/line.h"

typedef struct {
    VEC(Line) lines;
    size_t first;
    Buffer raw, clean;
    uint64_t used;       /* when, by the reader's clock */
    size_t word_diffs;   /* how many the outline knew of; a new one changes lines already read */
    size_t unsettled_at; /* the line count, if a highlighted run was still arriving; or 0 */
} Block;

enum { READER_BLOCKS = 32 };

/* Owns its blocks and borrows the document. */
typedef struct {
    const Document *document;
    Block blocks[READER_BLOCKS];
    size_t capacity;       /* how many of them it uses */
    bool changes_only;     /* only removed and added lines need their `text` and kind to be right */
    bool keeps_highlights; /* diff-highlight's marks are left in */
    Block *latest;
    size_t line_count; /* of the document, when `latest` was known to be whole */
    uint64_t clock;
    size_t loads; /* blocks parsed so far: the measure of work in tests */
    bool failed;
    Error error;
} Reader;

void reader_init(Reader *reader, const Document *document, size_t capacity);
void reader_free(Reader *reader);

const Line *reader_load(Reader *reader, size_t index);

/* Line `index` of the document. It and its slices stay valid until `capacity` other blocks have
 * been read or the document grows. If it cannot be read, the result is an empty line of text
 * and `failed` is set. */
static inline const Line *reader_line(Reader *reader, size_t index) {
    const Block *block = reader->latest;
    if (block && index - block->first < block->lines.len &&
        reader->line_count == reader->document->line_count &&
        block->word_diffs == reader->document->outline.word_diffs)
        return &block->lines.at[index - block->first];
    return reader_load(reader, index);
}

static inline Slice reader_content(Reader *reader, size_t index) {
    return line_content(reader_line(reader, index));
}

/* The run that holds a removed or added line, or the no-newline marker after one. */
Run reader_run(Reader *reader, size_t index);
/* The header of the `count`-th hunk of the input, counted from 1. */
size_t reader_find_hunk(Reader *reader, size_t count);
/* Reads a file's header again, for what the outline does not keep. */
void reader_header(Reader *reader, const File *file, Header *header);
/* A commit's id and its subject, either of which may be empty. */
void reader_commit_title(Reader *reader, size_t commit, Buffer *id, Buffer *subject);
