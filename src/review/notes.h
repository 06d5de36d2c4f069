/* Notes in storage. */
#pragma once

#include "base/side.h"
#include "base/vec.h"
#include "review/database.h"
#include "review/kept.h"

/* The numbers of both are stored. */
typedef enum { ON_CODE = 0, ON_FILE = 1, ON_MESSAGE = 2, ON_REVIEW = 3 } NoteSubject;
typedef enum {
    VERDICT_COMMENT = 0,
    VERDICT_APPROVE = 1,
    VERDICT_REQUEST_CHANGES = 2
} ReviewVerdict;

#define SUBJECT_WORDS "code|file|message|review"
#define VERDICT_WORDS "comment|approve|request-changes"

/* What has happened to a note's code since it was written. */
typedef enum { FATE_UNKNOWN, FATE_UNTOUCHED, FATE_NEARBY, FATE_CHANGED } Fate;

typedef struct Note Note;
typedef VEC(Note) Notes;

/* Owns its strings and replies. A string that was never recorded is "". */
struct Note {
    int64_t id;      /* from 1; never used again */
    int64_t kept;    /* names the version it was made against */
    int64_t parent;  /* of a reply; else 0 */
    int64_t created; /* seconds since 1970, or 0 */
    int64_t edited;
    NoteSubject subject;
    ReviewVerdict verdict;
    Side side;
    bool resolved;
    bool whole;      /* on whole lines rather than words */
    bool is_apart;   /* when it was made, its code was not in that side of the whole change */
    bool is_trimmed; /* its kept version is the part of a large file around it */
    bool suggests;
    NoteRange range; /* in the kept version */
    char *path;      /* "" for a note on a message or a review */
    char *head;      /* the commit checked out, or the review's, when it was made */
    char *review, *uid, *author;
    char *commit, *title; /* of the commit whose diff or message it was written on */
    Buffer quote;         /* lines are joined by LF, with none after the last */
    Buffer text;
    Buffer suggestion; /* the lines to put in the place of its own, each ending with LF */
    Notes replies;

    /* Not stored. */
    char *moved_to;    /* if the file is known to have another path now; else NULL */
    bool was_sought;   /* under another path */
    bool is_guessed;   /* `moved_to` is our guess, not git's */
    bool is_displaced; /* another file has taken `path` */
    /* In the whole change of a review, as fates.h finds them. */
    Fate fate;
    size_t line_now;  /* or 0 */
    bool is_restored; /* it was made on removed code, which is back */
};

/* A note with its replies, and the version that they keep: what it takes to store them. */
typedef struct {
    Note note;
    KeptVersion kept;
} WholeNote;

void notes_free(Notes *notes);
void notes_drop_resolved(Notes *notes);
void whole_note_free(WholeNote *deleted);

/* Takes over what is known of where its file and code went. False when memory runs out. */
bool note_copy_move(Note *note, const Note *known);

/* Both replace its uid, the second with a hash's digits. False when memory runs out. */
bool note_give_uid(Note *note, Slice uid);
bool note_give_hashed_uid(Note *note, uint64_t hash);
/* For bsearch, with an id as the key. */
int note_order_by_id(const void *wanted, const void *note);

/* Replaces `notes`, which is zeroed or an earlier list, with the notes in order of id, each with
 * its replies: those of the review that is meant, or all. A failure leaves it as it was. */
bool notes_list(const Review *review, Notes *notes, Error *error);

/* Stores notes, all or none, each under its id or else a new one, which it is given. Unless
 * `added` is NULL, they may be there already: of one whose uid is, only new replies and its being
 * resolved are taken, and `*added` counts the notes and replies that were new. */
bool notes_store(const Review *review, WholeNote *notes, size_t count, size_t *added, Error *error);

/* Refuses a text that is blank or longer than LIMIT_NOTE_BYTES. */
bool note_check_text(Slice text, Error *error);
bool note_edit(const Review *review, int64_t id, Slice text, Error *error);
/* A reply's id stands for its thread. */
bool note_resolve(const Review *review, int64_t id, bool resolved, Error *error);

/* Its replies go with it. Unless `undo` is NULL, success fills it, and the caller releases it with
 * whole_note_free. */
bool note_delete(const Review *review, int64_t id, WholeNote *undo, Error *error);
/* Brings a note back under its id. */
bool note_restore(const Review *review, WholeNote *deleted, Error *error);

static inline const char *note_path_now(const Note *note) {
    return note->moved_to ? note->moved_to : note->path;
}

static inline bool note_has_file(const Note *note) {
    return note->subject == ON_CODE || note->subject == ON_FILE;
}

/* A rename can show as a deletion and a creation; each note belongs to one of them. */
static inline bool note_may_be_in(const Note *note, bool is_creation, bool is_deletion) {
    return note_has_file(note) &&
           (note->side == SIDE_OLD ? !is_creation : !(is_deletion && note->moved_to));
}

/* Whether the note is on the file with that path, then or now. */
static inline bool note_is_on(const Note *note, Slice path) {
    return slice_is(path, note->path) || slice_is(path, note_path_now(note));
}

/* Whether it was written on the commit with that id. Either may be abbreviated. */
static inline bool note_is_of_commit(const Note *note, Slice id) {
    size_t len = min_size(id.len, strlen(note->commit));
    return len > 0 && memcmp(note->commit, id.ptr, len) == 0;
}

/* One of the words between bars. */
static inline Slice word_at(const char *words, unsigned index) {
    Slice rest = slice_of(words);
    while (index-- > 0)
        slice_cut(&rest, '|');
    return slice_cut(&rest, '|');
}
