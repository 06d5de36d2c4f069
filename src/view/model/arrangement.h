/* A stretch of code whose rows and marks do not follow from its runs: a hunk that was compared
 * again without its white space, a conflict, or a run of a range-diff. */
#pragma once

#include "view/model/pairing.h"

#define NO_LINE UINT32_MAX

typedef enum {
    ROW_CHANGE,    /* a removed line, an added one, or both */
    ROW_UNCHANGED, /* one line, or two that differ only in what is ignored */
    ROW_AS_IT_IS,  /* one line, drawn as its marker says */
    ROW_RIVALS,    /* a line of each side of a conflict */
} RowKind;

typedef struct {
    uint32_t lines[SIDE_COUNT]; /* of the input, or NO_LINE */
    RowKind kind;
} ArrangedRow;

/* Owns its vectors. With no marks, the stretch is shown like any other. */
typedef struct {
    Span lines;
    VEC(ArrangedRow) rows; /* no more than its lines; with none, each line is a row */
    VEC(uint32_t) row_of;  /* for each line */
    RunMarks marks;        /* for each side of each line; partners are lines of the input */
} Arrangement;

/* Copies of some lines of the input, each followed by a newline. A zeroed one is empty. */
typedef struct {
    size_t skipped; /* bytes at the start of each */
    Buffer text;
    VEC(uint32_t) lines;
    VEC(uint32_t) ends; /* in the text */
} Copies;

/* What it takes to make one. Borrows the reader and the moves, and owns the rest. */
typedef struct {
    Reader *reader;
    const Moves *moves; /* or NULL */
    Highlight highlight;
    bool is_split;
    Aligner *aligner;
    RunMarks marks;
    VEC(Slice) texts;
} Arranger;

void arrangement_free(Arrangement *arrangement);
void arranger_free(Arranger *arranger);
void copies_free(Copies *copies);

Changes arrangement_changes(const Arrangement *arrangement, size_t line, Side side);

/* The rest are false when memory runs out. */

bool copies_add(Copies *copies, Reader *reader, size_t line);

/* Makes room for the marks and rows of its lines. */
bool arrangement_open(Arrangement *arrangement);
void arrangement_add_row(Arrangement *arrangement, size_t old_line, size_t new_line, RowKind kind);

/* Part of a list of copies. */
typedef struct {
    const Copies *all;
    Span part;
} Part;

/* Aligns the words of two parts, for the two functions below. */
bool arranger_compare(Arranger *arranger, const Part sides[SIDE_COUNT]);
/* Keeps the marks of one of the parts, as those of `side`. */
bool arranger_keep_marks(const Arranger *arranger, const Part sides[SIDE_COUNT], Side side,
                         Arrangement *out);
/* Adds rows for both parts, in which partners face each other. */
void arranger_add_rows(const Arranger *arranger, const Part sides[SIDE_COUNT], RowKind kind,
                       Arrangement *out);
