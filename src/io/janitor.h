/* A process that removes a folder if we end without having done so, whatever ends us. No handler
 * could: SIGKILL has none, and walking a folder is not safe in one. */
#pragma once

#include <sys/types.h>

/* Zeroed at first. Owns the process, and the pipe whose closing wakes it. */
typedef struct {
    pid_t pid;
    int lifeline;
} Janitor;

/* Where no process can be started, the folder goes without. */
void janitor_start(Janitor *janitor, const char *folder);
/* Ends it, and leaves the folder as it is. */
void janitor_dismiss(Janitor *janitor);
