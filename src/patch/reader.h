/* Lines of a document, parsed again on demand, a block at a time. */
#pragma once

#include "patch/document.h"

typedef struct {
    Slice raw; /* as it came, without the newline */
    Slice
        text; /* after the margin, with its marker; without the producer's colours or line ending */
    Parsed is;
    uint32_t old_next, new_next; /* the numbers that follow it */
    uint32_t hunks;              /* in the input up to and including it */
    uint16_t margin_kept;        /* bytes of graph that lie just before a line of text's `text` */
    uint8_t parents;
    bool own_colours; /* text whose escape sequences are the producer's, to be honoured */
} Line;

/* A line of code without its marker, or a line of text whole: what only looks like a graph, such
 * as `git branch`'s star, is part of it. */
static inline Slice line_content(const Line *line) {
    if (line->margin_kept > 0)
        return (Slice){line->text.ptr - line->margin_kept, line->text.len + line->margin_kept};
    return slice_from(line->text, line->is.markers);
}

/* The graph to the left of the line, with its colours. */
Slice line_margin(const Line *line);
/* The start of a line of text, margin and all, as far as its escape sequences are to be honoured.
 */
Slice line_coloured_part(const Line *line);
/* Adds the graph, without its colours, and then the text. */
void line_add_whole_text(const Line *line, Buffer *out);

typedef struct {
    VEC(Line) lines;
    size_t first;
    Buffer raw, clean;
    uint64_t used;     /* when, by the reader's clock */
    size_t word_diffs; /* how many the outline knew of; a new one changes lines already read */
} Block;

enum { READER_BLOCKS = 32 };

/* Owns its blocks and borrows the document. */
typedef struct {
    const Document *document;
    Block blocks[READER_BLOCKS];
    bool changes_only; /* only removed and added lines need their `text` and kind to be right */
    size_t capacity;   /* how many of them it uses */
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

/* The run that holds a removed or added line, or the no-newline marker after one. */
Run reader_run(Reader *reader, size_t index);
/* The header of the `count`-th hunk of the input, counted from 1. */
size_t reader_find_hunk(Reader *reader, size_t count);
/* Reads a file's header again, for what the outline does not keep. */
void reader_header(Reader *reader, const File *file, Header *header);
/* A commit's abbreviated id and its subject, either of which may be empty. */
void reader_commit_title(Reader *reader, size_t commit, Buffer *id, Buffer *subject);
