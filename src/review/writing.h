/* Making notes and replies. */
#pragma once

#include "review/notes.h"
#include "review/page.h"

/* All borrowed. Whatever does not apply to its subject is zeroed. */
typedef struct {
    NoteSubject subject;
    /* From the top of the work tree; absolute for a compared file outside it (see note_path_of);
     * as the patch has it when there is no repository. */
    Slice path;
    Side side;
    Version version;  /* of the file, or of the message */
    const Page *page; /* the version, if it has been read already; or NULL */
    NoteRange range;  /* words within one line, or range_of_lines */
    Slice text;
    Slice commit, title;    /* in whose diff or message it is written */
    const char *patch_file; /* whose review it joins, rather than the branch's; or NULL */
    ReviewVerdict verdict;
    bool suggests;
    Slice suggestion;
    bool is_current; /* the version is known to be that side of the whole change */
} NoteDraft;

/* Both refuse what note_check_text does. */
bool note_add(const Review *review, const NoteDraft *draft, int64_t *id, Error *error);
/* A reply to a reply joins the same thread. */
bool note_reply(const Review *review, int64_t to, Slice text, int64_t *id, Error *error);

/* A random uid that the caller frees, or NULL when memory runs out. */
char *note_new_uid(void);

/* Such a uid comes through an export, or a forge's comment, as it is. */
static inline bool note_is_uid(Slice text) {
    enum { LONGEST_UID = 64 };
    return text.len > 0 && text.len <= LONGEST_UID && slice_span(text, HEX_DIGITS) == text.len;
}

/* Who writes, and where. Zeroed at first; owns its parts, which are NUL-terminated. */
typedef struct {
    Buffer author, review, head;
} Byline;

bool byline_find(const Review *review, const char *patch_file, Byline *byline, Error *error);
void byline_free(Byline *byline);

/* Fills a zeroed note, ready for notes_store. Its version may borrow from the draft. Release it
 * regardless. */
bool note_make(const Byline *byline, const NoteDraft *draft, WholeNote *out, Error *error);
