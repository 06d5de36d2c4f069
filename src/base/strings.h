/* Lists of strings, such as paths. A zeroed one is empty; it owns its strings. */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

/* Like a Buffer, it sets `failed` when memory runs out, so callers check once. */
typedef struct {
    char **at;
    size_t len, cap;
    bool failed;
} Strings;

void strings_add(Strings *strings, Slice text);
void strings_add_all(Strings *strings, const Strings *others);
void strings_free(Strings *strings);
/* In git's order of paths, and without repeats. */
void strings_sort(Strings *strings);

/* These need a sorted list. */
bool strings_have(const Strings *strings, Slice text);
/* Whether it has `path`, or a folder above it, with or without the slash. */
bool strings_cover(const Strings *strings, Slice path);
