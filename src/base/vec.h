/* Growable arrays. A zeroed vector is empty; it owns `at`, which moves when it grows.
 * The macros evaluate their arguments more than once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *at;                                                                                  \
        size_t len, cap;                                                                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for `extra` more items. False, with the vector unchanged, when memory runs out. */
#define vec_reserve(v, extra)                                                                      \
    ((size_t)(extra) <= (v)->cap - (v)->len ||                                                     \
     ((v)->at = vec_grow((v)->at, &(v)->cap, (v)->len, (extra), sizeof *(v)->at),                  \
      (size_t)(extra) <= (v)->cap - (v)->len))

/* Appends an item. False when memory runs out. */
#define vec_push(v, ...) (vec_reserve(v, 1) && ((v)->at[(v)->len] = (__VA_ARGS__), ++(v)->len))

#define vec_last(v) (&(v)->at[(v)->len - 1])

#define vec_free(v) (free((v)->at), (v)->at = NULL, (v)->len = (v)->cap = 0)

/* For vec_reserve. Returns the grown array, or `at` itself, with `cap` unchanged, on failure. */
void *vec_grow(void *at, size_t *cap, size_t len, size_t extra, size_t item_size);
