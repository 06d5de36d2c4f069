/* libtwain: diff two texts, parse unified diffs, and find what changed inside a line.
 *
 * Texts are byte ranges: they need no terminator and may hold any bytes. No function keeps a
 * pointer to its arguments, prints, exits or touches global state, so all are safe in threads.
 * On failure an output argument is left empty. */
#ifndef TWAIN_H
#define TWAIN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define TW_API __attribute__((visibility("default")))
#else
#define TW_API
#endif

typedef enum {
    TW_OK,
    TW_NO_MEMORY,
    TW_TOO_LARGE, /* past a limit in docs/limits.md */
    TW_UTF16,     /* the patch is UTF-16 or UTF-32, and must be converted first */
    TW_CR_ONLY,   /* its lines end with CR alone, and must be converted first */
} TwStatus;

/* Borrowed bytes. `ptr` may be NULL when `len` is 0. */
typedef struct {
    const char *ptr;
    size_t len;
} TwText;

/* Owned bytes, followed by a NUL that `len` does not count. Release `ptr` with free(). */
typedef struct {
    char *ptr;
    size_t len;
} TwString;

/* The half-open range [start, end). */
typedef struct {
    size_t start, end;
} TwSpan;

/* Writes the hunks that turn `old_text` into `new_text`, as git does, with `context` unchanged
 * lines around each change. There is no file header, and equal texts give an empty string. */
TW_API TwStatus tw_unified(TwText old_text, TwText new_text, size_t context, TwString *out);

typedef enum { TW_CONTEXT, TW_ADD, TW_DEL, TW_HUNK, TW_META, TW_NO_NEWLINE } TwKind;

typedef struct {
    TwKind kind;
    TwText text;           /* with its marker; without git's colours or the newline */
    size_t old_no, new_no; /* 1-based; 0 where none applies */
} TwLine;

/* `at` owns the records and their texts. Release it with free(). */
typedef struct {
    TwLine *at;
    size_t len;
} TwLines;

/* Gives one record for each line of `unified`. Text outside hunks is TW_META. */
TW_API TwStatus tw_parse(TwText unified, TwLines *out);

/* The slices point into the texts given to tw_word_split. */
typedef struct {
    TwText prefix, old_middle, new_middle, suffix;
    size_t prefix_points, suffix_points; /* the shared parts' lengths in code points */
} TwWordSplit;

/* Splits two lines into what they share at each end and what differs, never inside a code point.
 * The prefix is as long as it can be, and the suffix never overlaps it. A byte that is not valid
 * UTF-8 counts as one code point. */
TW_API TwWordSplit tw_word_split(TwText old_text, TwText new_text);

/* Indexes into the array given to tw_pair_runs. */
typedef struct {
    size_t del, add;
} TwPair;

/* Release `at` with free(). */
typedef struct {
    TwPair *at;
    size_t len;
} TwPairs;

/* In each block of removed lines followed at once by added lines, pairs the i-th with the i-th.
 * Extra lines stay unpaired, and a no-newline marker does not end a block. */
TW_API TwStatus tw_pair_runs(const TwLine *lines, size_t count, TwPairs *out);

/* Moves `spans` over an edit that replaces [left, right) and changes the length by `delta`.
 * A span that ends at or before `left` stays, one that starts at or after `right` shifts, and any
 * other is discarded. Survivors are packed to the front, in order; returns how many there are. */
TW_API size_t tw_remap_spans(TwSpan *spans, size_t count, size_t left, size_t right,
                             ptrdiff_t delta);

#ifdef __cplusplus
}
#endif

#endif
