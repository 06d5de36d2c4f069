/* One language, compiled from its file into the tables that the lexer runs on. */
#pragma once

#include "syntax/lexer.h"
#include "syntax/lexicon.h"
#include "syntax/pattern.h"

enum {
    MAX_RULES = 64, /* a set of rules is one machine word */
    REGION_BITS = 5,
    MAX_REGIONS = 1 << REGION_BITS,
    MAX_HINTS = 32, /* and so is a set of hints */
    /* A word's value is its own kind, and above that the kind it gives to the next word. */
    WORD_KIND_BITS = 4,
};

/* What may start at a byte. */
enum { STOP_WORD = 1, STOP_RULE = 2, STOP_CLOSE = 4, STOP_NEST = 8, STOP_ESCAPE = 16 };

typedef struct {
    Pattern pattern;
    TokenKind kind, kind_after_split;
    uint8_t opens; /* a region, or 0 */
} Rule;

/* Text between delimiters, such as a string. Region 0 is the top level. */
typedef struct {
    uint8_t stops[256];
    bool may_change_state[256]; /* a line with none of these bytes leaves the state alone */
    uint64_t rules;
    uint32_t sections; /* where `rules` come from */
    Pattern close, nest;
    TokenKind edge, body;
    bool code;     /* its words are looked up */
    bool replaces; /* the region that it opens in ends there */
    bool escapes, spans_lines, starts_next_line, ends_at_dedent;
} SyntaxRegion;

typedef enum { HINT_OUTSIDE, HINT_INSIDE, HINT_LIKELY, HINT_UNLIKELY } HintKind;

/* Text that tells whether the lines before it were in a region. */
typedef struct {
    Pattern pattern;
    HintKind kind;
    uint8_t region;
} Hint;

struct Language {
    Steps steps;
    Lexicon words;
    bool in_word[256];
    uint64_t rules_at[256];
    /* The hints that can start at a byte: where a line's text starts, and further on. */
    uint32_t hints_at[256], hints_further_at[256];
    uint32_t hints_given[256]; /* those whose needs a line with that byte meets */
    Rule rules[MAX_RULES];
    Hint hints[MAX_HINTS];
    size_t rule_count, hint_count, region_count;
    TokenKind calls, capitalised, capitals, ending_in_t;
    bool ignore_case;
    Grammar grammar;
    SyntaxRegion regions[MAX_REGIONS];
};

/* Compiles `text`, which `name` stands for in messages. A faulty line is left out, and `problem`
 * gets "NAME:LINE: cause" for the first; otherwise its text is empty. NULL if memory ran out. */
Language *language_compile(const char *name, Slice text, Error *problem);
void language_free(Language *language);

/* For language_compile: fills in the tables that are indexed by byte. */
void language_index(Language *language, const bool starts_word[256]);
