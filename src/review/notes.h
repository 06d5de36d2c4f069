/* Notes in storage. */
#pragma once

#include "base/side.h"
#include "base/vec.h"
#include "review/database.h"
#include "review/version.h"

/* Owns its strings. */
typedef struct {
    int64_t id;   /* from 1; never used again */
    int64_t kept; /* names the version it was made against */
    Side side;
    bool resolved;
    bool whole;      /* on whole lines rather than words */
    NoteRange range; /* in the kept version */
    char *path;
    char *moved_to;  /* if the file is known to have another path now; else NULL */
    bool was_sought; /* under another path */
    char *head;      /* the commit checked out when it was made, or "" */
    Buffer quote;    /* lines are joined by LF, with none after the last */
    Buffer text;
} Note;

typedef VEC(Note) Notes;

/* All borrowed. */
typedef struct {
    /* From the top of the work tree; absolute for a compared file outside it (see note_path_of);
     * as the patch has it when there is no repository. */
    Slice path;
    Side side;
    Version version;
    NoteRange range; /* words within one line, or range_of_lines */
    Slice text;
} NoteDraft;

/* Owns what `version` points to. */
typedef struct {
    Version version;
    Buffer text;
    VEC(uint32_t) numbers;
} KeptVersion;

/* What it takes to undo a deletion. */
typedef struct {
    Note note;
    KeptVersion kept;
} DeletedNote;

/* Replaces `notes`, which is zeroed or an earlier list, with every note in order of id. A failure
 * leaves it as it was. */
bool notes_list(const Review *review, Notes *notes, Error *error);
void notes_free(Notes *notes);

/* Both refuse a text that is blank or longer than LIMIT_NOTE_BYTES. */
bool note_add(const Review *review, const NoteDraft *draft, int64_t *id, Error *error);
bool note_edit(const Review *review, int64_t id, Slice text, Error *error);
bool note_resolve(const Review *review, int64_t id, bool resolved, Error *error);

/* Unless `undo` is NULL, success fills it, and the caller releases it with deleted_note_free. */
bool note_delete(const Review *review, int64_t id, DeletedNote *undo, Error *error);
/* Brings a note back under its id. */
bool note_restore(const Review *review, const DeletedNote *deleted, Error *error);
void deleted_note_free(DeletedNote *deleted);

/* Reads the version that `note` was made against into a zeroed `kept`, which the caller releases
 * even after a failure. It is empty if the note has been deleted since it was listed. */
bool note_read_kept(const Review *review, const Note *note, KeptVersion *kept, Error *error);
void kept_version_free(KeptVersion *kept);

static inline const char *note_path_now(const Note *note) {
    return note->moved_to ? note->moved_to : note->path;
}

/* A rename can show as a deletion and a creation; each note belongs to one of them. */
static inline bool note_may_be_in(const Note *note, bool is_creation, bool is_deletion) {
    return note->side == SIDE_OLD ? !is_creation : !(is_deletion && note->moved_to);
}

/* Whether the note is on the file with that path, then or now. */
static inline bool note_is_on(const Note *note, Slice path) {
    return slice_is(path, note->path) || slice_is(path, note_path_now(note));
}
