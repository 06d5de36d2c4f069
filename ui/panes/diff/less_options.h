/* In less, `-` and a letter switch an option. Here `-` moves the current line up, and the letter is
 * a key of its own, so the pair needs care: see docs/less.md. */
#pragma once

#include "app/pane.h"
#include "panes/diff/marks.h"

/* Zeroed at first. */
typedef struct {
    size_t letter_event; /* the number that a key straight after a lone `-` would have */
    Mark before;         /* that `-` */
    const Action *asked; /* that awaits a yes */
} LessOptions;

/* The diff pane's `harmless_key`. */
bool less_options_take_key(Pane *pane, KeyCode key, const Action *action, size_t count);
