/* The commits, files and long runs of the input, gathered in one pass as lines are parsed.
 * It holds nothing for each line, so its size follows the number of files. */
#pragma once

#include "base/vec.h"
#include "io/paged.h"
#include "patch/commit.h"
#include "patch/header.h"
#include "patch/indicators.h"
#include "patch/parser.h"

typedef enum {
    FILE_CREATED = 1 << 0,
    FILE_DELETED = 1 << 1,
    FILE_RENAMED = 1 << 2,
    FILE_COPIED = 1 << 3,
    FILE_BINARY = 1 << 4,
    FILE_COMBINED = 1 << 5,
    FILE_TWO_PATHS = 1 << 6,
    FILE_CONTINUES = 1 << 7, /* the second section of one change, such as a change of type */
    FILE_AS_TEXT = 1 << 8,   /* no unified diff after all, such as a word diff */
    FILE_HAS_CRLF = 1 << 9,  /* among the lines of its hunks */
    FILE_HAS_LF = 1 << 10,
    FILE_ONE_SIDED = 1 << 11,  /* one hunk, against nothing */
    FILE_MISCOUNTED = 1 << 12, /* some hunk has more rows than it counts, or no counts */
    FILE_QUOTED = 1 << 13,     /* in a reply, which may leave parts out */
} FileFlag;

/* Positions are 0-based lines of the input. The header is [first, body), the hunks [body, end). */
typedef struct {
    uint32_t first, body, end;
    uint32_t added, deleted;
    uint32_t largest_no; /* of any line shown, for the gutter's width */
    uint32_t names;      /* where its paths are in Outline.names */
    uint16_t flags;
} File;

typedef struct {
    uint32_t first;
    uint8_t style; /* a CommitStyle */
    bool coloured;
    bool is_joined; /* to the one before, so that code can move between them */
} Commit;

/* Removed lines [first, first + dels), then added lines [add_first, add_first + adds). A
 * no-newline marker may follow either block, and `end` is past both. */
typedef struct {
    uint32_t first, dels, add_first, adds, end;
    bool oversized; /* past LIMIT_RUN_LINES or LIMIT_RUN_BYTES */
} Run;

/* Zeroed at first. Owns its vectors and buffers. */
typedef struct {
    PAGED(File) files;
    PAGED(Commit) commits;
    VEC(Run) long_runs; /* finding the ends of these by reading would take too long */
    PAGED(char) names;
    size_t added, deleted, word_diffs;
    bool has_sections;     /* twain wrote the text; set before its first line */
    bool failed;           /* memory ran out */
    bool too_many_parents; /* a hunk was left as text for that reason */
    bool split_text;       /* a colour starts inside a line; the document clears this */
    bool splits_rows;      /* from here on, the producer's colours may start inside rows of code */

    Run run; /* the latest, which may still grow */
    size_t run_bytes;
    Header header;
    Buffer scratch;
    Indicators indicators;
    uint32_t header_first;
    unsigned previous_mode;
    uint32_t candidate, top_candidate; /* 1 + the line where a custom commit may start, or 0 */
    uint32_t lines_to_probe;           /* for the marks of a word diff */
    bool in_header, header_listed, file_open, hunk_open, awaits_first_file;
    bool candidate_has_id, saw_word_marks, saw_marks_off_rows, hunk_cut;
    uint16_t last_ending;
} Outline;

void outline_free(Outline *outline);

/* The path to show: the new one, or the old one of a deletion. Empty for hunks with no header.
 * Paths are NUL-terminated, and valid until the outline next takes a line. */
Slice outline_path(const Outline *outline, const File *file);
Slice outline_old_path(const Outline *outline, const File *file);

/* The last file or commit that starts at or before `line`, or NONE. */
size_t outline_file_before(const Outline *outline, size_t line);
size_t outline_commit_before(const Outline *outline, size_t line);
/* How many files start above `line`. */
size_t outline_files_before(const Outline *outline, size_t line);
/* The file that holds `line`, or NONE. */
size_t outline_file_at(const Outline *outline, size_t line);
/* The long run that holds `line`, or NULL. */
const Run *outline_long_run(const Outline *outline, size_t line);

/* Adds the next line, of `kind`, to `run`, unless it belongs to the next. */
bool run_extend(Run *run, unsigned kind);
