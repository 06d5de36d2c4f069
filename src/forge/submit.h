/* Sending a review. This is the only way by which anything is written to a forge. */
#pragma once

#include "forge/forge.h"

/* All borrowed. */
typedef struct {
    bool has_verdict; /* otherwise it is that of the last summary that is yet to be sent */
    ReviewVerdict verdict;
    const char *read_head; /* NULL for the one whose diff was last shown */
    /* The preview that the user agreed to, which must still hold. Without one, a head that has
     * moved is not approved, and nothing follows a request whose fate is unknown. */
    const char *agreed;
    bool resends; /* the user takes such a request for lost */
    Sink news;    /* optional: it is told of a long wait */
} Submission;

/* Each works on the review that the session names, asks the forge how things stand, and adds text
 * that is safe on a terminal. The first sends nothing, and says whether the second would. */
bool submit_preview(Session *session, Submission submission, Buffer *preview);
void submit_send(Session *session, Submission submission, Buffer *preview, Buffer *outcome);
