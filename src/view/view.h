/* A document as it is being looked at: the options, folds and expanded context, and the caches
 * behind its rows. It has no position; see viewport.h for that. */
#pragma once

#include "view/model/colouring.h"

typedef enum { LAYOUT_AUTO, LAYOUT_UNIFIED, LAYOUT_SPLIT } Layout;
enum { SPLIT_FROM_COLUMNS = 160 };

typedef struct {
    Layout layout;
    Highlight highlight;
    size_t tab_width;
    bool wrap, ascii, moved, fold_generated;
} ViewOptions;

typedef enum {
    STATE_FOLD_DECIDED = 1 << 0,
    STATE_FOLDED = 1 << 1,
    STATE_WHOLE = 1 << 2, /* every gap is expanded */
    STATE_NO_SOURCE = 1 << 3,
    STATE_VIEWED_KNOWN = 1 << 4,
    STATE_VIEWED = 1 << 5,
    STATE_FOLD_BY_HAND = 1 << 6,
} FileState;

/* Context shown in the gap before input line `line`: after the previous hunk, and before the next.
 */
typedef struct {
    uint32_t line, below, above;
} Expansion;

typedef enum { FOLD_ALL_UNSET, FOLD_ALL_CLOSED, FOLD_ALL_OPEN } FoldAll;

typedef struct Annotations Annotations;
typedef struct Search Search;
typedef struct ItemLayout ItemLayout;

/* Owns its caches, state and annotations. Borrows the document, origin, languages and search. */
typedef struct {
    const Document *document;
    const Outline *outline;
    ViewOptions options;
    size_t width;
    bool split;
    bool folds;        /* false when printing, where nobody could open one */
    bool hides_counts; /* of the last file, which is being printed before all of it has come */
    size_t shift;      /* columns scrolled sideways */
    FoldAll fold_all;  /* for files that were not folded one by one since */
    bool has_expansions;
    size_t epoch;             /* changes whenever rows may have */
    Annotations *annotations; /* or NULL */
    Search *search;           /* whose matches are shown, or NULL */
    size_t wanted_source;     /* a file on show whose whole text would improve its colours */
    size_t layouts_made;      /* the measure of work in tests */

    Reader reader;
    Moved moved;
    Pairings pairings;
    FileTexts texts;
    Colouring colouring;
    ItemLayout *layout;
    VEC(uint8_t) file_states;
    VEC(Expansion) expansions;
} View;

/* NULL when memory runs out. `languages` may be NULL. */
View *view_new(const Document *document, ViewOptions options, const Origin *origin,
               Languages *languages);
void view_free(View *view);

/* The content gets `width` columns of a terminal that has `columns`, which choose the layout. */
void view_set_width(View *view, size_t width, size_t columns);
bool view_would_split(const View *view, size_t width, size_t columns);

static inline const File *view_file(const View *view, size_t file) {
    return &view->outline->files.at[file];
}

unsigned view_state(const View *view, size_t file);
void view_set_state(View *view, size_t file, unsigned bits, bool on);

/* Whether a file is drawn side by side. */
bool view_splits(const View *view, size_t file);
/* The moves in the commit that holds `line`, or NULL. */
const Moves *view_moves(View *view, size_t line);
const Pairing *view_pairing(View *view, size_t line);

/* Fetches the file's whole text for the sake of its colours; true if that is now at hand. */
bool view_fetch_source(View *view, size_t file);
