/* One file's part of a diff, copied out of the document so that another thread can work on it. */
#pragma once

#include "base/side.h"
#include "patch/reader.h"

/* The lines that the hunks show of one side. */
typedef struct {
    Buffer text;           /* each ends with LF */
    VEC(uint32_t) numbers; /* in the file; 0 where the diff does not say */
    VEC(uint32_t) changed; /* the numbers of those that are removed, or added */
} Excerpt;

/* Where a hunk starts on each side: in the file, and among the excerpt's lines. */
typedef struct {
    uint32_t number[SIDE_COUNT], index[SIDE_COUNT];
} HunkStart;

/* Owns all its parts. */
typedef struct {
    File file; /* for its flags and counts */
    HeaderFacts facts;
    Buffer paths[SIDE_COUNT];
    Buffer commit, title; /* its id and subject, if the input is a log */
    bool is_in_first_commit;
    bool is_mailed;
    Excerpt sides[SIDE_COUNT];
    VEC(HunkStart) hunks;
    Error omission; /* why the hunks were left out, if they were */
} FilePatch;

/* Leaves the hunks out if a side of them is over `limit` bytes, or is not yet whole. False when
 * memory runs out; release the patch regardless. */
bool file_patch_copy(FilePatch *patch, const Document *document, size_t file, size_t limit,
                     Error *error);
void file_patch_free(FilePatch *patch);

static inline Slice file_patch_path(const FilePatch *patch, Side side) {
    return buffer_slice(&patch->paths[side]);
}

/* How many lines a hunk shows of one side. */
static inline size_t file_patch_hunk_length(const FilePatch *patch, size_t hunk, Side side) {
    size_t end = hunk + 1 < patch->hunks.len ? patch->hunks.at[hunk + 1].index[side]
                                             : patch->sides[side].numbers.len;
    return end - patch->hunks.at[hunk].index[side];
}

/* A line without what a checkout or a mail may add or strip: a BOM, a CR and trailing blanks. */
Slice comparable_line(Slice line);
