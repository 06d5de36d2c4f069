/* The files as a tree: under their commit, then their folder. Like the view, it has no table of
 * rows, so a hundred thousand files cost no more than ten. */
#pragma once

#include "view/layout/row.h"
#include "view/view.h"

typedef enum { TREE_COMMIT, TREE_FOLDER, TREE_FILE } TreePart;

/* A file's own row, or one of the headings above it. */
typedef struct {
    size_t file;
    TreePart part;
} TreePos;

/* With its slash; empty at the top. */
Slice tree_folder_of(const View *view, size_t file);
bool tree_has_row(const View *view, TreePos pos);
/* Moves by one row. False, without moving, at either end. */
bool tree_step(const View *view, TreePos *pos, bool forward);
/* Scrolls `top` as little as it must for `file` to be among `height` rows. */
void tree_follow(const View *view, TreePos *top, size_t file, size_t height);
/* Fills `row` up to its limit. */
void tree_paint(const View *view, TreePos pos, BgRole bg_role, Row *row);
/* Adds a commit's id, and as much of its subject as fits, in `fg_role`. */
void tree_paint_commit(const View *view, size_t commit, BgRole bg_role, FgRole fg_role, Row *row);
