/* The part of a diff that the user chose, copied out so that another thread can act on it. */
#pragma once

#include "base/side.h"
#include "diff/lines.h"
#include "git/listing.h"
#include "stage/section.h"

/* A removed line, an added one, or the pair that they make. */
typedef struct {
    uint32_t at[SIDE_COUNT]; /* how many lines of each side come before it */
    bool has[SIDE_COUNT], is_picked[SIDE_COUNT];
    Span text[SIDE_COUNT]; /* in the file's `texts`, with the newline if the line has one */
} PickedRow;

/* Owns its parts. */
typedef struct {
    char *paths[SIDE_COUNT];
    bool exists[SIDE_COUNT];
    GitEntry shown[SIDE_COUNT]; /* as far as the diff says: an id may be abbreviated, or empty */
    bool is_rename, is_copy, is_binary;
    bool is_unseen; /* it was folded away, or has a conflict, so the diff has no ids for it */

    bool is_whole;
    /* Otherwise: */
    bool takes_header; /* its mode and name */
    bool takes_all_rows;
    VEC(PickedRow) rows; /* in the order of twain's pairing */
    Buffer texts;
    Span words; /* unless empty, only these bytes of the one row's line on `words_side` */
    Side words_side;
    size_t line;      /* the current one, on the new side, from 1; 0 on the heading */
    size_t last_line; /* of a selection among conflicts; or 0 */
} FilePick;

/* Zeroed at first. Owns the files. */
typedef struct {
    Section section;
    int64_t drawn_at; /* when the diff began to be made, as wall_ns has it */
    VEC(FilePick) files;
} Picks;

void file_pick_free(FilePick *file);
void picks_free(Picks *picks);
/* Adds a file with nothing picked yet. NULL when memory runs out. */
FilePick *picks_add(Picks *picks, Slice old_path, Slice new_path);
/* Puts a folder before every path. False when memory runs out. */
bool picks_add_prefix(Picks *picks, const char *folder);

/* Whether `lines` are the side that the rows were drawn from. */
bool pick_matches(const FilePick *file, Side side, const Lines *lines);
