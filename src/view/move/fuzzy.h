/* Fuzzy matching of a query against every file's path, a slice of the files at a time. */
#pragma once

#include "base/spans.h"
#include "patch/outline.h"
#include "view/layout/row.h"

enum { RANKING_KEPT = 500 };

typedef struct {
    size_t file;
    long score;
} Found;

/* Zeroed to start again. */
typedef struct {
    Found best[RANKING_KEPT]; /* the best first; ties in input order */
    size_t kept, matched, scanned;
} Ranking;

/* Scores some more files. False once all are done. */
bool ranking_step(Ranking *ranking, const Outline *outline, Slice query);

/* Whether the query's characters are in `path`, in order; case matters only for capitals. If
 * `out` is not NULL, it gets where they are. */
bool fuzzy_match(Slice query, Slice path, long *score, Spans *out);
/* Adds `text`, with the query's characters underlined. */
void fuzzy_paint(Slice query, Slice text, Style style, Row *row);
