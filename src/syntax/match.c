/* Runs compiled patterns. */
#include "base/hash.h"
#include "syntax/pattern.h"

enum {
    /* Steps and bytes that one attempt may spend. This is what keeps lexing linear. */
    MATCH_BUDGET = 320,
    /* Blanks that \o looks back over. */
    OPERAND_REACH = 16,
};

typedef struct {
    const Subject *subject;
    size_t budget, label_start;
    uint32_t wanted_label;
    PatternMatch *match;
} Attempt;

static size_t match_choice(Attempt *attempt, Pattern pattern, size_t at);

static size_t match_characters(Attempt *attempt, const PatternStep *step, size_t at) {
    Slice line = attempt->subject->line;
    size_t end = at;
    size_t limit = step->last ? line.len : min_size(line.len, at + attempt->budget);
    if (step->repeats) {
        while (end < limit && byte_set_has(&step->set, (unsigned char)line.ptr[end]))
            end++;
    } else if (at < line.len && byte_set_has(&step->set, (unsigned char)line.ptr[at])) {
        end = character_end(slice_head(line, limit), at);
    }
    if (!step->last)
        attempt->budget -= end - at;
    return end > at || step->optional ? end : NONE;
}

static size_t match_group(Attempt *attempt, const PatternStep *step, size_t at) {
    size_t end = step->optional ? at : NONE;
    for (;;) {
        size_t next = match_choice(attempt, step->inner, at);
        if (next == NONE)
            return end;
        if (next == at || !step->repeats)
            return next;
        at = end = next;
    }
}

/* Whether a value could start here, as opposed to an operator that follows one. */
static bool expects_operand(const Subject *subject, size_t at) {
    if (at <= subject->indent)
        return true;
    const char *text = subject->line.ptr;
    for (size_t floor = sub_size(at, OPERAND_REACH); at > floor + 1 && is_blank(text[at - 1]);)
        at--;
    return !is_name_byte(text[at - 1]) && !strchr(")]}\"'`<", text[at - 1]);
}

static bool take_label(Attempt *attempt, size_t end) {
    uint64_t hash = hash_bytes(slice_range(attempt->subject->line, attempt->label_start, end));
    attempt->match->label = (uint32_t)(hash % ((1U << LABEL_BITS) - 1)) + 1;
    return !attempt->wanted_label || attempt->wanted_label == attempt->match->label;
}

/* The steps that take no text. */
static bool holds(Attempt *attempt, const PatternStep *step, size_t at) {
    Slice line = attempt->subject->line;
    switch (step->kind) {
    case STEP_AHEAD:
    case STEP_NOT_AHEAD:
        return (match_choice(attempt, step->inner, at) != NONE) == (step->kind == STEP_AHEAD);
    case STEP_BEHIND:
    case STEP_NOT_BEHIND:
        return (at > 0 && match_choice(attempt, step->inner, at - 1) != NONE) ==
               (step->kind == STEP_BEHIND);
    case STEP_COLUMN_ZERO:
        return at == 0;
    case STEP_INDENT:
        return at == attempt->subject->indent;
    case STEP_END:
        return at == line.len;
    case STEP_BOUNDARY:
        return (at > 0 && is_name_byte(line.ptr[at - 1])) !=
               (at < line.len && is_name_byte(line.ptr[at]));
    case STEP_OPERAND:
        return expects_operand(attempt->subject, at);
    case STEP_SPLIT:
        attempt->match->split = at;
        return true;
    case STEP_LABEL_START:
        attempt->label_start = at;
        return true;
    default:
        return take_label(attempt, at);
    }
}

static size_t match_sequence(Attempt *attempt, Pattern pattern, size_t at) {
    while (pattern && at != NONE) {
        const PatternStep *step = &attempt->subject->steps[pattern];
        if (attempt->budget <= 1) {
            attempt->budget = 0;
            return NONE;
        }
        attempt->budget--;
        if (step->kind == STEP_CHARACTER)
            at = match_characters(attempt, step, at);
        else if (step->kind == STEP_GROUP)
            at = match_group(attempt, step, at);
        else if (!holds(attempt, step, at))
            return NONE;
        pattern = step->next;
    }
    return at;
}

static size_t match_choice(Attempt *attempt, Pattern pattern, size_t at) {
    size_t end = NONE;
    for (; pattern && end == NONE && attempt->budget;
         pattern = attempt->subject->steps[pattern].otherwise)
        end = match_sequence(attempt, pattern, at);
    return end;
}

bool pattern_match(const Subject *subject, Pattern pattern, size_t at, uint32_t label,
                   PatternMatch *match) {
    Attempt attempt = {subject, MATCH_BUDGET, at, label, match};
    for (; pattern && attempt.budget; pattern = subject->steps[pattern].otherwise) {
        *match = (PatternMatch){.split = NONE};
        match->end = match_sequence(&attempt, pattern, at);
        if (match->end != NONE)
            return attempt.budget > 0;
    }
    return false;
}
