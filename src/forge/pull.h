/* A pull request as a review. */
#pragma once

#include "forge/forge.h"

typedef enum {
    PULL_AS_KEPT, /* it is fetched only if it never was, so line numbers mean what they did */
    PULL_TO_SEND, /* the same, but the forge says which one is the branch's */
    PULL_FRESH,
    PULL_TO_READ, /* the same, and its diff is about to be shown */
} PullUse;

/* Sets `session->name` to the review of the pull request that is `wanted`: a number, an address, or
 * NULL for the current branch's. If it cannot be fetched and there is an earlier copy, that
 * will do, and `warning` says why. */
void pull_open(Session *session, const char *wanted, PullUse use, Error *warning);
/* Fetches anew the one whose review the session names, and says what is new beside `shown_head`.
 * NULL if the review is of no pull request. */
const char *pull_refresh(Session *session, const char *shown_head);
/* Fills an empty list with the open ones. */
void pull_list(Session *session, Pulls *out);

/* Asks for it as it is now, and fetches its commits. The review stays at the head that it has. */
Pull pull_fetch(Session *session, size_t number);
