/* A forge's own diff, against which every position is checked. */
#pragma once

#include "forge/forge.h"

/* Zeroed but for `rest`, which is a file's hunks. */
typedef struct {
    Slice rest;
    ForgeLine line;
    size_t next[SIDE_COUNT];
} HunkWalk;

/* Moves `walk->line` to the next line, if there is one. */
bool hunks_step(HunkWalk *walk);
bool hunks_find_line(const ForgeFile *file, Side side, size_t number, ForgeLine *line);
const ForgeFile *hunks_find_file(const ForgeFiles *files, const char *path);
/* Adds the files of a diff in git's format. */
void hunks_split(Session *session, const char *diff, ForgeFiles *out);
