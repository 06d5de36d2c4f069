/* The keys that are bound to actions. */
#pragma once

#include "app/action.h"
#include "base/error.h"
#include "term/key.h"

enum { MOST_BINDINGS = 400, MOST_GROUPS = 16 };

/* Borrows the rows of the groups, a list that ends with an empty one. */
typedef struct {
    ActionGroup groups[MOST_GROUPS];
    struct {
        KeyCode key;
        const Action *action;
    } bindings[MOST_BINDINGS];
    size_t count;
} Keymap;

void keymap_init(Keymap *keymap, const ActionGroup *groups);
/* Its actions take their keys from any others. */
void keymap_add_group(Keymap *keymap, ActionGroup group);
/* Gives the named action exactly `keys`, a list of names, taking them from any other action. */
bool keymap_bind(Keymap *keymap, const char *name, const char *keys, Error *error);
/* NULL if the key does nothing. */
const Action *keymap_action(const Keymap *keymap, KeyCode key);
/* The action with a name that the program itself gives, which must exist. */
const Action *keymap_named(const Keymap *keymap, const char *name);
/* Action number `index` of all groups together; NULL past the last. */
const Action *keymap_nth(const Keymap *keymap, size_t index);
/* Adds the names of the action's first `most` keys. */
void keymap_add_keys(const Keymap *keymap, const Action *action, size_t most, Buffer *out);
/* Replaces `out` with as many of them as fit in `width` columns. */
void keymap_fit_keys(const Keymap *keymap, const Action *action, size_t width, Buffer *out);
