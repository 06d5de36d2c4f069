/* Changing the index and the work tree from a diff pane: one step at a time, each on a thread, and
 * each followed by a refresh. It remembers the steps, for undoing. */
#pragma once

#include "app/action.h"
#include "review/note_set.h"
#include "source/source.h"
#include "stage/plan.h"
#include "stage/undo.h"
#include "view/move/resting.h"

typedef struct {
    Done done;
    size_t deleted_notes; /* at the time, since one key undoes both in order */
} Undoable;

/* Zeroed at first. Owns the history. */
typedef struct {
    struct Act *running; /* or NULL */
    VEC(Undoable) history;
    size_t deleted_notes;
    Resting resting;
    ItemId cursor; /* when the latest step began */
    /* A key that was waiting its turn when another came. */
    struct {
        size_t event, count;
        int argument;
    } interrupted;
} Acting;

/* Whether a step, or the refresh after it, is under way. */
bool acting_is_busy(const DiffPane *diff);
/* Whether the latest thing to undo is a step, rather than the deletion of a note, or nothing. */
bool acting_can_undo(const DiffPane *diff);

/* None of these may be called while a step is running. This one takes the picking and the
 * `successor`, which is as for reload_refresh. */
void acting_start(DiffPane *diff, Picking *picking, Deed deed, Source *successor);
/* Keeps a hold on the set, which has the note. */
void acting_apply_suggestion(DiffPane *diff, NoteSet *notes, const Note *note);
/* Undoes the latest step of the history, which must have one. */
void acting_undo(DiffPane *diff);
void acting_free(DiffPane *diff);
