/* Where review state is kept. Each operation opens the database, runs one transaction and closes
 * it, so nothing is held between calls and a write that returns true is on the disk. Reading
 * creates nothing, and a missing database is empty. SIGXFSZ should be ignored. */
#pragma once

#include "base/error.h"
#include "io/repo.h"

typedef struct {
    const Repo *repo; /* borrowed; zeroed outside a repository */
    char *path;       /* of the database; NULL when there is nowhere to keep one */
    uint64_t stamp;   /* what review_changed last saw */
} Review;

/* Touches no file. A failure is reported by the first write. */
void review_init(Review *review, const Repo *repo);
void review_free(Review *review);

/* Whether any process, this one too, has written since the last call. The first call says whether
 * there is anything to read. It reads a hundred bytes and never waits for a lock. */
bool review_changed(Review *review);
