#include "git/tree_changes.h"

void tree_change_free(TreeChange *change) {
    free(change->paths[SIDE_OLD]);
    free(change->paths[SIDE_NEW]);
}

void tree_changes_free(TreeChanges *changes) {
    for (size_t i = 0; i < changes->len; i++)
        tree_change_free(&changes->at[i]);
    vec_free(changes);
}

void tree_change_add_blobs(const TreeChange *change, Strings *ids) {
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        if (change->entries[side].mode != 0 && change->entries[side].mode != GIT_SUBMODULE)
            strings_add(ids, slice_of(change->entries[side].id));
}

static int by_old_path(const void *a, const void *b) {
    return strcmp(((const TreeChange *)a)->paths[SIDE_OLD],
                  ((const TreeChange *)b)->paths[SIDE_OLD]);
}

static int by_new_path(const void *a, const void *b) {
    return strcmp(((const TreeChange *)a)->paths[SIDE_NEW],
                  ((const TreeChange *)b)->paths[SIDE_NEW]);
}

void tree_changes_sort(TreeChanges *changes, Side side) {
    if (changes->len > 0)
        qsort(changes->at, changes->len, sizeof *changes->at,
              side == SIDE_OLD ? by_old_path : by_new_path);
}

const TreeChange *tree_changes_find(const TreeChanges *changes, Side side, const char *path) {
    TreeChange key = {.paths = {(char *)path, (char *)path}};
    return changes->len == 0 ? NULL
                             : bsearch(&key, changes->at, changes->len, sizeof key,
                                       side == SIDE_OLD ? by_old_path : by_new_path);
}
