/* A run of a source that twain makes itself, on a thread that writes to a pipe like any other
 * producer. A forked child would inherit the viewer's signal handlers, and its threads' locks. */
#pragma once

#include "source/source.h"

typedef struct Production Production;

/* The first member of each kind's own struct, which is zeroed but for the first two. Of the thread
 * and its reader, the second to leave frees it. */
struct Production {
    /* On the thread. A failure says why in the first line of `ends.err`. */
    bool (*produce)(Production *production);
    void (*release)(Production *production); /* optional: frees what it owns beyond itself */
    Source *source;                          /* held while the thread runs */
    ChildStreams ends;
    Stop stop; /* raised when nobody reads it any more */
    atomic_bool ok, is_left;
};

/* Takes `production`, which came from calloc, even on failure. */
bool production_start(Production *production, Source *source, bool gathers_errors, SourceRun *run,
                      Error *error);

/* For a SourceType. */
bool production_judge(Source *source, SourceRun *run, RunOutput output, Error *error);
void production_abandon(Source *source, SourceRun *run, bool may_wait);
