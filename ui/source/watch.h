/* Says when a source may have changed, at next to no cost while it has not. Single files are
 * checked by their timestamps. Folders are watched where the system can, and since a command may
 * depend on anything, it is also run again now and then. */
#pragma once

#include "source/source.h"

/* A way to add folders to a watch from another thread. The user of one closes the descriptor. */
struct Folders {
    int fd; /* -1 where the system cannot watch */
    const Stop *stop;
};

/* These may take long. Each is false if some folder could not be watched. */
bool folders_add(Folders *folders, const char *root, size_t depth);
/* The work tree, and what says which commit and index it is compared with. */
bool folders_add_repository(Folders *folders, const RepoPaths *paths);

/* The same, for the `add_folders` of a SourceType. */
bool folders_add_work_tree(const Source *source, Git git, Folders *folders);
/* A number that changes with the file at `path`; 0 for a folder. */
uint64_t watch_stamp_of(const char *path);

/* Borrows the source. Times are in milliseconds. */
typedef struct {
    const Source *source;
    int fd;          /* readable when a watched folder changes; or -1 */
    bool covers;     /* the watched folders are all that the source depends on */
    bool needs_walk; /* the source should add its folders again */
    bool stirred;
    uint64_t stamp; /* of single files; 0 for other input */
    int64_t finished, cost, rest;
} Watch;

/* Call it before the source is first started. */
void watch_init(Watch *watch, const Source *source, int64_t now);
void watch_free(Watch *watch);

/* A descriptor for Folders, and the outcome of adding them. */
int watch_share(Watch *watch);
void watch_end_walk(Watch *watch, bool covers);

/* When watch_is_due should next be called. */
int64_t watch_deadline(const Watch *watch);
void watch_take_events(Watch *watch);
bool watch_is_due(Watch *watch, int64_t now);
/* Takes the outcome of a reload that started at `started`, to pace the next. */
void watch_reloaded(Watch *watch, int64_t started, int64_t now, bool changed);
