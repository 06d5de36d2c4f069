/* What a text that is being typed is for. It passes from the prompt to the write, and back if that
 * fails. */
#pragma once

#include "panes/diff/state.h"
#include "review/writing.h"

/* Zeroed at first. Owns or holds its parts. */
typedef struct {
    int64_t id; /* of the note that is being edited or answered; 0 for a new one */
    bool replies;
    Buffer before;   /* the text that the prompt started with */
    Buffer where;    /* such as "path:line" */
    NoteDraft draft; /* of a new note, but for whatever it would borrow */
    Source *source;
    FilePatch patch; /* of a message, it has only the commit */
    FileText *text;  /* if it was at hand */
    Buffer message;
} NoteTarget;

void note_target_free(NoteTarget *target);

/* A new note on the selection or the current line: code, a file's heading, a commit's message, or
 * the heading of a review. */
bool note_target_here(DiffPane *diff, NoteTarget *target, Error *error);
/* A suggestion for those lines, which it puts in `before`. */
bool note_target_suggestion(DiffPane *diff, NoteTarget *target, Error *error);
void note_target_review(ReviewVerdict verdict, NoteTarget *target);

void note_target_add_label(const NoteTarget *target, Buffer *label);
/* For a task. */
bool note_target_write(NoteTarget *target, const Review *review, Slice text, Error *error);
