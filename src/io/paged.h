/* Growable arrays for an index whose size follows the input's. A small one is on the heap. A large
 * one moves its older items to an unlinked file, which is mapped in their place: they are read and
 * written as before, but take memory only once they are used again. Without a file, or room in it,
 * they simply stay in memory.
 *
 * A zeroed one is empty. It owns `at`, which moves when it grows. vec_last and last_at_most work on
 * it, and `len` may be lowered. The macros evaluate their arguments more than once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool may_spill; /* set by the owner, or the disk is never touched; cleared if it fails */
    size_t mapped;  /* the bytes of address space; 0 while on the heap */
    size_t spilled; /* how many of them are the file's */
    int fd;         /* while mapped; -1 without a file */
} Pages;

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised */
#define PAGED(Type)                                                                                \
    struct {                                                                                       \
        Type *at;                                                                                  \
        size_t len, room;                                                                          \
        Pages pages;                                                                               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for `extra` more items. False, with the items unchanged, when memory runs out. */
#define paged_reserve(v, extra)                                                                    \
    ((size_t)(extra) <= (v)->room - (v)->len ||                                                    \
     ((v)->at = pages_grow(&(v)->pages, (v)->at, &(v)->room, (v)->len, (extra), sizeof *(v)->at),  \
      (size_t)(extra) <= (v)->room - (v)->len))

/* Appends an item. False when memory runs out. */
#define paged_push(v, ...) (paged_reserve(v, 1) && ((v)->at[(v)->len] = (__VA_ARGS__), ++(v)->len))

#define paged_free(v) (pages_free(&(v)->pages, (v)->at), (v)->at = NULL, (v)->len = (v)->room = 0)

/* For those macros. Returns the array, with `room` unchanged on failure. */
void *pages_grow(Pages *pages, void *at, size_t *room, size_t len, size_t extra, size_t item_size);
void pages_free(Pages *pages, void *at);
