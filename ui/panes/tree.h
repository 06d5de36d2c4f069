/* The tree of files beside a diff. It follows the diff's cursor, and so belongs to that pane. */
#pragma once

#include "app/action.h"
#include "term/key.h"
#include "view/move/picking.h"

typedef struct {
    bool is_wanted, has_focus;
    size_t width; /* 0 while it is not shown */
    TreePos top;
    TreePos heading; /* the folder or section that was last gone to */
    bool is_on_heading;
} Tree;

void tree_fit(DiffPane *diff);
void tree_draw(DiffPane *diff);
/* The files that it may be showing, as a range of indexes. */
Span tree_files(const DiffPane *diff);

bool tree_has_focus(const DiffPane *diff);
void tree_drop_focus(DiffPane *diff);
/* True if the key was the tree's. */
bool tree_take_key(DiffPane *diff, KeyCode key, const Action *action);
/* What an action on the change at hand points at. */
Pointer tree_pointer(const DiffPane *diff);
/* Goes from file to file, and the diff follows. Among the uncommitted changes it also stops at
 * folders and sections, which can be staged. */
void tree_move(DiffPane *diff, Move move, size_t count);
void tree_click(DiffPane *diff, size_t y);

void act_tree(const Call *call);
void act_focus(const Call *call);
