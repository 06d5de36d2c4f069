/* Searching the content, whatever is wrapped or folded, in steps small enough to interrupt. */
#pragma once

#include "view/model/item.h"
#include "view/model/query.h"

/* A match. `item.line` is the line of the input itself, in either layout. */
typedef struct {
    ItemId item;
    Span span;
} Match;
typedef VEC(Match) Matches;

/* The next window of a line to be matched. */
typedef struct {
    size_t line, window;
} ScanPoint;

typedef struct {
    Match from; /* the scan wants the nearest match beyond this */
    bool forward, includes_from;
    ScanPoint at;
} Scan;

typedef enum { SCAN_FOUND, SCAN_GOING, SCAN_AT_END } ScanResult;

/* Owns the pattern; borrows the view. */
typedef struct {
    const View *view;
    Query *query;
    Reader reader;
    Buffer raw;
    Spans spans;
    Matches matches;
    ScanPoint counted;
    size_t count;             /* of the matches before `counted` */
    VEC(size_t) before_block; /* and before each block */
} Search;

/* NULL, with the cause, for a bad pattern. */
Search *search_new(const View *view, Slice pattern, Error *error);
/* The view must no longer show its matches. */
void search_free(Search *search);

Scan scan_start(Match from, bool forward, bool includes_from);
/* Scans a little further. SCAN_AT_END means the end of what has been read; it can go on later. */
ScanResult search_step(Search *search, Scan *scan, Match *match);

/* Whether some of what has been read is not yet counted. */
bool search_can_count(const Search *search);
/* Counts a little further. False once all that has been read is counted. */
bool search_count_step(Search *search);
/* The match's place among all matches, from 1; 0 if counting has not reached it. */
size_t search_ordinal(Search *search, Match match);
