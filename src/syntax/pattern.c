/* Compiles patterns, and finds the bytes that they depend on. */
#include "syntax/pattern.h"

/* Each level of parentheses costs stack. */
enum { MAX_GROUP_DEPTH = 16 };

static const ByteSet ANY_BYTE = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

typedef struct {
    Steps *steps;
    Slice rest;
    Error *cause;
} Parser;

static void add_range(ByteSet *set, unsigned char low, unsigned char high) {
    for (unsigned byte = low; byte <= high; byte++)
        set->bits[byte / 64] |= (uint64_t)1 << byte % 64;
}

static void invert(ByteSet *set) {
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] = ~set->bits[i];
}

static bool take_byte(Parser *parser, unsigned char *byte) {
    if (parser->rest.len == 0)
        return fail_with(parser->cause, "the pattern ends too soon");
    *byte = (unsigned char)parser->rest.ptr[0];
    parser->rest = slice_from(parser->rest, 1);
    return *byte < 0x80 || fail_with(parser->cause, "a pattern must be ASCII");
}

static bool parse_escape(Parser *parser, ByteSet *set) {
    unsigned char name = 0;
    if (!take_byte(parser, &name))
        return false;
    ByteSet class = {{0}};
    if (!is_name_byte((char)name)) {
        add_range(&class, name, name);
    } else if (name == 's' || name == 'S') {
        add_range(&class, ' ', ' ');
        add_range(&class, '\t', '\t');
    } else if (name == 'd') {
        add_range(&class, '0', '9');
    } else if (name == 'w') {
        class = (ByteSet){{0, 0, UINT64_MAX, UINT64_MAX}};
        for (const char *range = "09AZaz__"; *range; range += 2)
            add_range(&class, (unsigned char)range[0], (unsigned char)range[1]);
    } else {
        return fail_with(parser->cause, "unknown escape '\\%c'", name);
    }
    if (name == 'S')
        invert(&class);
    byte_set_join(set, &class);
    return true;
}

/* One character or escape, or in brackets a range. */
static bool parse_member(Parser *parser, bool bracketed, ByteSet *set) {
    if (slice_skip(&parser->rest, "\\"))
        return parse_escape(parser, set);
    unsigned char low = 0;
    if (!take_byte(parser, &low))
        return false;
    unsigned char high = low;
    if (bracketed && !slice_starts(parser->rest, "-]") && slice_skip(&parser->rest, "-") &&
        !take_byte(parser, &high))
        return false;
    add_range(set, low, high);
    return low <= high || fail_with(parser->cause, "the range %c-%c runs backwards", low, high);
}

static bool parse_set(Parser *parser, ByteSet *set) {
    if (slice_skip(&parser->rest, ".")) {
        *set = ANY_BYTE;
        return true;
    }
    if (!slice_skip(&parser->rest, "["))
        return parse_member(parser, false, set);
    bool negated = slice_skip(&parser->rest, "^");
    do {
        if (!parse_member(parser, true, set))
            return false;
    } while (!slice_skip(&parser->rest, "]"));
    if (negated)
        invert(set);
    return true;
}

static StepKind take_kind(Slice *rest) {
    static const struct {
        char text[5];
        StepKind kind;
    } marks[] = {
        {"(?=", STEP_AHEAD},       {"(?!", STEP_NOT_AHEAD}, {"(?<=", STEP_BEHIND},
        {"(?<!", STEP_NOT_BEHIND}, {"(", STEP_GROUP},       {"\\A", STEP_COLUMN_ZERO},
        {"^", STEP_INDENT},        {"$", STEP_END},         {"\\b", STEP_BOUNDARY},
        {"\\o", STEP_OPERAND},     {"\\K", STEP_SPLIT},     {"\\<", STEP_LABEL_START},
        {"\\>", STEP_LABEL_END},
    };
    for (size_t i = 0; rest->len && i < COUNT_OF(marks); i++)
        if (rest->ptr[0] == marks[i].text[0] && slice_skip(rest, marks[i].text))
            return marks[i].kind;
    return STEP_CHARACTER;
}

static bool parse_choice(Parser *parser, size_t depth, Pattern *first);

static bool has_inner(StepKind kind) {
    return kind == STEP_GROUP || kind == STEP_AHEAD || kind == STEP_NOT_AHEAD ||
           kind == STEP_BEHIND || kind == STEP_NOT_BEHIND;
}

static bool marks_place(StepKind kind) {
    return kind == STEP_SPLIT || kind == STEP_LABEL_START || kind == STEP_LABEL_END;
}

static bool takes_text(StepKind kind) {
    return kind == STEP_CHARACTER || kind == STEP_GROUP;
}

static bool parse_step(Parser *parser, size_t depth, Pattern *index) {
    if (slice_span(slice_head(parser->rest, 1), "*+?|)"))
        return fail_with(parser->cause, "nothing comes before '%c'", parser->rest.ptr[0]);
    PatternStep step = {.kind = take_kind(&parser->rest)};
    if (step.kind == STEP_CHARACTER) {
        if (!parse_set(parser, &step.set))
            return false;
    } else if (has_inner(step.kind)) {
        if (!parse_choice(parser, depth + 1, &step.inner))
            return false;
        if (!slice_skip(&parser->rest, ")"))
            return fail_with(parser->cause, "the pattern lacks a ')'");
    } else if (marks_place(step.kind) && depth > 0) {
        return fail_with(parser->cause, "\\K, \\< and \\> cannot be in parentheses");
    }
    if (takes_text(step.kind)) {
        bool star = slice_skip(&parser->rest, "*");
        step.repeats = star || slice_skip(&parser->rest, "+");
        step.optional = star || (!step.repeats && slice_skip(&parser->rest, "?"));
    }
    step.last = depth == 0 && parser->rest.len == 0;
    if (parser->steps->len > UINT16_MAX)
        return fail_with(parser->cause, "the patterns have more than %d steps", UINT16_MAX);
    *index = (Pattern)parser->steps->len;
    return vec_push(parser->steps, step) || fail_memory(parser->cause);
}

static bool parse_choice(Parser *parser, size_t depth, Pattern *first) {
    if (depth > MAX_GROUP_DEPTH)
        return fail_with(parser->cause, "parentheses nest more than %d deep", MAX_GROUP_DEPTH);
    Pattern alternative = 0;
    do {
        Pattern step = 0;
        if (!parse_step(parser, depth, &step))
            return false;
        *(alternative ? &parser->steps->at[alternative].otherwise : first) = step;
        alternative = step;
        while (parser->rest.len && parser->rest.ptr[0] != '|' && parser->rest.ptr[0] != ')') {
            Pattern before = step;
            if (!parse_step(parser, depth, &step))
                return false;
            parser->steps->at[before].next = step;
        }
    } while (slice_skip(&parser->rest, "|"));
    return true;
}

bool pattern_compile(Steps *steps, Slice text, Pattern *pattern, Error *cause) {
    if (steps->len == 0 && !vec_push(steps, (PatternStep){0}))
        return fail_memory(cause);
    Parser parser = {steps, text, cause};
    return parse_choice(&parser, 0, pattern) &&
           (parser.rest.len == 0 || fail_with(cause, "the pattern lacks a '('"));
}

/* Adds the bytes that can come first, and says whether one of them has to. */
static bool add_first(const PatternStep *steps, Pattern pattern, bool past_indent, ByteSet *set) {
    bool always = true;
    for (; pattern; pattern = steps[pattern].otherwise) {
        bool settled = past_indent && (steps[pattern].kind == STEP_INDENT ||
                                       steps[pattern].kind == STEP_COLUMN_ZERO);
        for (Pattern at = pattern; at && !settled; at = steps[at].next) {
            const PatternStep *step = &steps[at];
            byte_set_join(set, &step->set);
            if (takes_text(step->kind) || step->kind == STEP_AHEAD)
                settled = add_first(steps, step->inner, past_indent, set) && !step->optional;
        }
        always &= settled;
    }
    return always;
}

ByteSet pattern_first(const PatternStep *steps, Pattern pattern) {
    ByteSet set = {{0}};
    return add_first(steps, pattern, false, &set) ? set : ANY_BYTE;
}

ByteSet pattern_first_past_indent(const PatternStep *steps, Pattern pattern) {
    ByteSet set = {{0}};
    return add_first(steps, pattern, true, &set) ? set : ANY_BYTE;
}

/* Free of lower-case letters and of the other bytes that most lines hold. */
static bool is_rare(const ByteSet *set) {
    for (const char *common = " eE_0(),"; *common; common++)
        if (byte_set_has(set, (unsigned char)*common))
            return false;
    return !(set->bits[1] >> ('a' - 64) & 0x3FFFFFF);
}

/* The last rare step is taken, since the stars that line a comment would match the first. */
ByteSet pattern_needs(const PatternStep *steps, Pattern pattern) {
    ByteSet needs = pattern_first(steps, pattern);
    if (pattern && !steps[pattern].otherwise)
        for (Pattern at = pattern; at; at = steps[at].next)
            if (steps[at].kind == STEP_CHARACTER && !steps[at].optional && is_rare(&steps[at].set))
                needs = steps[at].set;
    return needs;
}
