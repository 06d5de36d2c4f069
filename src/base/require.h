/* Checks of the rules that headers state. The tests' builds stop at a broken one; a release, built
 * with NDEBUG, does not look. assert would print, which nothing in src may. */
#pragma once

#ifdef NDEBUG
enum { CHECKED = 0 };
#else
enum { CHECKED = 1 };
#endif

#define REQUIRE(condition) (CHECKED && !(condition) ? __builtin_trap() : (void)0)
