/* Gives each line of unified text its kind and numbers. The state is a small value with no
 * pointers, so a copy taken before any line resumes parsing there. */
#pragma once

#include "patch/margin.h"
#include "patch/setting.h"

/* Only this much of a line can affect parsing, so a longer one need not be held to be indexed. */
enum { PARSER_LINE_HEAD = 65536 };

/* Which side of an unresolved conflict a line of a combined diff is on. */
typedef enum { CONFLICT_NONE, CONFLICT_OURS, CONFLICT_BASE, CONFLICT_THEIRS } Conflict;

/* What is wrong with a hunk. */
typedef enum {
    FAULT_NONE,
    FAULT_SHORT,       /* it has fewer rows than its header counts */
    FAULT_LONG,        /* it has more */
    FAULT_NO_COUNTS,   /* its header is a bare "@@", so its rows have no numbers */
    FAULT_PART_QUOTED, /* a reply leaves some of it out */
} HunkFault;

/* Zeroed at the start of the input. */
typedef struct {
    uint32_t old_next, new_next; /* the numbers that the next lines take; 0 if unknown */
    uint32_t second_next;        /* in a merge's second parent */
    uint32_t old_left, new_left; /* lines that the hunk still owes; all parents' together */
    uint32_t hunks;              /* seen so far */
    Margin margin;
    Setting setting;
    uint8_t parents;   /* marker columns */
    uint8_t last_kind; /* of the hunk's latest line */
    uint8_t painter;   /* how the producer colours the hunk; 0 if it does not */
    uint8_t conflict;
    unsigned fault : 3; /* a HunkFault, once the counts have been given up */
    bool hunk_open : 1; /* rows may follow, whatever the counts say */
    bool crlf : 1;      /* the patch itself was converted, so a line's last CR is not content */
} Parser;

typedef struct {
    uint32_t old_no, new_no, second_no; /* 0 where none applies, or it is unknown */
    uint32_t margin_len;                /* bytes of margin, or of a BOM, before the text */
    uint8_t kind;                       /* a TwKind */
    uint8_t markers;                    /* marker columns present; none if mail stripped them */
    uint8_t conflict;
    uint8_t landmark; /* of a line outside hunks */
    uint8_t fault;    /* the HunkFault of a hunk that ended just before this line */
    bool is_conflict_marker;
    bool follows_cut;      /* that hunk was still owed rows */
    bool is_aside;         /* text that does not end the diff around it: a warning, or a reply */
    bool too_many_parents; /* a hunk header past LIMIT_PARENTS, which is left as text */
} Parsed;

/* Suspicions that only later lines can settle. A line is read as written unless one is upheld. */
typedef enum {
    DOUBT_NONE = 0,
    DOUBT_COUNTED_ROW = 1 << 0, /* the hunk counts this line, but has already ended */
    DOUBT_SURPLUS_ROW = 1 << 1, /* it does not count this line, which is a row all the same */
    DOUBT_BARE_HUNK = 1 << 2,   /* this "@@" has no numbers, but starts a hunk */
    DOUBT_MARGIN = 1 << 3,      /* a new margin starts here */
    DOUBT_ANY = (1 << 4) - 1,
} Doubt;

/* Sets of doubts about one line. */
typedef struct {
    uint8_t open, upheld;
} Rulings;

/* Takes the next line, without its newline, unless that raises a doubt that is still open. Then it
 * returns the doubt and leaves the parser as it was. */
Doubt parser_try(Parser *parser, Slice line, Rulings rulings, Parsed *parsed);

/* Whether a line of a reply is how people mark what they cut out of a quote. */
bool parser_marks_omission(Slice text);

static inline bool parser_in_hunk(const Parser *parser) {
    return parser->old_left > 0 || parser->new_left > 0;
}

/* The same, or in a hunk whose counts cannot say where it ends. */
static inline bool parser_expects_rows(const Parser *parser) {
    return parser_in_hunk(parser) || parser->fault != FAULT_NONE;
}

/* Whether ending the hunk here would cut it short. */
static inline bool parser_is_owed_lines(const Parser *parser) {
    return parser->new_left > 0 || (parser->parents == 1 && parser->old_left > 0);
}

/* What would be wrong with the hunk if it ended here. */
static inline HunkFault parser_fault(const Parser *parser) {
    if (parser->fault != FAULT_NONE || !parser_is_owed_lines(parser))
        return (HunkFault)parser->fault;
    return parser->margin.is_quote ? FAULT_PART_QUOTED : FAULT_SHORT;
}

/* How many more lines of code of `kind` the hunk has room for, if it is an ordinary one. */
static inline size_t parser_room(const Parser *parser, unsigned kind) {
    if (parser->parents != 1 || parser->margin.width > 0)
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
