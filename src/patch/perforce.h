/* Perforce's headers, which are one line: "==== //depot/a.c#4 (text) ====" from `p4 describe`, and
 * the same with " - " and a second file from `p4 diff` and `p4 diff2`. */
#pragma once

#include "base/slice.h"

/* The paths point into the line, and lack their revisions. An absent side's is empty. */
typedef struct {
    Slice old_path, new_path;
    bool is_binary; /* and not said to be identical */
} PerforceHeader;

bool perforce_read_header(Slice line, PerforceHeader *header);

/* `name` without its revision if it is a depot path, or else nothing. */
Slice perforce_depot_path(Slice name);
