/* What a fuzz target is, and how it fails. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes NULL for no fault. */
static inline void check(const char *fault) {
    if (!fault)
        return;
    fprintf(stderr, "%s\n", fault);
    abort();
}
