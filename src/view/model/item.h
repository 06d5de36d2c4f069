/* The things that a view shows, in order. There is no table of them: each is found from its id,
 * so the cost of showing one does not depend on where in the input it is. */
#pragma once

#include "view/model/pairing.h"
#include "view/model/survey.h"
#include "view/view.h"

/* A line of the input, and a place among what is shown at it: a notice, then the lines of the
 * gap before it, then the line's own item. Side by side, a run's n-th row is at its n-th line. */
typedef struct {
    size_t line, slot;
} ItemId;
#define SLOT_NOTICE ((size_t)0)
#define SLOT_GAP ((size_t)1) /* and onwards, one for each of its rows */
#define SLOT_OWN (SIZE_MAX - 1)

typedef enum {
    ITEM_TEXT,
    ITEM_FILE,
    ITEM_GAP,
    ITEM_CODE,
    ITEM_EXPANDED,
    ITEM_NOTICE,
    ITEM_FOLD, /* stands for some rows of a file */
    ITEM_KIND_COUNT
} ItemKind;

typedef struct {
    ItemId id;
    ItemKind kind;
    size_t file;                /* or NONE */
    size_t lines[SIDE_COUNT];   /* of the input, by Side; NONE where it has none */
    size_t numbers[SIDE_COUNT]; /* in the old and new file; 0 where it has none */
    bool is_unchanged;          /* even if its lines are two: they differ only in what is ignored */
    bool has_rivals; /* its lines are ours and theirs in a conflict, and both of the new file */
} Item;

static inline Item item_blank(ItemId id, ItemKind kind, size_t file) {
    return (Item){.id = id, .kind = kind, .file = file, .lines = {NONE, NONE}};
}

/* Whether both its sides are the same line of code. */
static inline bool item_is_one_line(const Item *item) {
    return item->kind == ITEM_EXPANDED ||
           (item->kind == ITEM_CODE && item->lines[SIDE_OLD] == item->lines[SIDE_NEW]);
}

static inline bool item_is_change(const Item *item) {
    return item->kind == ITEM_CODE && item->lines[SIDE_OLD] != item->lines[SIDE_NEW] &&
           !item->is_unchanged;
}

static inline int item_id_compare(ItemId a, ItemId b) {
    return a.line != b.line ? (a.line > b.line) - (a.line < b.line)
                            : (a.slot > b.slot) - (a.slot < b.slot);
}

/* The first item at or after `id`, the first after it, and the last before it. */
bool item_from(const View *view, ItemId id, Item *item);
bool item_after(const View *view, ItemId id, Item *item);
bool item_before(const View *view, ItemId id, Item *item);
/* The first at or after `id`, as if every fold within a file were open. */
bool item_from_unfolded(const View *view, ItemId id, Item *item);
/* The id after an item's, and after those of all that it hides. */
ItemId item_end(const View *view, const Item *item);
/* The lines of the input from the first to the last that a fold hides on a side, or none. All of
 * that side's lines between them are hidden. Side by side, the other side's may not be. */
Span item_hidden_lines(const View *view, const Item *item, Side side);
/* Whether it is drawn in two halves. */
bool item_splits(const View *view, const Item *item);
/* Makes a row of rivals an item of just the line that is on `side`; leaves others alone. */
void item_choose_rival(const View *view, Item *item, Side side);
/* The item at `id` or, if that is hidden now, the nearest. False in an empty view. */
bool item_near(const View *view, ItemId id, Item *item);

/* The id of the item that shows a line of the input, or stands for it. */
ItemId item_id_of(const View *view, size_t line);
/* `side` if the item has it, or else the other. */
Side item_side(const Item *item, Side side);
/* The text of one side of a line of code or text, without marker or escapes. */
Slice item_text(const View *view, const Item *item, Side side);
bool item_has_side(const Item *item, Side side);

/* What changed in a removed or added line of the input, against the rest of its run and whatever
 * has moved. Valid until the view is next used. */
Changes item_changes(const View *view, size_t line);
/* What is wrong with the hunk that ends just before `line`, which may be the end of the input. */
HunkFault item_fault_before(const View *view, size_t line);

/* What follows any line ranges in a hunk header: usually the enclosing function. */
Slice heading_of_hunk(Slice header);
/* Why a removed or added line of the input need not be read, if that is known. */
Mechanical item_mechanical(const View *view, size_t line);
/* The changed lines of the commit that holds `line`, and how many of them are mechanical; both are
 * 0 until that is known. */
void item_count_mechanical(const View *view, size_t line, size_t *changed, size_t *mechanical);
