/* One reading of the input, with the view of it and the place in it. A reload makes another. */
#pragma once

#include "cli/config.h"
#include "source/feed.h"
#include "view/move/viewport.h"

/* Owns its parts. */
typedef struct {
    Feed feed;
    View *view;
    Viewport viewport;
} Session;

/* Starts reading. NULL, with the cause, on failure. */
Session *session_open(const Input *input, const Config *config, bool viewed, Error *error);
void session_free(Session *session);

static inline const Document *session_document(const Session *session) {
    return &session->feed.document;
}
