/* Which lines differ between two texts, chosen as git chooses them. */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

/* Exact lines, git's -b, and git's -w. */
typedef enum { SPACE_EXACT, SPACE_IGNORE_CHANGE, SPACE_IGNORE_ALL } SpaceMode;

/* Replaces `old_len` lines with `new_len`; either may be 0, not both. Lines count from 0. */
typedef struct {
    size_t old_start, old_len, new_start, new_len;
} Edit;

/* In order, with at least one unchanged line between neighbours. Release with vec_free. */
typedef VEC(Edit) Edits;

/* Both functions overwrite `out`, and leave it empty on failure. */

/* TW_TOO_LARGE if a text is longer than LIMIT_COMPARED_BYTES. */
TwStatus diff_lines(Slice old_text, Slice new_text, SpaceMode space, Edits *out);

/* Plain Myers over any integers: a shortest script, unless finding it passes the cost cap. */
TwStatus diff_ids(const uint32_t *old_ids, size_t old_count, const uint32_t *new_ids,
                  size_t new_count, Edits *out);
