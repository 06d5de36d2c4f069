/* Syntax colour, a line at a time, in time linear in the line. */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

typedef struct Language Language;

typedef enum {
    TOKEN_PLAIN,
    TOKEN_COMMENT,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_KEYWORD,
    TOKEN_TYPE,
    TOKEN_FUNCTION,
    TOKEN_CONSTANT,
    TOKEN_META, /* preprocessor lines, attributes, decorators */
    TOKEN_KEY,  /* keys, attribute names, variables */
    TOKEN_KIND_COUNT
} TokenKind;

/* Which changes to the blanks between tokens leave the meaning alone. */
typedef enum {
    SPACING_WORDS, /* how many there are, where there are some */
    SPACING_EXACT, /* none */
    SPACING_PROSE, /* as for words, and where a paragraph's lines break */
    SPACING_LINES, /* any within a line, and breaks where a statement cannot end */
    SPACING_FREE,  /* any */
} Spacing;

typedef struct {
    Spacing spacing;
    bool indents_freely; /* indentation has no meaning */
} Grammar;

/* A NULL language gets cautious answers. */
Grammar lexer_grammar(const Language *language);

/* All that one line passes to the next; 0 at the top of a file. */
typedef uint32_t LexState;

/* Byte offsets, on code-point boundaries. */
typedef struct {
    uint32_t start, end;
    TokenKind kind;
} Token;

/* Sorted, never empty or TOKEN_PLAIN, with neighbours of one kind merged. */
typedef VEC(Token) Tokens;

/* Replaces `out` with the tokens of `line`, which has no newline but may end with CR, and returns
 * the next line's state. With `out` NULL it finds only that, faster. A line over
 * LIMIT_SYNTAX_LINE_BYTES gets no tokens, and running out of memory gives fewer. */
LexState lexer_run(const Language *language, LexState state, Slice line, Tokens *out);

/* The likely state before `lines`, the first few dozen of one side of a hunk. */
LexState lexer_guess(const Language *language, const Slice *lines, size_t count);
/* Whether the same lines leave no real doubt that they start outside every region. */
bool lexer_starts_outside(const Language *language, const Slice *lines, size_t count);
