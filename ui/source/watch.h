/* Says when the input may have changed, at next to no cost while it has not. Single files are
 * checked by their timestamps. Folders are watched where the system can, and since a command may
 * depend on anything, it is also run again now and then. */
#pragma once

#include "source/input.h"

/* Borrows the input. Times are in milliseconds. */
typedef struct {
    const Input *input;
    int fd;      /* readable when a watched folder changes; or -1 */
    bool covers; /* the watched folders are all that the input depends on */
    bool needs_walk, stirred;
    uint64_t stamp; /* of single files; 0 for other input */
    int64_t finished, cost, rest;
} Watch;

void watch_init(Watch *watch, const Input *input, int64_t now);
void watch_free(Watch *watch);

/* When watch_is_due should next be called. */
int64_t watch_deadline(const Watch *watch);
void watch_take_events(Watch *watch);
bool watch_is_due(Watch *watch, int64_t now);
/* Takes the outcome of a reload that started at `started`, to pace the next. */
void watch_reloaded(Watch *watch, int64_t started, int64_t now, bool changed);
