/* What the parser makes of a text, written out to be compared. But for assert_parsed, each text is
 * also fed a byte at a time, which must change nothing. */
#pragma once

#include "support/support.h"

#define HUNK "@@ -1 +1 @@\n-a\n+b\n"
#define CHANGE "diff --git a/f b/f\n--- a/f\n+++ b/f\n" HUNK

/* A row for each record of tw_parse: its kind's letter, its numbers, and its text. */
void assert_parsed(const char *unified, const char *expected);

/* The letter of each line's kind, of "cadhmn". After a faulty hunk comes "<" if it is short, ">"
 * if it is long, "?" if it has no counts, and "~" if it is quoted in part. */
#define assert_kinds(unified, expected) assert_kinds_at(unified, expected, __FILE__, __LINE__)
void assert_kinds_at(const char *unified, const char *expected, const char *file, int line);

/* Each row of code without its margin, a line each. */
#define assert_rows(unified, expected) assert_rows_at(unified, expected, __FILE__, __LINE__)
void assert_rows_at(const char *unified, const char *expected, const char *file, int line);

/* Each commit as "[id|subject]", and each file as "old>new" or its one path. */
#define assert_outline(unified, expected) assert_outline_at(unified, expected, __FILE__, __LINE__)
void assert_outline_at(const char *unified, const char *expected, const char *file, int line);
