/* Changing a stored note, and waiting for notes, for the diff and the panes that open over it. */
#pragma once

#include "panes/diff/motion.h"

typedef enum {
    NOTE_EDIT,
    NOTE_REPLY,
    NOTE_APPLY,
    NOTE_RESOLVE,
    NOTE_DELETE,
    NOTE_RESTORE
} NoteChange;

/* Any change but an edit or a reply. NOTE_RESTORE needs no id. */
void note_change(DiffPane *diff, NoteChange change, int64_t id);
/* After a write that was awaited: goes on awaiting until its result is on show. */
void notes_await_result(DiffPane *diff);

/* For a MotionType: arrives when the current file's notes are in their places. */
MotionState notes_await_current(DiffPane *diff, Motion *motion);
void notes_describe_wait(const DiffPane *diff, Buffer *out);
/* Whether the notes have been read, and renamed files have had a moment since `job` started. */
bool notes_await_set(DiffPane *diff, Job *job);
/* Says `none`, unless the reason is that the notes could not be read. */
void notes_say_none(const DiffPane *diff, const char *none);
