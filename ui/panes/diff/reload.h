/* Reading the source again beside the view on screen, which stays until the new one is good. */
#pragma once

#include "app/action.h"
#include "app/task.h"
#include "source/reading.h"
#include "source/watch.h"

typedef struct {
    Job job;
    Task *preparing; /* or NULL */
    Reading *fresh;  /* owned; or NULL */
    bool by_itself;
    bool is_fetching;            /* from a forge, while `preparing` */
    Error news;                  /* of that */
    bool is_judged, has_changed; /* once `fresh` has been read, and is to take over */
    int64_t started;
    /* Of a refresh that is owed, until a reading takes over. */
    bool is_owed;
    Source *successor;              /* held; or NULL */
    void (*landed)(DiffPane *diff); /* or NULL */
    ItemId cursor;                  /* when it was asked for */
    bool is_stale;                  /* what it shows was changed, and it cannot be read again */
    Error failure;                  /* shown until a reload succeeds */
    Watch watch;                    /* with no source if nothing is watched */
} Reloading;

/* Takes over `watch`, which may be NULL. */
void reload_init(DiffPane *diff, const Watch *watch);
void reload_free(DiffPane *diff);

void reload_start(DiffPane *diff, bool by_itself);
/* Reloads after twain itself has changed things, without a message. From then on the pane shows
 * `successor`, which it takes, unless that is NULL. `landed` is optional, and places the cursor
 * unless the user has moved it. */
void reload_refresh(DiffPane *diff, Source *successor, void (*landed)(DiffPane *diff));
/* Whether the view is about to be replaced by one. */
bool reload_is_refreshing(const DiffPane *diff);
/* What it will read. */
Source *reload_source(const DiffPane *diff);
void reload_mark_stale(DiffPane *diff);
/* Calls off one that the user asked for. */
void reload_cancel(DiffPane *diff);
void act_reload(const Call *call);
