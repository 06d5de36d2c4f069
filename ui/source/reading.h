/* One reading of a source, with the view of it and the place in it. A reload makes another. */
#pragma once

#include "cli/config.h"
#include "source/feed.h"
#include "view/move/viewport.h"

/* Owns its parts. */
typedef struct {
    Feed feed;
    View *view;
    Viewport viewport;
    const Options *options; /* borrowed */
    bool follows_less;      /* $LESS is in force, until the input turns out to be a diff */
} Reading;

/* Starts a source that is prepared, as feed_open does. NULL, with the cause, on failure. */
Reading *reading_open(Source *source, const Config *config, bool viewed, Error *error);
/* Takes NULL. `may_wait` is as for feed_free. */
void reading_free(Reading *reading, bool may_wait);

/* Whether what has been read has neither a file's diff nor a commit. */
bool reading_is_text(const Reading *reading);

/* Gives the view its options as they are at the start. */
void reading_reset_options(Reading *reading);
void reading_copy_options(Reading *reading, const Reading *model);
/* Drops what $LESS asked for, once a file's diff has come. */
void reading_adapt(Reading *reading);

/* Whether all that has been read, printed with nothing folded, leaves room for a shell's prompt.
 * Text does not fit if its lines would be cut off. */
bool reading_fits(Reading *reading, size_t rows);
