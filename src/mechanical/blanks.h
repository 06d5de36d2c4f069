/* What the white space between the tokens of a run means, if anything. */
#pragma once

#include "base/side.h"
#include "syntax/lexer.h"
#include "words/tokens.h"

/* A removed or added line. Its text is borrowed. */
typedef struct {
    Slice text;
    uint32_t line; /* of the input */
    bool is_moved; /* it is lexed, and otherwise left out */
    bool is_last;  /* of its file, and lacks a newline */
} ChangedLine;

typedef struct {
    const ChangedLine *lines;
    size_t count;
    Slice before;   /* the line above them; empty if it is unknown */
    LexState state; /* at the start of that line */
} ChangedSide;

/* The lines that take each other's place. */
typedef struct {
    const Language *language; /* or NULL */
    ChangedSide sides[SIDE_COUNT];
    bool may_be_string; /* whatever the lexer's states say */
} Change;

typedef enum { CLASS_CODE, CLASS_COMMENT, CLASS_LITERAL } TokenClass;

typedef struct {
    uint8_t class;
    bool follows_literal; /* the blanks before it on its line, or their lack, are inside one */
    bool continues;       /* it starts a line, and no statement can end before it */
} TokenFacts;

typedef struct {
    uint32_t line; /* of the input */
    Span leader;   /* marks that only carry a comment on from the line above, and are no tokens */
    bool is_last;
    bool starts_in_literal, ends_in_literal;
    bool is_spliced;   /* the line above ends with a backslash */
    bool is_directive; /* for a preprocessor */
} LineFacts;

/* The lines of a change that did not move, and their tokens. A zeroed one is ready. */
typedef struct {
    Grammar grammar;
    bool has_lexer, has_leaders;
    RunText run;
    VEC(Slice) texts;
    VEC(LineFacts) lines;
    RunTokens tokens;
    Region whole;
    VEC(TokenFacts) facts; /* for each token */
    Tokens lexed;
} Blanks;

void blanks_free(Blanks *blanks);

/* Takes the lines, and then with blanks_study their tokens. False when memory runs out. */
bool blanks_take(Blanks *blanks, const Change *change);
bool blanks_study(Blanks *blanks, const Change *change);

/* Whether a line that lexes as code has more bare words in a row than code does. Then the state was
 * guessed wrongly, and it is in a string. */
bool blanks_read_as_prose(Blanks *blanks, const Language *language, LexState state, Slice line);

static inline Slice blanks_text(const Blanks *blanks, size_t token) {
    const RunToken *at = &blanks->tokens.at[token];
    return (Slice){blanks->texts.at[at->line].ptr + at->start, at->end - at->start};
}

/* Each gives a key for some white space, which is 0 if that has no meaning. Where two keys are
 * equal, one space may stand for the other. */

/* Between a token and the one before it, on its line or on another. */
uint64_t blanks_before(const Blanks *blanks, size_t token);
/* Before a token that starts its line, and after one that ends it. */
uint64_t blanks_indentation(const Blanks *blanks, size_t token);
uint64_t blanks_ending(const Blanks *blanks, size_t token);

/* Whether a blank line can be added or dropped there. */
bool blanks_allow_blank_line(const Blanks *blanks, size_t line);
