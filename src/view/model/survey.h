/* Which changed lines of each commit are mechanical, found when one of them is first shown. */
#pragma once

#include "mechanical/edits.h"
#include "view/model/colouring.h"
#include "view/model/moved.h"

enum { SURVEYS_KEPT = 64 };

typedef struct {
    Findings findings;
    size_t first_file;
    VEC(uint32_t) in_files; /* how many lines of each are mechanical */
    size_t changed, mechanical;
    bool knows_moves;
} Survey;

/* Owns its cache and scratch memory. */
typedef struct {
    Reader reader;
    Colouring colouring;
    Survey kept[SURVEYS_KEPT];
    const Survey *latest;
    size_t next_slot;

    Survey making;   /* with no lines if none is under way */
    size_t at, file; /* the next line of it, and the file of the last */
    size_t budget;   /* for aligning words */
    EditFinder finder;
    Repeats *repeats;
    VEC(ChangedLine) lines;
    Buffer texts;
    bool ran_out; /* of memory */
} Surveys;

/* Borrows the document and the languages. Its colouring must then be given chunks. */
void surveys_init(Surveys *surveys, const Document *document, Languages *languages);
void surveys_free(Surveys *surveys);

/* The finished survey of just these lines, or NULL. Valid until another is finished. */
const Survey *surveys_find(Surveys *surveys, Span lines, bool knows_moves);

/* Goes through about `most` more of the commit's lines, and returns the survey if that finishes it.
 * One that was under way for other lines is dropped. `moves` may be NULL. */
const Survey *surveys_work(Surveys *surveys, Span lines, const Moves *moves, size_t most);

/* `survey` may be NULL. */
static inline Mechanical survey_kind(const Survey *survey, size_t line) {
    size_t at = survey ? line - survey->findings.lines.start : NONE;
    return survey && at < survey->findings.kinds.len ? (Mechanical)survey->findings.kinds.at[at]
                                                     : MECHANICAL_NOT;
}

static inline size_t survey_in_file(const Survey *survey, size_t file) {
    size_t at = survey ? file - survey->first_file : NONE;
    return survey && at < survey->in_files.len ? survey->in_files.at[at] : 0;
}

/* "moved", "repeat" or "format". */
const char *mechanical_name(Mechanical kind);
