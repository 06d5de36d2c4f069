/* An item laid out in rows. The screen and --print both draw these. */
#pragma once

#include "patch/listing_line.h"
#include "view/layout/box.h"
#include "view/model/item.h"

/* Cells that share rows: one across the whole width, or one in each half. */
typedef struct {
    TextBox boxes[SIDE_COUNT];
    int64_t note_id; /* of the note that it shows, or 0 */
    bool split;
    bool is_content; /* the item itself, rather than a label or a note beside it */
} RowGroup;

typedef struct {
    size_t shape[5]; /* all that its wrapping depends on */
    size_t used;
    RowEnds ends;
    Milestones milestones;
} LongLine;
enum { LONG_LINES_KEPT = 8 };

/* The view owns the one layout, which borrows lines from its caches. */
typedef struct ItemLayout {
    Item item;
    VEC(RowGroup *) groups;
    size_t group_count;
    Slice margin;        /* the graph */
    size_t margin_width; /* the columns kept for it */
    Buffer margin_text;
    Stylings margin_styles;

    BlameLine blame;     /* drawn in place of the margin, if it has an id */
    bool repeats_commit; /* of the line above */
    Header header;
    LongLine long_lines[LONG_LINES_KEPT]; /* wrapping these again for each row would stall */
    bool coloured;
    bool ran_out; /* of memory */
    size_t times_made;

    size_t epoch, loads, line_count; /* what it was made against */
    bool was_complete;
} ItemLayout;

/* What the viewport adds to a row. */
typedef struct {
    bool cursor, selected;
    bool both_sides; /* are selected */
    Side side;
    Span words;           /* selected within the line */
    size_t current_match; /* as in Passage */
} Emphasis;

ItemLayout *layout_new(void);
void layout_free(ItemLayout *layout);

/* Whether nothing that it borrows from the view has changed since it was made. */
bool layout_is_current(const View *view, const ItemLayout *layout);
/* Adds a group with no boxes present. NULL when memory runs out. */
RowGroup *layout_add_group(ItemLayout *layout, bool split);

/* Counts rows no further than `most`, which matters for a line of many megabytes. */
size_t layout_rows(const View *view, ItemLayout *layout, size_t most);
/* The group that holds `*row`, which becomes a row of that group; NULL past the end. */
RowGroup *layout_group_at(const View *view, ItemLayout *layout, size_t *row);
/* The item's own box on a side, or on the other if it has none there; NULL if it has neither. */
TextBox *layout_content(ItemLayout *layout, Side side);
/* The row that shows byte `offset` of that box. */
size_t layout_row_of(const View *view, ItemLayout *layout, Side side, size_t offset);
/* The bytes of that box that `row` shows. */
Span layout_row_span(const View *view, ItemLayout *layout, Side side, size_t row);

/* Columns of each half when a group is split. */
size_t layout_half_width(const View *view, const ItemLayout *layout, Side side);

bool box_wraps(const View *view, const TextBox *box);
