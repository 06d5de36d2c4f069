/* The moved lines of each commit, found when one of its lines is first shown. */
#pragma once

#include "patch/reader.h"
#include "syntax/languages.h"
#include "words/moves.h"

enum { MOVED_COMMITS = 32 };

typedef struct {
    Span lines;
    Moves moves;
} MovedCommit;

/* Owns its cache. */
typedef struct {
    Reader *reader;
    Languages *languages;
    MoveFinder *finder;
    MovedCommit commits[MOVED_COMMITS];
    const MovedCommit *latest;
    size_t next_slot;
    bool ran_out;      /* of memory */
    bool takes_open;   /* the producer has paused, so its last commit is taken as it stands */
    size_t most_lines; /* longer commits wait; the first screen lowers this so as not to */
} Moved;

/* Borrows the reader, and invalidates its lines whenever it searches. */
void moved_init(Moved *moved, Reader *reader, Languages *languages);
void moved_free(Moved *moved);

/* Whether a commit has arrived, and is within the limits. */
bool moved_can_search(const Moved *moved, Span lines);

/* The moves in the commit that holds `line`, valid until another commit's are asked for. NULL
 * while that commit is still arriving, and when it is past the limits. */
const Moves *moved_in_commit(Moved *moved, size_t line);
/* Whether reading on could let moves be found in the commit that holds `line`. */
bool moved_awaits_input(const Document *document, size_t line);
