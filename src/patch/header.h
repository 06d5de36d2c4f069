/* The lines that introduce a file, in the dialects of git, hg, svn, Perforce, quilt and diff.
 * Lines come without colours, margin or line ending. */
#pragma once

#include "base/buffer.h"
#include "base/git_objects.h"

typedef enum {
    DIALECT_PLAIN,
    DIALECT_GIT,
    DIALECT_COMBINED,
    DIALECT_HG,
    DIALECT_INDEX,
    DIALECT_PERFORCE
} Dialect;

typedef struct {
    Dialect dialect;
    bool certain; /* false while these lines could still be ordinary text */
    bool has_index_line, has_old_line, has_new_line;
    bool created, deleted, renamed, copied, rewritten, binary;
    bool old_at_epoch, new_at_epoch; /* how `diff -N` dates an absent file */
    bool is_padded;                  /* blanks follow its lines, as when copied from a screen */
    bool is_folded;                  /* twain left its lines out, and the remark says why */
    bool in_payload, in_payload_block;
    unsigned old_mode, new_mode, similarity;
    char old_id[GIT_ID_BYTES], new_id[GIT_ID_BYTES];
} HeaderFacts;

/* Zeroed at first, and reused from file to file. Owns its buffers. */
typedef struct {
    HeaderFacts facts;
    Buffer opening;            /* the names on the first line */
    Buffer old_name, new_name; /* from "---" and "+++" */
    Buffer source, target;     /* of a rename or copy */
    Buffer remark;             /* what --remerge-diff, or twain itself, says of the file */
} Header;

/* Starts a new header if `line` can open one. */
bool header_open(Header *header, Slice line);
/* Takes `line` if it continues the header. */
bool header_take(Header *header, Slice line);
/* Whether a hunk that came now would belong to the header, and have a name. */
bool header_names_a_file(const Header *header);
/* Takes what the first hunk tells: whether each side is empty. */
void header_take_hunk(Header *header, bool old_empty, bool new_empty);
/* The file's paths, which point into the header. False when memory ran out. */
bool header_paths(Header *header, Slice *old_path, Slice *new_path);
/* Whether memory ran out, so that it lacks some of what it took. */
bool header_ran_out(const Header *header);
void header_reset(Header *header);
void header_free(Header *header);
