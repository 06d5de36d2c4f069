/* Runs twain again and again: with its n-th allocation failing, and with every one from the n-th
 * on failing, for the first and last n that each chain of calls has, or with TWAIN_SWEEP_ALL for
 * each n. */
#pragma once

#include "screen/fixtures.h"

enum { TROUBLE = 2 }; /* twain's status */

/* In a shell command, twain with the failing allocator. */
#define FAILING_TWAIN                                                                              \
    "env ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\" LD_PRELOAD='" FAILING_MALLOC      \
    "' twain"

/* Runs FAILING_TWAIN once. Returns NULL if the result is acceptable, or else what was wrong. */
typedef const char *Attempt(void *context);

/* Prints each distinct fault with the calls that led to the allocation, and fails if there is one.
 * The first attempt has no failure. */
void sweep(const char *name, Attempt *attempt, void *context);

bool blames_memory(const char *text);

typedef struct {
    const char *arguments;
    const char *before; /* a shell command that sets each attempt up, or NULL */
    const char *state;  /* one that prints what the command may change, or NULL */
} Command;

/* The output, status and state must be those of a run with enough memory. Otherwise the command
 * must fail and say why, and leave the state either changed as usual or not at all. */
void sweep_command(Command command);
