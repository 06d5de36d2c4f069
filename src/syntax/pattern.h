/* The patterns of language files: regular expressions that never give back what they have taken,
 * and that give up after a fixed number of steps. docs/languages.md has the notation. */
#pragma once

#include "base/error.h"
#include "base/slice.h"
#include "base/vec.h"

/* A position in Steps; 0 is no pattern. */
typedef uint16_t Pattern;

/* Bytes above ASCII are all in a set or all out of it. */
typedef struct {
    uint64_t bits[4];
} ByteSet;

typedef enum {
    STEP_CHARACTER,
    STEP_GROUP,
    STEP_AHEAD,
    STEP_NOT_AHEAD,
    STEP_BEHIND,
    STEP_NOT_BEHIND,
    STEP_COLUMN_ZERO,
    STEP_INDENT,
    STEP_END,
    STEP_BOUNDARY,
    STEP_OPERAND,
    STEP_SPLIT,
    STEP_LABEL_START,
    STEP_LABEL_END,
} StepKind;

typedef struct {
    ByteSet set;
    StepKind kind;
    Pattern next, inner;
    Pattern otherwise; /* on the first step of an alternative: the next alternative */
    bool optional, repeats;
    bool last; /* nothing after it can fail, so its length needs no cap */
} PatternStep;

typedef VEC(PatternStep) Steps;

/* A label is the text between \< and \>, such as a here-document's name. A hash of it, never 0,
 * has to fit in the state between lines. */
enum { LABEL_BITS = 11 };

typedef struct {
    const PatternStep *steps;
    Slice line;
    size_t indent;
} Subject;

typedef struct {
    size_t end;
    size_t split;   /* where \K stood, or NONE */
    uint32_t label; /* 0 if the pattern has none */
} PatternMatch;

static inline bool byte_set_has(const ByteSet *set, unsigned char byte) {
    return set->bits[byte / 64] >> byte % 64 & 1;
}

static inline void byte_set_join(ByteSet *set, const ByteSet *more) {
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= more->bits[i];
}

/* What \w matches. */
static inline bool is_name_byte(char c) {
    return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || is_digit(c) || c == '_' || c & 0x80;
}

/* The end of the character at `at`, stray continuation bytes included. */
static inline size_t character_end(Slice line, size_t at) {
    if (line.ptr[at++] & 0x80)
        while (at < line.len && (line.ptr[at] & 0xC0) == 0x80)
            at++;
    return at;
}

bool pattern_compile(Steps *steps, Slice text, Pattern *pattern, Error *cause);

/* A match can start only at one of these bytes. */
ByteSet pattern_first(const PatternStep *steps, Pattern pattern);
/* The same, after a line's first character that is not blank. */
ByteSet pattern_first_past_indent(const PatternStep *steps, Pattern pattern);
/* A line with a match holds one of these bytes, which are chosen to be rare. */
ByteSet pattern_needs(const PatternStep *steps, Pattern pattern);

/* Matches at `at` only. Unless `label` is 0, a label in the pattern must equal it. */
bool pattern_match(const Subject *subject, Pattern pattern, size_t at, uint32_t label,
                   PatternMatch *match);
