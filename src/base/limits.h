/* The limits on sizes, with their reasons. docs/limits.md lists them, and the bounds on searching,
 * which stand beside the code that they bound. */
#pragma once

#include <stdint.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

/* Past these, twain refuses and says so. */

/* One compared file: git's own limit, and it keeps line offsets within 32 bits. */
#define LIMIT_COMPARED_BYTES (1023 * MIB)
/* Folders within folders in a compared tree; each level costs stack. */
#define LIMIT_TREE_DEPTH 256
/* Times that links may lead into one folder; links to links can fan out exponentially. */
#define LIMIT_LINKED_VISITS 64
/* Paged input, which is spilled to disk: an endless producer must not fill it. */
#define LIMIT_INPUT_BYTES ((uint64_t)64 << 30)
/* The index counts lines in 32 bits. */
#define LIMIT_INPUT_LINES 4000000000U
/* A line is held in memory whole while it is on screen. */
#define LIMIT_LINE_BYTES (1023 * MIB)
/* Parents of a combined diff. The widest merge in Linux has 66. */
#define LIMIT_PARENTS 255
/* A note's own text. */
#define LIMIT_NOTE_BYTES (64 * KIB)
/* One comment to a forge, with its quotes and markers: GitHub's limit, in characters. */
#define LIMIT_COMMENT_BYTES (64 * KIB)
/* Pages of one list from a forge, which might never end. */
#define LIMIT_FORGE_PAGES 1000
/* A file read to expand context or to anchor a note. */
#define LIMIT_SOURCE_BYTES (64 * MIB)
/* Of a larger file, a note keeps only so many lines on each side of its own. */
#define LIMIT_KEPT_BYTES (4 * MIB)
#define LIMIT_KEPT_LINES 100
/* A search pattern, and its backtracking steps from one starting place; fewer in a long line. */
#define LIMIT_PATTERN_BYTES (4 * KIB)
#define LIMIT_PATTERN_STEPS 1000000U
/* A configuration, theme or language file. */
#define LIMIT_CONFIG_BYTES (1 * MIB)
/* Copied text. */
#define LIMIT_COPY_BYTES (64 * MIB)
/* What one discard stores: the files' bytes, before and after. They pass through memory. */
#define LIMIT_DISCARD_BYTES (512 * MIB)
/* How long a discard can be undone. */
#define LIMIT_DISCARD_DAYS 30
/* Columns of a rendering. */
#define LIMIT_WIDTH 10000

/* Past these, everything is still shown, more plainly. */

/* A run of removed and added lines that is aligned as a whole; a larger one pairs by position. */
#define LIMIT_RUN_LINES 2000
#define LIMIT_RUN_BYTES (256 * KIB)
/* A hunk that is compared again to ignore its white space. */
#define LIMIT_RESPACED_LINES 200000
#define LIMIT_RESPACED_BYTES (16 * MIB)
/* A commit searched for moved code and other mechanical changes. */
#define LIMIT_MOVED_LINES 100000
#define LIMIT_MOVED_BYTES (8 * MIB)
/* A line that gets syntax colour. */
#define LIMIT_SYNTAX_LINE_BYTES (64 * KIB)
/* A file read, unasked, to get its syntax colour exactly right. */
#define LIMIT_SYNTAX_SOURCE_BYTES (2 * MIB)
/* Untracked files in one folder, and the size of one, that are shown without being asked for. */
#define LIMIT_UNTRACKED_IN_FOLDER 200
#define LIMIT_UNTRACKED_FILE_BYTES (1 * MIB)
/* The same, for all of them together. */
#define LIMIT_UNTRACKED_FILES 2000
#define LIMIT_UNTRACKED_BYTES (32 * MIB)
/* A grapheme cluster; the longest emoji takes 35 bytes. */
#define LIMIT_CLUSTER_BYTES ((size_t)64)
