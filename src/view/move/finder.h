/* Fuzzy matching of a query against every file's path, a slice of the files at a time. */
#pragma once

#include "patch/outline.h"
#include "view/layout/passage.h"

enum { FINDER_KEPT = 500 };

typedef struct {
    size_t file;
    long score;
} Found;

/* Zeroed to start again. */
typedef struct {
    Found best[FINDER_KEPT]; /* the best first; ties in input order */
    size_t kept, matched, scanned;
} Finder;

/* Scores some more files. False once all are done. */
bool finder_step(Finder *finder, const Outline *outline, Slice query);

/* Whether the query's characters are in `path`, in order; case matters only for capitals. If
 * `out` is not NULL, it gets where they are. */
bool fuzzy_match(Slice query, Slice path, long *score, Spans *out);
