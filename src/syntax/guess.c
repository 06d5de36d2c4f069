/* Guesses the region that a hunk starts in, from the hints in the language's file. */
#include "syntax/language.h"

/* Bytes of each line that are searched. Hints are about hand-written text. */
enum { GUESS_LINE_BYTES = 1024 };

typedef struct {
    const Language *language;
    uint32_t open;     /* the regions not yet ruled out, a bit for each */
    uint32_t likely;   /* those that the first line with any text looks like */
    uint32_t unlikely; /* those that some line does not look like */
    uint32_t sought;   /* the hints that could still tell something */
} Guess;

static uint32_t hints_of_kind(const Language *language, HintKind kind) {
    uint32_t hints = 0;
    for (size_t i = 0; i < language->hint_count; i++)
        hints |= (uint32_t)(language->hints[i].kind == kind) << i;
    return hints;
}

static void rule_out(Guess *guess, size_t region) {
    guess->open &= ~(1U << region);
    for (size_t i = 0; i < guess->language->hint_count; i++)
        guess->sought &= ~((uint32_t)(guess->language->hints[i].region == region) << i);
}

/* Tries `hints` at one place. Gives the region that they prove the hunk to start in, or 0. */
static LexState weigh_place(Guess *guess, const Subject *subject, size_t at, uint32_t hints) {
    for (; (hints &= guess->sought); hints &= hints - 1) {
        int index = __builtin_ctz(hints);
        const Hint *hint = &guess->language->hints[index];
        PatternMatch match;
        if (!pattern_match(subject, hint->pattern, at, 0, &match))
            continue;
        if (hint->kind == HINT_INSIDE)
            return hint->region;
        if (hint->kind == HINT_OUTSIDE)
            rule_out(guess, hint->region);
        else
            *(hint->kind == HINT_LIKELY ? &guess->likely : &guess->unlikely) |= 1U << hint->region;
    }
    return 0;
}

static LexState weigh(Guess *guess, const Slice *lines, size_t count) {
    const Language *language = guess->language;
    uint32_t first_only = hints_of_kind(language, HINT_LIKELY);
    for (size_t i = 0; i < count && guess->sought; i++) {
        Slice line = slice_head(lines[i], GUESS_LINE_BYTES);
        slice_chop(&line, "\r");
        const unsigned char *bytes = (const unsigned char *)line.ptr;
        Subject subject = {language->steps.at, line, slice_span(line, " \t")};
        uint32_t possible = 0;
        for (size_t at = 0; at < line.len; at++)
            possible |= language->hints_given[bytes[at]];
        if (subject.indent == line.len)
            continue;
        LexState proven = weigh_place(guess, &subject, subject.indent,
                                      language->hints_at[bytes[subject.indent]] & possible);
        guess->sought &= ~first_only;
        possible &= guess->sought;
        for (size_t at = subject.indent + 1; at < line.len && possible && !proven; at++)
            if (language->hints_further_at[bytes[at]] & possible) {
                proven = weigh_place(guess, &subject, at,
                                     language->hints_further_at[bytes[at]] & possible);
                possible &= guess->sought;
            }
        if (proven)
            return proven;
    }
    uint32_t left = guess->likely & guess->open;
    return left ? (LexState)__builtin_ctz(left) : 0;
}

static Guess start_guess(const Language *language) {
    Guess guess = {.language = language,
                   .sought = (uint32_t)(((uint64_t)1 << language->hint_count) - 1)};
    for (size_t i = 1; i < language->region_count; i++)
        guess.open |= (uint32_t)language->regions[i].spans_lines << i;
    return guess;
}

LexState lexer_guess(const Language *language, const Slice *lines, size_t count) {
    Guess guess = start_guess(language);
    guess.sought &= ~hints_of_kind(language, HINT_UNLIKELY);
    return weigh(&guess, lines, count);
}

bool lexer_starts_outside(const Language *language, const Slice *lines, size_t count) {
    Guess guess = start_guess(language);
    return weigh(&guess, lines, count) == 0 && (guess.open & ~guess.unlikely) == 0;
}
