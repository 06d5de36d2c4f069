/* Hands a filter's view what it cannot get for itself, waiting for it: the whole texts of files,
 * for their syntax colour, and on a terminal the notes. */
#pragma once

#include "review/database.h"
#include "source/source.h"
#include "view/model/item.h"

/* Borrows everything. It points into itself, so it must not be moved. Threads may share one that
 * has no notes. */
typedef struct {
    Origin origin;
    Review review; /* with no database, notes are not shown */
    Stop for_texts, for_notes;
    bool has_read_notes;
    Error problem; /* the first that kept a note from being shown; or empty */
} Supplier;

void supplier_init(Supplier *supplier, const Source *source, Repo *repo);
/* If the user `is_waiting` for a prompt, git and the database get only a moment. */
void supplier_add_notes(Supplier *supplier, Database *database, bool is_waiting);

/* One view's progress. Zeroed at first. */
typedef struct {
    size_t files_entered;
    size_t texts_found, texts_missing;
} Supplied;

/* Call it before each item is painted. */
void supply_item(Supplier *supplier, View *view, const Item *item, Supplied *supplied);
