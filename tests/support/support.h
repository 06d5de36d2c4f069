/* What every test shares: cmocka, seeded randomness, scratch folders and shell commands. */
#pragma once

#include "base/buffer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define CASES SOURCE_ROOT "/tests/cases/"
#define DB ".git/twain/review.db"

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_slice(actual, expected) assert_slice_at(actual, expected, __FILE__, __LINE__)
void assert_slice_at(Slice actual, const char *expected, const char *file, int line);
#define assert_contains(text, part) assert_holds_at(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) assert_holds_at(text, part, false, __FILE__, __LINE__)
void assert_holds_at(const char *text, const char *part, bool wanted, const char *file, int line);

/* The same seed gives the same numbers on every machine. */
typedef struct {
    uint64_t state;
} Random;
size_t random_below(Random *random, size_t bound);

/* A cmocka setup and teardown: the test runs in an empty folder, with a home of its own, a UTF-8
 * locale, and git's configuration switched off. */
int scratch_enter(void **state);
int scratch_leave(void **state);
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

void write_file(const char *path, Slice bytes);

/* Runs a shell command and returns its exit status. Its output replaces `out`, unless NULL. */
__attribute__((format(printf, 2, 3))) int shell(Buffer *out, const char *format, ...);
#define run(...) assert_int_equal(shell(NULL, __VA_ARGS__), 0)
/* Whether a shell command succeeds. */
#define holds(...) (shell(NULL, __VA_ARGS__) == 0)
/* What a command prints. It must succeed, and the text lasts until the next call. */
const char *output_of(const char *command);
#define assert_prints(command, text) assert_string_equal(output_of(command), text)
