/* One run of a source, read into a document. */
#pragma once

#include "patch/document.h"
#include "source/source.h"

/* Owns the document and the run, and holds the source. */
typedef struct {
    Source *source;
    Document document;
    SourceRun run;
    bool is_running; /* until it is judged or abandoned, which may be after its output ends */
    int64_t opened_at, completed_at; /* as wall_ns has them */
    int64_t ended_at;                /* when its output did; or 0 */
    Buffer errors;                   /* the start of what it said on the side */
    bool is_viewed, hurried;
    bool failed;
    Error error;
} Feed;

/* The source must be prepared. If the input is `viewed` on screen, its errors are gathered;
 * otherwise they go to our standard error. Call feed_free even after a failure. */
bool feed_open(Feed *feed, Source *source, bool viewed);
/* Unless it `may_wait` a moment, a producer that is still running is ended in the background. */
void feed_free(Feed *feed, bool may_wait);

/* Reads once, waiting up to `timeout_ms` (-1 for ever). False if nothing happened in that time.
 * Only with a timeout of 0 can the document be complete before the feed is settled. */
bool feed_read(Feed *feed, int timeout_ms);
/* Whether the document is complete, and `failed` is as final as it will get. */
bool feed_is_settled(const Feed *feed);
/* Lets the producer run further ahead, now that all its output is wanted. */
void feed_hurry(Feed *feed);
/* The input's whole size if that is known, or 0. */
uint64_t feed_size(const Feed *feed);
