/* What is inside a diff pane, for its parts and for the panes that open over it. Each part's state
 * is declared in that part's own header. */
#pragma once

#include "app/app.h"
#include "app/notebook.h"
#include "panes/diff/acting.h"
#include "panes/diff/fetch.h"
#include "panes/diff/landing.h"
#include "panes/diff/less_options.h"
#include "panes/diff/motion.h"
#include "panes/diff/naming.h"
#include "panes/diff/outside.h"
#include "panes/diff/reload.h"
#include "panes/diff/reviewing.h"
#include "panes/diff/search.h"
#include "panes/diff/writing_out.h"
#include "panes/tree.h"
#include "source/reading.h"

/* Owns its reading and its parts' jobs. Borrows the repo and the notebook. */
struct DiffPane {
    Pane pane;
    Repo *repo;
    Notebook *notebook;
    Reading *reading;
    Reading **returns_to; /* where the reading goes when the pane closes; or NULL */

    Motion motion;
    Fetching fetching;
    Reloading reloading;
    PendingMarks pending_marks;
    Searching searching;
    Naming naming;
    Landing landing;
    Acting acting;
    Marks marks;
    LessOptions less_options;
    Outside outside;
    WritingOut writing_out;
    Tree tree;

    Job reader;
    bool said_failure;
    size_t listers; /* panes that want all the files read, to list them */

    /* Of the last frame. */
    bool was_drawn;
    RowPos drawn_top;
    Span drawn_files;
    bool drew_end; /* so new input would appear on screen */
};

static inline App *diff_app(const DiffPane *diff) {
    return diff->pane.app;
}

static inline View *diff_view(const DiffPane *diff) {
    return diff->reading->view;
}

static inline Viewport *diff_viewport(const DiffPane *diff) {
    return &diff->reading->viewport;
}

static inline const Document *diff_document(const DiffPane *diff) {
    return &diff->reading->feed.document;
}

static inline const Outline *diff_outline(const DiffPane *diff) {
    return &diff_document(diff)->outline;
}

/* NULL unless it shows a review. */
static inline Snapshot *diff_snapshot(const DiffPane *diff) {
    return diff->reading->feed.run.snapshot;
}

/* The current line's item if it belongs to a file; otherwise says so. */
bool diff_file_item(const DiffPane *diff, Item *item);
/* The file that the cursor is in or, between files, comes to next. NONE if none shows. */
size_t diff_current_file(const DiffPane *diff);
void diff_go_to_line(DiffPane *diff, size_t line);
void diff_go_to_file(DiffPane *diff, size_t file);
/* Puts the cursor on the file's heading, scrolling only if need be. */
void diff_reveal_heading(DiffPane *diff, size_t file);

/* The commit that an item belongs to, as an index in the outline; or NONE. */
size_t diff_commit_of(const DiffPane *diff, const Item *item);
/* The line that stands for an item in its commit: its file's first, or else its own. */
size_t diff_line_in_commit(const DiffPane *diff, const Item *item);
/* Adds the id of the commit that the current line belongs to. False if there is none. */
bool diff_add_commit_id(const DiffPane *diff, Buffer *id);
