/* The whole text of both sides of a changed file. One side is fetched and checked against the
 * hunks; the other is that side with the hunks applied. */
#pragma once

#include "view/model/origin.h"

typedef struct {
    Buffer text;
    VEC(uint32_t) starts; /* of each line */
    VEC(LexState) states; /* before each line, filled as far as it has been needed */
} SideText;

typedef struct {
    size_t file;
    SideText sides[2];
    bool has_old; /* a merge's hunks do not show all that its first parent differs in */
    bool pinned;  /* its lines are on show, so it must not be dropped */
    uint64_t used;
} FileText;

/* Owns the texts; borrows the origin. */
typedef struct {
    Reader reader;
    const Origin *origin;
    VEC(FileText *) kept;
    uint64_t clock;
} FileTexts;

void file_texts_init(FileTexts *texts, const Document *document, const Origin *origin);
void file_texts_free(FileTexts *texts);

/* A source that is already at hand, or NULL. FileTexts stay valid until file_texts_trim. */
FileText *file_texts_peek(FileTexts *texts, size_t file);
/* Fetches it if need be, reading at most `limit` bytes. May run git. */
FileText *file_texts_load(FileTexts *texts, size_t file, size_t limit, Error *error);
/* Drops old texts that were not used since the last call. */
void file_texts_trim(FileTexts *texts);

/* Line `number`, counted from 1, without its newline; empty if there is none. */
Slice side_text_line(const SideText *side, size_t number);
