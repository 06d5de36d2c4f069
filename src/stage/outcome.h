/* What one file becomes when its picked part is taken from one side to the other. */
#pragma once

#include "stage/standing.h"
#include "stage/step.h"

/* What the planning of a step shares. Borrows everything. */
typedef struct {
    Git git;
    const Picks *picks;
    const Standing *standing;
    int64_t began_at; /* before the standing was read, as wall_ns has it */
    Step *step;
    Error *error;
} Planning;

/* Zeroed at first. Owns the buffers. */
typedef struct {
    GitEntry sides[SIDE_COUNT];
    Side named; /* whose path it gets */
    GitEntry entry;
    bool is_whole;            /* so it is the other side's entry, and no text was read */
    Buffer texts[SIDE_COUNT]; /* otherwise, the blobs */
} Outcome;

bool outcome_find(const Planning *planning, const FilePick *file, Side from, Outcome *out);
void outcome_free(Outcome *outcome);
/* Adds the file's paths to the step, with the outcome in the index. They come last in it, and the
 * very last is the outcome's own. */
bool outcome_put_in_index(const Planning *planning, const FilePick *file, Side from,
                          const Outcome *outcome);
/* Fails, saying that the file goes whole or not at all, unless a diff shows its own lines. */
bool outcome_require_lines(const Planning *planning, const char *path);
