/* One lasting `git cat-file --batch`, since starting git costs more than most blobs do. For
 * src/git alone. */
#pragma once

#include "git/command.h"

/* Zeroed at first. Owns the process, which is started when it is needed, and finds the
 * repository by itself. */
typedef struct {
    pid_t pid;
    int to, from;
} Batch;

/* Adds the blob with `id`, which is hexadecimal, to `out`. */
bool batch_read(Batch *batch, Slice id, Exchange exchange, Error *error);
void batch_end(Batch *batch);
