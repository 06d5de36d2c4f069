/* What changed inside the lines of one run, and which of its lines correspond. */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

typedef enum {
    HIGHLIGHT_WORDS,  /* aligns the words of the whole run */
    HIGHLIGHT_MIDDLE, /* pairs by position, and marks what lies between the shared ends */
    HIGHLIGHT_NONE,   /* pairs by position, and marks nothing */
} Highlight;

typedef struct {
    /* An index among the other side's lines, or NONE. Partners are mutual and increasing. Lines
     * that only take each other's place are partners without being matched. */
    size_t partner;
    /* False: no word highlighting. True with no spans: nothing in the line changed. A re-wrapped
     * line can be matched without a partner. */
    bool matched;
    size_t first_span, span_count;
} LineMarks;

/* Owns its vectors. A zeroed one is empty. */
typedef struct {
    VEC(LineMarks) lines; /* the removed lines, then the added */
    VEC(Span) spans;      /* byte offsets in a line: sorted, not empty, whole grapheme clusters */
} RunMarks;

void run_marks_free(RunMarks *marks);

/* Start with both counts at 0. */
typedef struct {
    const RunMarks *marks;
    size_t old_count;
    size_t olds_done, news_done;
} MarksWalk;

/* Gives the next lines to share a row, each as an index on its own side or NONE. Partners do, and
 * the lines between them fill the rows that are left. False at the end. */
bool marks_next_row(MarksWalk *walk, size_t *old_line, size_t *new_line);

/* Scratch memory, reused from run to run. It keeps nothing that affects a later result. */
typedef struct Aligner Aligner;

/* NULL when memory runs out. */
Aligner *aligner_new(void);
void aligner_free(Aligner *aligner);

/* Replaces the contents of `out`. Lines come without their marker and newline; a trailing CR is
 * part of the line. False when memory runs out. */
bool marks_compute(Aligner *aligner, Highlight mode, const Slice *old_lines, size_t old_count,
                   const Slice *new_lines, size_t new_count, RunMarks *out);
