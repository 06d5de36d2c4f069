/* The ways to write a diff out. Each reads the rest of the feed and returns the exit status. */
#pragma once

#include "filter/supplier.h"
#include "source/reading.h"

/* All borrowed. */
typedef struct {
    Reading *reading;
    Supplier *supplier;
    const Config *config;
    const Theme *theme;
} Filtering;

/* The rows of the view, in its width, as ANSI text. */
int filter_print(const Filtering *filtering);
/* The input's own lines, coloured. */
int filter_color_only(const Filtering *filtering);
int filter_json(const Filtering *filtering);
int filter_numstat(const Filtering *filtering);
