/* Getting a diff pane's views what they cannot get for themselves: the whole texts of files, and
 * notes in their places. What is on screen is fetched unasked. */
#pragma once

#include "app/action.h"
#include "app/job.h"
#include "view/view.h"

/* One of each kind runs at a time, so that a slow one holds up no other. */
typedef enum { FETCH_FOR_COLOUR, FETCH_FOR_USER, FETCH_FOR_NOTES, FETCH_KINDS } FetchKind;

typedef struct {
    Job job;
    struct Fetch *running[FETCH_KINDS];
    struct {
        const View *view; /* NULL if there is none to report */
        size_t file;
        Error cause;
    } failure;
} Fetching;

void fetch_start(DiffPane *diff);
/* Calls off whatever is under way for a view that is about to be freed. */
void fetch_forget(DiffPane *diff, const View *view);

/* None of these waits. A job asks again on each turn, and is woken when the answer may differ. */

typedef enum { TEXT_AT_HAND, TEXT_COMING, TEXT_FAILED } TextState;
TextState fetch_text(DiffPane *diff, View *view, size_t file, Error *error);
/* Whether the view has the notes as the database now has them, or they cannot be read. */
bool fetch_note_set(DiffPane *diff, View *view);
/* Whether those of one file are also in their places. */
bool fetch_notes(DiffPane *diff, View *view, size_t file);
