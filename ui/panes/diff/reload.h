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
    bool is_judged, has_changed; /* once `fresh` has been read, and is to take over */
    int64_t started;
    Error failure; /* shown until a reload succeeds */
    Watch watch;   /* with no source if nothing is watched */
} Reloading;

/* Takes over `watch`, which may be NULL. */
void reload_init(DiffPane *diff, const Watch *watch);
void reload_free(DiffPane *diff);

void reload_start(DiffPane *diff, bool by_itself);
/* Calls off one that the user asked for. */
void reload_cancel(DiffPane *diff);
void act_reload(const Call *call);
