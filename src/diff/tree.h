/* Two trees, side by side: every path that is not a folder, with what each tree has there. */
#pragma once

#include "base/error.h"
#include "base/side.h"
#include "diff/report.h"

#include <sys/types.h>

/* Links are followed, so a link here is one that dangles or loops; its text is its content. */
typedef struct {
    mode_t mode; /* 0 when the tree has nothing there */
    uint64_t size;
} TreeFile;

typedef struct {
    char *path; /* below the roots */
    TreeFile files[SIDE_COUNT];
    const char *renamed_from; /* the old file's path, if it is another */
} TreePair;

/* Borrows the report and the roots, and owns the rest. */
typedef struct {
    Report *report;
    const char *roots[SIDE_COUNT];
    VEC(TreePair) pairs;      /* in git's order */
    Buffer texts[SIDE_COUNT]; /* what tree_read last read */
} Trees;

/* Fills `pairs`. A path that either tree cannot show is reported, and left out on both sides. */
void tree_walk(Trees *trees);

/* Reads one side of a pair into `texts`; a missing file is empty. On failure sets `error`,
 * and the text's `failed` if memory ran out. */
bool tree_read(Trees *trees, const TreePair *pair, Side side, Error *error);

/* Moves each deleted file into the pair of an added one with the same content, if there is one. */
void tree_find_renames(Trees *trees);

/* Writes git's section for a pair, unless its files are the same. */
void tree_write_section(Trees *trees, const TreePair *pair);
/* The same for every pair, in order. */
void tree_write_sections(Trees *trees);
