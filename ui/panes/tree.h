/* The tree of files beside a diff. It follows the diff's cursor, and so belongs to that pane. */
#pragma once

#include "app/action.h"
#include "term/key.h"
#include "view/layout/tree.h"

typedef struct {
    bool is_wanted, has_focus;
    size_t width; /* 0 while it is not shown */
    TreePos top;
} Tree;

void tree_fit(DiffPane *diff);
void tree_draw(DiffPane *diff);
/* The files that it may be showing, as a range of indexes. */
Span tree_files(const DiffPane *diff);

bool tree_has_focus(const DiffPane *diff);
void tree_drop_focus(DiffPane *diff);
/* True if the key was the tree's. */
bool tree_take_key(DiffPane *diff, KeyCode key, const Action *action);
/* Goes from file to file, and the diff follows. */
void tree_move(DiffPane *diff, Move move, size_t count);
void tree_click(DiffPane *diff, size_t y);

void act_tree(const Call *call);
void act_focus(const Call *call);
