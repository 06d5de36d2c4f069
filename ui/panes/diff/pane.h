/* The pane that shows a diff, or any text. Each owns its source, view, place and search. */
#pragma once

#include "app/notebook.h"
#include "app/pane.h"
#include "source/reading.h"
#include "source/watch.h"

typedef struct {
    Repo *repo;           /* borrowed */
    Notebook *notebook;   /* borrowed */
    Reading *reading;     /* the pane takes it, and may replace it on a reload */
    Watch *watch;         /* the pane takes it over; or NULL */
    Reading **returns_to; /* gets the reading back when the pane closes; or NULL, to free it */
} DiffSetup;

/* NULL when memory runs out, with nothing taken. */
DiffPane *diff_open(App *app, DiffSetup setup);
Reading *diff_reading(const DiffPane *diff);

/* Shows a source that is prepared over `diff`, laid out as that is. NULL, with the cause, on
 * failure. */
DiffPane *diff_open_over(const DiffPane *diff, Source *source, Error *error);
