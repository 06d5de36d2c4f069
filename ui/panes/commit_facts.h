/* What a log without patches leaves unsaid of its commits, asked of git while they are listed: who
 * and when for all of them, and the size, which costs more, for those on screen. */
#pragma once

#include "app/action.h"
#include "view/model/log.h"

typedef struct {
    uint32_t first; /* line of the commit */
    uint32_t added, deleted;
    bool is_measured; /* or cannot be */
    size_t text;      /* where "DATE\tAUTHOR" is in `texts`; or NONE */
} CommitFact;

/* Zeroed but for the first two. Its tasks are the owner's, and end with it. */
typedef struct {
    DiffPane *diff;
    void *owner;
    VEC(CommitFact) commits; /* all before `reach`, in order */
    size_t reach;
    Buffer texts;
    size_t news; /* 1 + the first commit whose author has come since the owner zeroed this; or 0 */
    bool is_asking, has_failed;
} CommitFacts;

/* Starts on what is most wanted, given the first lines of the commits on screen. False if there is
 * nothing to start. */
bool commit_facts_ask(CommitFacts *facts, const uint32_t *shown, size_t count);
/* Fills in what the summary of the commit at `first` lacks, as far as that is known. */
void commit_facts_complete(const CommitFacts *facts, size_t first, CommitSummary *summary);
void commit_facts_free(CommitFacts *facts);
