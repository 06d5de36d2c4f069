#include "source/session.h"

Session *session_open(const Input *input, const Config *config, bool viewed, Error *error) {
    Session *session = calloc(1, sizeof *session);
    error_set(error, "out of memory");
    if (!session)
        return NULL;
    if (feed_open(&session->feed, input, viewed))
        session->view = view_new(&session->feed.document, options_for_view(&config->options),
                                 &input->origin, config->languages);
    else
        *error = session->feed.error;
    if (!session->view) {
        session_free(session);
        return NULL;
    }
    session->viewport = (Viewport){.view = session->view, .side = SIDE_NEW};
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    view_free(session->view);
    feed_free(&session->feed);
    free(session);
}
