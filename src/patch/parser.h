/* Gives each line of unified text its kind and numbers. The state is a small value with no
 * pointers, so a copy taken before any line resumes parsing there. */
#pragma once

#include "base/slice.h"

/* Only this much of a line can affect parsing, so a longer one need not be held to be indexed. */
enum { PARSER_LINE_HEAD = 65536 };

/* Which side of an unresolved conflict a line of a combined diff is on. */
typedef enum { CONFLICT_NONE, CONFLICT_OURS, CONFLICT_BASE, CONFLICT_THEIRS } Conflict;

/* Zeroed at the start of the input. */
typedef struct {
    uint32_t old_next, new_next; /* the numbers that the next lines take */
    uint32_t second_next;        /* in a merge's second parent */
    uint32_t old_left, new_left; /* lines that the hunk still owes; all parents' together */
    uint32_t hunks;              /* seen so far */
    uint16_t graph_width;
    uint8_t parents;   /* marker columns */
    uint8_t reset_len; /* of the producer's colour reset; 0 in an uncoloured hunk */
    uint8_t conflict;
    bool after_code; /* a no-newline marker may follow */
    bool in_mail;    /* where a bullet and the lines under it would pass for a graph */
    bool crlf;       /* the patch itself was converted, so a line's last CR is not content */
} Parser;

typedef struct {
    uint32_t old_no, new_no, second_no; /* 0 where none applies */
    uint32_t margin_len;                /* bytes of graph, or of a BOM, before the text */
    uint8_t kind;                       /* a TwKind */
    uint8_t markers;                    /* marker columns present; none if mail stripped them */
    uint8_t conflict;
    bool is_conflict_marker;
    bool follows_cut;      /* the hunk before this line ended before its header said it would */
    bool too_many_parents; /* a hunk header past LIMIT_PARENTS, which is left as text */
} Parsed;

/* Takes the next line, without its newline. */
void parser_step(Parser *parser, Slice line, Parsed *parsed);

static inline bool parser_in_hunk(const Parser *parser) {
    return parser->old_left > 0 || parser->new_left > 0;
}

/* Whether ending the hunk here would cut it short. */
static inline bool parser_is_owed_lines(const Parser *parser) {
    return parser->new_left > 0 || (parser->parents == 1 && parser->old_left > 0);
}

/* How many more lines of code of `kind` the hunk has room for, if it is an ordinary one. */
static inline size_t parser_room(const Parser *parser, unsigned kind) {
    if (parser->parents != 1 || parser->graph_width > 0)
        return 0;
    return min_size(kind == TW_ADD ? NONE : parser->old_left,
                    kind == TW_DEL ? NONE : parser->new_left);
}

/* Takes that many of them, unseen. */
static inline void parser_repeat(Parser *parser, unsigned kind, uint32_t count) {
    uint32_t old_lines = kind == TW_ADD ? 0 : count;
    uint32_t new_lines = kind == TW_DEL ? 0 : count;
    parser->old_next += old_lines;
    parser->old_left -= old_lines;
    parser->new_next += new_lines;
    parser->new_left -= new_lines;
}

static inline bool kind_is_code(unsigned kind) {
    return kind == TW_CONTEXT || kind == TW_ADD || kind == TW_DEL;
}

/* One of git's own messages, which share the pipe with the diff. */
bool is_diagnostic(Slice line);
