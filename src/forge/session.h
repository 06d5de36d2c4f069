/* One piece of work with a forge: where that is, the memory that the work borrows, and how it has
 * gone. The first failure sticks and makes later requests do nothing, so callers check once. */
#pragma once

#include "base/vec.h"
#include "review/database.h"

typedef struct Forge Forge;

/* Its strings are the session's. */
typedef struct {
    const Forge *forge;
    const char *remote;
    const char *host;    /* without a port */
    const char *origin;  /* as in https://host:port */
    const char *project; /* as in owner/name */
} Site;

/* Zeroed but for the first three. */
typedef struct Session {
    Review review;
    Error *error;
    bool may_ask; /* git may use the terminal */
    Site site;
    int64_t timeout_ms; /* for one request */
    bool failed;
    /* Set while sending. It is told the marker that a request is about to make public, and then
     * NULL if that is known to have come to nothing. */
    void (*expect)(struct Session *session, const char *uid);
    const char *name; /* of the review, once that is known */
    VEC(void *) blocks;
} Session;

void session_free(Session *session);

/* Fails the session with a message, unless it has already failed. */
#define session_fail(session, ...)                                                                 \
    (error_set(session_error(session), __VA_ARGS__), (void)((session)->failed = true))
/* For calls that take an Error: `session_check(session, call(..., session_error(session)))`. */
static inline Error *session_error(const Session *session) {
    return session->failed ? NULL : session->error;
}

static inline bool session_check(Session *session, bool ok) {
    if (!ok)
        session->failed = true;
    return !session->failed;
}

/* The same, for a call that can only lack memory. */
static inline bool session_has_room(Session *session, bool ok) {
    if (!ok)
        session_fail(session, "out of memory");
    return ok;
}

/* What these give lasts as long as the session. Without memory they fail it, and give NULL, which
 * is for the first, or "". */
void *session_allocate(Session *session, size_t size);
__attribute__((format(printf, 2, 3))) const char *session_printf(Session *session,
                                                                 const char *format, ...);
const char *session_copy(Session *session, Slice text);
/* Leaves the buffer zeroed. */
const char *session_take(Session *session, Buffer *buffer);
/* As a JSON string, and as part of an address. */
const char *session_quote(Session *session, const char *text);
const char *session_escape(Session *session, const char *text);
