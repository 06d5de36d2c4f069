/* The differences between two trees, as git lists them. */
#pragma once

#include "base/side.h"
#include "git/listing.h"

/* One path's difference between two trees. The paths differ only for a rename. Owns them. */
typedef struct {
    char *paths[SIDE_COUNT];
    GitEntry entries[SIDE_COUNT];
} TreeChange;

/* Zeroed at first. */
typedef VEC(TreeChange) TreeChanges;

void tree_change_free(TreeChange *change);
void tree_changes_free(TreeChanges *changes);
/* Adds the ids of its blobs. */
void tree_change_add_blobs(const TreeChange *change, Strings *ids);
void tree_changes_sort(TreeChanges *changes, Side side);
/* The change that has `path` on the side by which the list is sorted, or NULL. */
const TreeChange *tree_changes_find(const TreeChanges *changes, Side side, const char *path);
