/* The input: its bytes, its outline, and a checkpoint every few hundred lines from which any
 * line can be parsed again. A record for each line would take as much memory as the input. */
#pragma once

#include "io/store.h"
#include "patch/mail.h"
#include "patch/outline.h"

/* A block of lines starts at each checkpoint. */
typedef struct {
    uint32_t first;
    Parser parser;
    bool split_text; /* a colour starts inside some line of the block */
    uint64_t offset;
} Checkpoint;

/* A line that is not read as written, because of what follows it. Only damaged patches, and lines
 * where a margin starts, have these. */
typedef struct {
    uint32_t line;
    uint8_t upheld; /* a set of Doubt */
} Ruling;

/* Owns everything in it. Others read its fields, and change it only through these functions. */
typedef struct {
    Store store;
    Outline outline;
    PAGED(Checkpoint) checkpoints;
    VEC(Ruling) rulings;
    Parser parser;
    size_t line_count;   /* whole lines so far */
    uint64_t parsed_end; /* the offset after them */
    Buffer partial;      /* the head of the line that is still arriving */
    bool awaits_lines;   /* the line at `parsed_end` is whole, but depends on some yet to come */
    bool is_ending;      /* none will, so doubts are settled on what there is */
    MailDecoder mail;
    bool complete;   /* no more will come */
    TwStatus status; /* why input was refused */
} Document;

/* Input beyond `memory` bytes goes to a temporary file, and so does a large index, unless `memory`
 * is SIZE_MAX. */
void document_init(Document *document, size_t memory);
void document_free(Document *document);

/* A document holds the decoded text of a saved mail. This says, before any input, that its lines
 * must be the input's own instead, one for one. */
void document_keep_lines(Document *document);

/* Indexes `len` bytes that were put where store_space said. After a failure the lines so far
 * stay readable, and no more may be added. */
bool document_commit(Document *document, size_t len, Error *error);
/* Copies `bytes` in and indexes them. */
bool document_add(Document *document, Slice bytes, Error *error);
/* Ends the input, taking a last line that has no newline. */
bool document_finish(Document *document, Error *error);

/* Says that the lines before `line` will not be read again. */
void document_forget(Document *document, size_t line);

/* The block that holds `line`, and the line after a block. */
size_t document_block_of(const Document *document, size_t line);
size_t document_block_end(const Document *document, size_t block);
/* Where a block's bytes start; past the last block, where they end. */
uint64_t document_block_offset(const Document *document, size_t block);
/* About how many bytes the lines [first, end) take: exact to a block at each end. */
uint64_t document_bytes_between(const Document *document, size_t first, size_t end);

/* Whether no more lines can join a file. */
bool document_file_is_whole(const Document *document, size_t file);
/* The lines of the commit that holds `line`, or all that precede the first commit. */
Span document_commit_span(const Document *document, size_t line);
/* The same, with any section that is joined to it. Moves and repeats are sought within this. */
Span document_change_span(const Document *document, size_t line);
