/* Writing lines of a diff pane's input to a file, without the producer's colours. It is a motion,
 * so it reads on to the end, and a key stops it. */
#pragma once

#include "app/action.h"
#include "base/buffer.h"
#include "base/error.h"

/* Zeroed while nothing is being written. */
typedef struct {
    int fd;
    Buffer path;
    Span lines;    /* that are left; they end with NONE if the input ends them */
    Error failure; /* empty if all was written */
    void (*done)(DiffPane *diff);
} WritingOut;

/* Makes the file, which must be new. Unless that fails, `done` is called once, when the file is
 * closed, and may look at the pane's WritingOut. */
bool writing_out_start(DiffPane *diff, const char *path, Span lines, void (*done)(DiffPane *diff),
                       Error *error);
