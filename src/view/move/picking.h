/* What staging and its kin act on: the selection, or else what the cursor is in. */
#pragma once

#include "stage/pick.h"
#include "view/layout/tree.h"
#include "view/move/viewport.h"

typedef enum {
    UNIT_NOTHING,
    UNIT_WORDS,
    UNIT_LINES,
    UNIT_HUNK,
    UNIT_FILE,
    UNIT_FOLDER,
    UNIT_SECTION, /* or a commit */
} PickUnit;

/* Borrows the viewport. */
typedef struct {
    const Viewport *viewport;
    bool in_tree;
    TreePos row; /* of the tree, if that has the keys */
} Pointer;

PickUnit picking_unit(Pointer pointer);

/* Zeroed but for `for_patch`. Owns the rest. */
typedef struct {
    bool for_patch; /* whole files get their rows too, and a change of type stays two files */
    PickUnit unit;
    Picks picks;       /* with NO_SECTION, unless the view knows better */
    VEC(size_t) files; /* the view's index of each */
    bool is_filtered;  /* the filter kept some of the unit out */
    Error what;        /* such as "2 lines of a.c" */
} Picking;

/* Fails, with the reason, if there is no change there. The files must be whole. */
bool picking_make(Pointer pointer, Picking *out, Error *error);
/* Picks every file, whatever the filter hides. */
bool picking_make_all(const View *view, Picking *out, Error *error);
void picking_free(Picking *picking);
/* Whether the file stands for untracked ones whose lines were left out. */
bool picking_is_folded(const View *view, size_t file);
