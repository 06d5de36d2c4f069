/* Where a comparison's findings go, and the parts of a patch that files and trees share. */
#pragma once

#include "diff/compare.h"
#include "diff/script.h"
#include "diff/writer.h"

#define NO_FILE "/dev/null"

typedef struct {
    CompareOptions options;
    Writer writer;
    Sink problems;
    bool different, trouble;
} Report;

/* Says "PATH: cause", or the cause alone if `path` is NULL. Returns false. */
bool report_problem(Report *report, const char *path, const char *cause);
/* Says that memory ran out, and stops the comparison. Returns false. */
bool report_no_memory(Report *report);

/* A file's name in a patch: `prefix` and then `path`. */
typedef struct {
    const char *prefix, *path;
} PatchName;

/* Adds the name, as quote_add_name does. */
void report_name(Report *report, PatchName name, const char *also_quoted);

/* How two files' contents differ. It borrows them. */
typedef struct {
    bool binary; /* they differ, and one is no text */
    Script script;
} Difference;

/* False, with the problem reported for `path`, on failure. Release `difference` either way. */
bool difference_find(Report *report, const char *path, Slice old_text, Slice new_text,
                     Difference *difference);
void difference_free(Difference *difference);

static inline bool difference_exists(const Difference *difference) {
    return difference->binary || difference->script.edits.len > 0;
}

/* Writes the two names and the hunks, or the line that stands for them; or nothing. */
void report_difference(Report *report, PatchName old_name, PatchName new_name,
                       const Difference *difference);
