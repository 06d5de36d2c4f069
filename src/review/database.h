/* Where review state is kept. Each operation opens the database, runs one transaction and closes
 * it, so nothing is held between calls and a write that returns true is on the disk. Reading
 * creates nothing, and a missing database is empty. SIGXFSZ should be ignored. */
#pragma once

#include "git/repo.h"

/* Threads may share one. */
typedef struct Database Database;

typedef struct Snapshot Snapshot;

/* One caller's way to the notes, all borrowed. Whatever takes one may wait for git or for another
 * writer's lock, until git.stop is due. */
typedef struct {
    Database *database;
    Git git;
    const Snapshot *snapshot; /* of the one review that is meant; NULL for all, and the work tree */
} Review;

/* Touches no file. NULL when memory runs out. */
Database *database_new(void);
void database_free(Database *database);

/* A number that changes whenever any process writes; 0 while there is nothing to read. */
uint64_t review_stamp(const Review *review);
/* False if that number is still `stamp`. It reads a hundred bytes and never waits: while another
 * thread is using the database, it says yes. */
bool database_may_have_changed(Database *database, uint64_t stamp);
