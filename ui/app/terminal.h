/* Handing the terminal to another program, and taking it back. */
#pragma once

#include "app/app.h"
#include "io/child.h"

/* Whether what the program wrote stays on screen until Enter is pressed. */
typedef enum { PAUSE_NEVER, PAUSE_ON_FAILURE, PAUSE_ALWAYS } Pause;

/* Borrows everything. */
typedef struct {
    const char *name; /* for messages */
    Program program;
    /* Optional: starts it instead. */
    bool (*start)(const void *context, ChildStreams streams, pid_t *pid, Error *error);
    const void *context;
    const char *input; /* the path of a file for its standard input; NULL for the terminal */
    Pause pause;
} Handover;

/* Returns the status as child_run does; unless that is 0, `error` says how it ended. */
int terminal_hand_over(App *app, Handover handover, Error *error);
