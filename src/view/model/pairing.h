/* The pairs and changed words of each run, made when it is first seen. They do not depend on the
 * width, so both layouts and every resize share them. */
#pragma once

#include "base/side.h"
#include "base/spans.h"
#include "view/model/moved.h"
#include "words/marks.h"

/* A line's number on one side, or 0; and the number that the next line there takes. */
static inline uint32_t line_number(const Line *line, Side side) {
    return side == SIDE_OLD ? line->is.old_no : line->is.new_no;
}

static inline uint32_t line_next_number(const Line *line, Side side) {
    return side == SIDE_OLD ? line->old_next : line->new_next;
}

/* The lines of the input that share a row side by side; NONE where a side is empty. */
typedef struct {
    size_t line[SIDE_COUNT];
} PairedRow;

/* A whole run, or one positional pair of an oversized run. */
typedef struct {
    Run run;
    size_t skipped; /* pairs of an oversized run before this one */
    size_t dels, adds;
    Highlight mode;
    bool knows_moves, valid;
    RunMarks marks;
    VEC(PairedRow) rows;
} Pairing;

enum { PAIRINGS_KEPT = 64 };

/* Owns its cache and borrows the reader, whose lines its functions may invalidate. */
typedef struct {
    Reader *reader;
    Aligner *aligner;
    Pairing kept[PAIRINGS_KEPT];
    Pairing *latest;
    size_t next_slot;
    size_t reached;    /* no pairing is of a line from here on */
    size_t line_count; /* of the document, when `latest` was last right */
    VEC(Slice) texts;
    VEC(size_t) aligned;
    RunMarks partial;
    bool ran_out; /* of memory */
} Pairings;

typedef struct {
    size_t partner; /* a line of the input, or NONE */
    bool matched;   /* false: no word highlighting */
    SpanList spans;
} Changes;

/* Those of one of the lines of `marks`, with the partner as that has it. */
Changes marks_changes(const RunMarks *marks, const LineMarks *line);

void pairings_free(Pairings *pairings);

/* The pairing that holds a removed or added `line`; valid until PAIRINGS_KEPT others are made.
 * Lines in `moves`, which may be NULL, are left out of word alignment. */
const Pairing *pairings_get(Pairings *pairings, size_t line, Highlight mode, const Moves *moves);
/* The changed words between two lines, with no partner. The result lasts until the next call. */
Changes pairings_compare(Pairings *pairings, Slice old_text, Slice new_text, Side side);

Changes pairing_changes(const Pairing *pairing, size_t line);
/* Rows of the whole run in the side-by-side layout. */
size_t pairing_row_count(const Pairing *pairing);
PairedRow pairing_row(const Pairing *pairing, size_t row);
size_t pairing_row_of(const Pairing *pairing, size_t line);
