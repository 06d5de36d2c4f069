/* The prompt in which a note is written or edited. Typed text is never lost: it is saved, or kept
 * in the prompt, or shown on exit. */
#pragma once

#include "panes/diff/note_changes.h"

enum { IN_PROMPT, IN_EDITOR };
void act_write_note(const Call *call);

/* Opens the prompt on the note with `id` for NOTE_EDIT, and makes any other change at once. */
void note_prompt_or_change(DiffPane *diff, NoteChange change, int64_t id);
