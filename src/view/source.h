/* The whole text of both sides of a changed file. One side is fetched and checked against the
 * hunks; the other is that side with the hunks applied. */
#pragma once

#include "view/origin.h"

typedef struct {
    Buffer text;
    VEC(uint32_t) starts; /* of each line */
    VEC(LexState) states; /* before each line, filled as far as it has been needed */
} SourceSide;

typedef struct {
    size_t file;
    SourceSide sides[2];
    bool has_old; /* a merge's hunks do not show all that its first parent differs in */
    bool pinned;  /* its lines are on show, so it must not be dropped */
    uint64_t used;
} Source;

/* Owns the sources; borrows the origin. */
typedef struct {
    Reader reader;
    const Origin *origin;
    VEC(Source *) kept;
    uint64_t clock;
} Sources;

void sources_init(Sources *sources, const Document *document, const Origin *origin);
void sources_free(Sources *sources);

/* A source that is already at hand, or NULL. Sources stay valid until sources_trim. */
Source *sources_peek(Sources *sources, size_t file);
/* Fetches it if need be, reading at most `limit` bytes. May run git. */
Source *sources_load(Sources *sources, size_t file, size_t limit, Error *error);
/* Drops old sources that were not used since the last call. */
void sources_trim(Sources *sources);

/* Line `number`, counted from 1, without its newline; empty if there is none. */
Slice source_line(const SourceSide *side, size_t number);
