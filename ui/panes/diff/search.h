/* A diff pane's search: its pattern, stepping through the matches, and counting them. */
#pragma once

#include "app/action.h"
#include "app/job.h"
#include "app/prompt.h"
#include "view/move/search.h"
#include "view/move/viewport.h"

typedef struct {
    Search *search; /* owned; NULL while no matches are shown */
    Buffer pattern; /* the last one that was entered */
    History history;
    bool forward;
    bool is_typed; /* the pattern is still being typed */
    Error mistake; /* in it */

    Scan scan;
    Match start, match;
    bool wrapped;
    RowPos match_at; /* the cursor, when it was put on `match` */

    Job counter;
    size_t ordinal; /* of `match`; 0 until it is known */
    bool is_counted;
} Searching;

/* Shows the matches of `pattern`, and goes to the nearest. While it `is_typed`, it is not kept, and
 * only what has been read is searched. An empty one that is entered stands for the last. */
void searching_use(DiffPane *diff, Slice pattern, bool forward, bool is_typed);
/* The patterns so far, with those of earlier runs, and adding to them. */
History *searching_history(DiffPane *diff);
void searching_remember(DiffPane *diff, Slice pattern);

/* Stops showing matches; `n` brings them back. */
void searching_hide(DiffPane *diff);
/* Searches the pane's view anew, after a reload or a change to what is expanded. */
void searching_refresh(DiffPane *diff);
/* Adds "match 3/17", or what is wrong with the pattern. */
void searching_describe(const DiffPane *diff, Buffer *out);
void searching_free(DiffPane *diff);

/* The argument is FORWARD for the search's own direction. */
void act_next_match(const Call *call);
