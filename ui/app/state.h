/* What is inside the App. Only ui/app may include this. */
#pragma once

#include "app/app.h"
#include "view/layout/box.h"

#include <pthread.h>

/* Owns the screen and the panes. Borrows the configuration and the terminal. */
struct App {
    pthread_t thread; /* the loop's */
    Config *config;
    Tty *tty;
    Abilities abilities;
    Theme theme;
    Screen *screen;
    bool uses_mouse;
    Geometry geometry;

    Pane *top;
    Jobs jobs;
    bool has_news; /* something happened that a job may be waiting for */

    size_t events;
    size_t count;                              /* typed before a key; 0 if none was */
    const Action *last_action, *action_before; /* or NULL */
    const Action *lost_prompt;                 /* whose prompt could not open; or NULL */
    Error message;
    bool message_is_warning;
    Error refusal; /* of a question, whose answer may already have been typed; or empty */
    bool dirty;
    bool stale; /* progress is worth showing, but not at once */
    bool quits;

    Row row;
    TextBox footer;
};

static inline bool app_is_on_loop(const App *app) {
    return pthread_equal(app->thread, pthread_self());
}

void app_load_theme(App *app);
