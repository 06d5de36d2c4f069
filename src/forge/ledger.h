/* What is remembered of a pull request beside its notes, and which of those the forge has. It goes
 * by uid, so deleting a note and bringing it back forgets nothing. */
#pragma once

#include "base/strings.h"
#include "forge/forge.h"

/* Its strings are the session's. */
typedef struct {
    const char *name; /* of the review; NULL if there is no record */
    const char *address;
    size_t number;
    const char *target, *heading;
    const char *read_head; /* whose diff was last shown */
    /* The last verdict that was sent or tried, and the marker that went with it. */
    ReviewVerdict verdict;
    const char *verdict_head, *verdict_uid;
    /* The marker in the last request, and until when, in seconds since 1970, it is waited for. */
    const char *awaited;
    int64_t awaited_until;
    bool owes_round; /* a submit began, and has not finished the round */
} PullRecord;

/* By its review's name. */
PullRecord ledger_read(Session *session, const char *name);
/* In the session's site: by number or, if that is 0, by branch. */
PullRecord ledger_find(Session *session, size_t number, const char *branch);

/* Enters a pull request under the session's name, and makes its head the review's. */
void ledger_enter(Session *session, const Pull *pull, const char *heading, bool is_read);
void ledger_begin_submit(Session *session, ReviewVerdict verdict, const char *head,
                         const char *uid);
void ledger_end_submit(Session *session);
/* A session's `expect`. */
void ledger_expect(Session *session, const char *uid);

/* Both lists are uids that the forge has. A foreign note is a copy, which follows its original. */
void ledger_add(Session *session, const Strings *own, const Strings *foreign);
/* Fills an empty list, sorted. */
void ledger_list(Session *session, bool only_foreign, Strings *out);
/* How many notes and replies the next submit would send. */
size_t ledger_count_unsent(Session *session);

/* A note as the forge has it now. Borrowed. */
typedef struct {
    const char *uid, *author;
    Slice text, suggestion;
    bool suggests, is_resolved;
} Original;

/* Takes over what has changed on the forge since the last time, so what was changed here stays.
 * Anyone can copy a marker, so only a note's own author changes its text. */
void ledger_follow(Session *session, const Original *originals, size_t count);
