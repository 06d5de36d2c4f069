/* The viewer's way to the notes database, shared by all its diffs. Reads and writes are tasks that
 * run in turn, and each leaves a fresh set of notes behind. */
#pragma once

#include "app/prompt.h"
#include "app/task.h"
#include "review/note_set.h"

typedef struct Notebook Notebook;

/* Borrows both, and must outlast the app. It reads nothing until it is asked to. */
Notebook *notebook_new(Repo *repo, Database *database);
/* Shows any text that could not be stored, so the screen must be closed first. */
void notebook_report_unsaved(const Notebook *notebook);
void notebook_free(Notebook *notebook);

/* Reads the notes if they were never read, or if any process has written since. It looks once for
 * each key, at the cost of one small read. */
void notebook_refresh(App *app, Notebook *notebook);
/* From now on, it has the notes of this review alone, and new ones join it. Keeps a hold. */
void notebook_use_review(App *app, Notebook *notebook, Snapshot *snapshot);
/* Looks for renamed files anew, since the work tree may have changed. */
void notebook_seek_renames(App *app, Notebook *notebook);

/* NULL until they have been read. Borrowed until the loop next turns. */
NoteSet *notebook_notes(const Notebook *notebook);
/* Whether a read or a write is under way, and whether a search for renamed files is. */
bool notebook_is_busy(const Notebook *notebook);
bool notebook_is_seeking(const Notebook *notebook);
/* NULL, or why the notes could not be read. */
const char *notebook_problem(const Notebook *notebook);
/* For a task's own use. It must hold the snapshot, which may be NULL. */
Review notebook_review(const Notebook *notebook, const Task *task, const Snapshot *snapshot);
/* The texts that were typed at the note prompt. */
History *notebook_drafts(Notebook *notebook);
/* Keeps a text that could not be stored, for notebook_report_unsaved. */
void notebook_keep_unsaved(Notebook *notebook, Slice where, Slice text);

typedef struct NoteWrite NoteWrite;
typedef VEC(WholeNote) DeletedNotes;

typedef struct {
    /* On a thread. Only writes use `deleted`, which is what can be brought back. */
    bool (*write)(NoteWrite *write, const Review *review, DeletedNotes *deleted, Error *error);
    /* On the loop, with `task.ok` and `task.error` set. Panes may be gone, unless the task
     * `was_awaited`. */
    void (*done)(App *app, NoteWrite *write);
    void (*release)(NoteWrite *write); /* optional */
} NoteWriteType;

/* The first member of each kind's own struct. */
struct NoteWrite {
    Task task;
    const NoteWriteType *type;
    Notebook *notebook;
    Snapshot *snapshot; /* held; or NULL */
    NoteSet *earlier, *fresh;
    Error read_error;
};

/* As task_new. Give it to notebook_write, which lets it finish whatever keys follow. */
void *note_write_new(App *app, Notebook *notebook, const NoteWriteType *type, size_t size);
void notebook_write(App *app, NoteWrite *write, bool is_awaited);
