/* Everything that is uncommitted, as one text: a heading for each section, then git's patches. */
#pragma once

#include "base/sink.h"
#include "base/strings.h"
#include "git/repo.h"
#include "stage/section.h"

/* The text, kept by file, so that a later inventory need only look at what was touched. */
typedef struct Inventory Inventory;

/* Borrows everything. The lists are sorted. */
typedef struct {
    Sections wanted;
    Sections headed;       /* these get their heading even when they are empty */
    size_t context;        /* NONE leaves it to git's configuration */
    const Strings *paths;  /* or NULL for all */
    const Strings *opened; /* folded paths that are to be shown after all */
    /* Optional: only the contents of the tracked `touched` files have changed since `earlier`. */
    const Inventory *earlier;
    const Strings *touched;
} InventoryRequest;

/* Streams the text. It changes nothing in the repository. The caller frees the result. */
Inventory *inventory_take(Git git, InventoryRequest request, Sink out, Error *error);
/* Takes NULL. */
void inventory_free(Inventory *inventory);
