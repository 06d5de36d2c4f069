/* Something that the user can ask for, by key or by name. */
#pragma once

#include "base/slice.h"

typedef struct App App;
typedef struct DiffPane DiffPane;

typedef struct {
    App *app;
    DiffPane *diff; /* NULL unless that is the pane on top */
    int argument;   /* from the action's row */
    size_t count;   /* typed before the key; 0 if none was */
} Call;

typedef enum {
    IN_DIFF,
    ASKS_IN_DIFF,     /* for a line, which is taken even where the action cannot run */
    ASKS_KEY_IN_DIFF, /* the same, for one key */
    IN_ANY_PANE,
    EVEN_IN_PROMPTS
} Scope;

typedef struct {
    const char *name, *keys, *help;
    void (*run)(const Call *call);
    int argument;
    Scope scope;
} Action;

/* Actions under one heading of the help. A row with no name ends the list. */
typedef struct {
    const char *heading;
    const Action *rows;
} ActionGroup;

/* `action` may be NULL. */
static inline bool action_is(const Action *action, const char *name) {
    return action && strcmp(action->name, name) == 0;
}

/* The arguments that several handlers share. */
enum { BACKWARD, FORWARD };
typedef enum {
    MOVE_DOWN,
    MOVE_UP,
    MOVE_CURSOR_DOWN,
    MOVE_CURSOR_UP,
    MOVE_PAGE_DOWN,
    MOVE_PAGE_UP,
    MOVE_HALF_DOWN,
    MOVE_HALF_UP,
    MOVE_TOP,
    MOVE_BOTTOM,
} Move;
