/* The prompt in which a note is written or edited. Typed text is never lost: it is saved, or kept
 * in the prompt, or shown on exit. */
#pragma once

#include "panes/diff/note_changes.h"

enum { IN_PROMPT, IN_EDITOR, AS_SUGGESTION };
void act_write_note(const Call *call);
/* Its argument is a ReviewVerdict. */
void act_give_verdict(const Call *call);

/* Opens the prompt to edit or answer the note with `id`, and makes any other change at once. */
void note_prompt_or_change(DiffPane *diff, NoteChange change, int64_t id);
