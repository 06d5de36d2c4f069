/* The lines of a run as tokens: words, and single clusters of anything else. Blanks are left out.
 */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

/* Lines are numbered through the run: the removed ones, then the added. */
typedef struct {
    const Slice *old_lines, *new_lines;
    size_t old_count, new_count;
} RunText;

static inline Slice run_text_line(const RunText *run, size_t line) {
    return line < run->old_count ? run->old_lines[line] : run->new_lines[line - run->old_count];
}

/* What comes before a token, from the best place for a highlight's edge to the worst. */
typedef enum { EDGE_LINE, EDGE_BLANK, EDGE_TIGHT } Edge;

typedef struct {
    uint32_t line, start, end;
    uint32_t hash;
    uint32_t mate; /* the token it is aligned with on the other side, or 0 */
    uint16_t size; /* about how many characters there are to read */
    uint8_t edge;
    bool is_word;
} RunToken;

/* A fence, the old tokens, a fence, the new tokens, a fence. Fences are on no line. */
typedef VEC(RunToken) RunTokens;

/* The tokens strictly between two pairs of tokens or fences. */
typedef struct {
    uint32_t old_before, old_after, new_before, new_after;
} Region;

/* Replaces `tokens`, and sets `whole` to the fences. The run must be under 4 GiB. False when
 * memory runs out. */
bool tokens_read(RunTokens *tokens, const RunText *run, Region *whole);

/* Where a line's indentation ends, and where its trailing blanks and CRs start. */
size_t line_content_start(Slice line);
size_t line_content_end(Slice line);

/* About how many letters and digits `text` has. Counting stops once it reaches `enough`. */
size_t count_letters(Slice text, size_t enough);

/* Whether a byte is an ASCII letter, digit or underscore. */
static inline bool is_word_byte(char byte) {
    static const char table[256] = "................................................"
                                   "wwwwwwwwww.......wwwwwwwwwwwwwwwwwwwwwwwwww....w."
                                   "wwwwwwwwwwwwwwwwwwwwwwwwww";
    return table[(unsigned char)byte] == 'w';
}
