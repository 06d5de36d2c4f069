/* Learns, once a blame is on screen, which file it is of, for the sake of its syntax colour. */
#pragma once

#include "app/action.h"
#include "app/job.h"

typedef struct {
    Job job;
    bool is_asking;
} Naming;

void naming_start(DiffPane *diff);
