/* For the targets that store notes: a scratch repository, and no processes. Every program that
 * twain would run fails, unless `desk_answer` plays it. */
#pragma once

#include "target.h"

#include "review/database.h"

/* Optional. It returns a status, as child_run does. */
extern int (*desk_answer)(Program program, Exchange exchange);

/* One with no notes, in a work tree that has f.c. */
Review desk_open(void);
/* Checks that the notes can be exported in each format, safely, and imported without doubling. */
void desk_check_notes(const Review *review);
void desk_close(const Review *review);

void check_is_safe(Slice text);
