/* Counts the edits of one commit, and so tells which of its lines need not be read. */
#pragma once

#include "base/buffer.h"
#include "base/side.h"
#include "base/vec.h"

typedef enum {
    MECHANICAL_NOT,
    MECHANICAL_MOVED,
    MECHANICAL_REPEAT,
    MECHANICAL_FORMAT,
    MECHANICAL_COUNT
} Mechanical;

enum { FEWEST_REPEATS = 3, QUOTED_BYTES = 48 };

/* An edit that the commit makes often enough. */
typedef struct {
    uint32_t times, files;
    /* The start of the text before and after, cut where `is_cut` says. */
    char texts[SIDE_COUNT][QUOTED_BYTES];
    uint8_t lens[SIDE_COUNT];
    bool is_cut[SIDE_COUNT];
} Repeat;

typedef enum {
    REMARK_REPEATS,   /* the line is mechanical, and this is its first edit */
    REMARK_SHOWS,     /* the line is where the edit is first made */
    REMARK_NEAR_MISS, /* the line changes the same old text to something else */
} RemarkKind;

typedef struct {
    uint32_t line, repeat;
    RemarkKind kind;
} Remark;

/* What was found in the lines of one commit. Owns its vectors. */
typedef struct {
    Span lines;
    VEC(uint8_t) kinds; /* a Mechanical for each of them */
    VEC(Repeat) repeats;
    VEC(Remark) remarks; /* sorted, and at most one for a line */
} Findings;

void findings_free(Findings *findings);
/* NULL if the line has none. */
const Remark *findings_remark(const Findings *findings, size_t line);

/* Some old text and what replaces it. */
typedef struct {
    uint64_t key;  /* equal for the same edit */
    uint64_t site; /* equal for edits of the same old text; 0 if that says too little */
    Slice texts[SIDE_COUNT];
    bool is_cut[SIDE_COUNT]; /* the text goes on in another line */
    uint32_t line;           /* of the input, where it is best seen */
} TextEdit;

/* Lines that stand or fall together, and their edits. */
typedef struct {
    Span lines[SIDE_COUNT]; /* of the input */
    bool must_be_read;      /* whatever its edits are */
    bool is_part;           /* of a longer stretch of new or removed lines */
} Unit;

typedef struct Repeats Repeats;

/* NULL when memory runs out. */
Repeats *repeats_new(void);
void repeats_free(Repeats *repeats);
void repeats_reset(Repeats *repeats);

/* Says that the units to come are in another file. One that starts folded shows nothing to the
 * reader of the others. */
void repeats_enter_file(Repeats *repeats, bool is_folded);

/* A unit's edits are added, and then the unit, in the order of the input. A unit without edits
 * only changes the format. No text is kept. */
void repeats_add_edit(Repeats *repeats, const TextEdit *edit);
void repeats_add_unit(Repeats *repeats, Unit unit);

/* Adds to `findings`, which has its lines and their kinds so far. False if memory ran out at any
 * time since the reset. */
bool repeats_judge(Repeats *repeats, Findings *findings);
