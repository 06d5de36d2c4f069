/* The current line of a blame, a grep or a file, copied for a task that finds the file. */
#pragma once

#include "app/action.h"
#include "origin/listed.h"
#include "source/source.h"

/* Zeroed at first. Holds the source. */
typedef struct {
    Source *named; /* if the line is of this file itself; or NULL */
    Buffer text;
    size_t number;
    BlameSample sample;
    Buffer commit; /* that a blame gives it */
    bool is_blamed;
} ListedLine;

/* False, with nothing to free, unless the current line is such a one. */
bool listed_line_take(const DiffPane *diff, ListedLine *line);
void listed_line_free(ListedLine *line);

/* For a task. */
bool listed_line_find(const ListedLine *line, Git git, ListedFile *file, Error *error);
