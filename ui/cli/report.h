/* Messages and output outside the full-screen view. */
#pragma once

#include "base/slice.h"

enum { EXIT_TROUBLE = 2 };

/* Writes "twain: MESSAGE" to standard error, with any controls in it made visible. Returns
 * EXIT_TROUBLE. */
int report(const char *message);
int report_to(int fd, const char *message);
/* The same, for a write to standard output that failed with the errno `cause`. */
int report_unwritten(int cause);
/* Writes to standard output. A closed pipe ends the program quietly; after any other failure,
 * which is reported, the result is false. */
bool output(Slice bytes);
