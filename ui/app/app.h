/* The full-screen viewer, as its panes and jobs see it: the terminal, the message, and when to
 * draw. Everything here is for the loop's thread only. */
#pragma once

#include "app/job.h"
#include "app/pane.h"
#include "cli/config.h"
#include "term/screen.h"

/* Where things are on the screen. */
typedef struct {
    size_t columns, rows;
    size_t top, height; /* of the content, between the two bars */
} Geometry;

const Config *app_config(const App *app);
Geometry app_geometry(const App *app);
Screen *app_screen(const App *app);
const Tty *app_tty(const App *app);
/* How many keys and clicks there have been. */
size_t app_event_count(const App *app);
/* Whether the action that is running came straight after the one with that name. */
bool app_follows(const App *app, const char *action);

/* Either stays until the next key. */
__attribute__((format(printf, 2, 3))) void app_say(App *app, const char *format, ...);
void app_warn(App *app, const char *text);

/* Warns that a yes-or-no question will not be asked. A `y` or `n` that follows does nothing. */
void app_refuse_question(App *app, const char *text);
/* Asks for a frame: at once, or when progress is next worth showing. */
void app_redraw(App *app);
void app_show_progress(App *app);
/* Lets every pane adapt to the terminal, and to what has been read. */
void app_fit(App *app);
void app_quit(App *app);

/* For a pane's `paint`: an empty row to fill, and putting it `y` rows into the content. */
Row *app_start_row(App *app, size_t width);
void app_put_row(App *app, size_t y, size_t x);
/* Adds "KEY meaning" for the action with that name, if it has a key. */
void app_add_hint(const App *app, const char *action, const char *meaning, Buffer *out);

/* Takes the terminal again after a resize, or after screen_leave. */
void app_resume_screen(App *app);
/* Stops until the shell continues us. */
void app_suspend(App *app, bool whole_job);
