/* Guesses the region that a hunk starts in, from the hints in the language's file. */
#include "syntax/language.h"

/* Bytes of each line that are searched. Hints are about hand-written text. */
enum { GUESS_LINE_BYTES = 1024 };

typedef struct {
    const Language *language;
    uint32_t open;   /* the regions not yet ruled out, a bit for each */
    uint32_t likely; /* those that the first line with any text looks like */
    bool seen_text;
} Guess;

/* The region that this line proves the hunk to start in, or 0. */
static LexState weigh_line(Guess *guess, Slice line) {
    const Language *language = guess->language;
    Subject subject = {language->steps.at, line, slice_span(line, " \t")};
    ByteSet firsts = {0}; /* most bytes start no hint */
    for (size_t i = 0; i < language->hint_count; i++)
        if (language->hints[i].kind != HINT_LIKELY &&
            (guess->open >> language->hints[i].region & 1))
            byte_set_join(&firsts, &language->hints[i].first);
    for (size_t at = subject.indent; at < line.len; at++) {
        bool is_first = at == subject.indent && !guess->seen_text;
        if (!is_first && !byte_set_has(&firsts, (unsigned char)line.ptr[at]))
            continue;
        for (size_t i = 0; i < language->hint_count; i++) {
            const Hint *hint = &language->hints[i];
            uint32_t region = 1U << hint->region;
            PatternMatch match;
            if (!(guess->open & region) || (hint->kind == HINT_LIKELY && !is_first) ||
                !byte_set_has(&hint->first, (unsigned char)line.ptr[at]) ||
                !pattern_match(&subject, hint->pattern, at, 0, &match))
                continue;
            if (hint->kind == HINT_INSIDE)
                return hint->region;
            if (hint->kind == HINT_LIKELY)
                guess->likely |= region;
            else
                guess->open &= ~region;
        }
    }
    guess->seen_text |= subject.indent < line.len;
    return 0;
}

LexState lexer_guess(const Language *language, const Slice *lines, size_t count) {
    Guess guess = {.language = language};
    for (size_t i = 0; i < language->hint_count; i++)
        guess.open |= 1U << language->hints[i].region;
    for (size_t i = 0; i < count && guess.open; i++) {
        Slice line = slice_head(lines[i], GUESS_LINE_BYTES);
        slice_chop(&line, "\r");
        LexState proven = weigh_line(&guess, line);
        if (proven)
            return proven;
    }
    uint32_t left = guess.likely & guess.open;
    return left ? (LexState)__builtin_ctz(left) : 0;
}
