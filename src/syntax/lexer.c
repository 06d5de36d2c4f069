#include "syntax/lexer.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "syntax/language.h"

/* A state is the stack of open regions, innermost in the low bits: the innermost six, or, with
 * LABELLED set, a label and four. Forgetting the outermost only ends a region early. */
#define LABELLED (1U << 31)
enum { STACK_BITS = 6 * REGION_BITS, LABELLED_STACK_BITS = 31 - LABEL_BITS };

typedef struct {
    const Language *language;
    Subject subject;
    Tokens *out;
    uint64_t stack;
    uint32_t label;
    uint8_t next_line_region;
    uint32_t next_line_label;
    /* Set by a word such as `class`, for the name that follows. */
    size_t name_at;
    TokenKind name_kind;
} Lexer;

static uint32_t low_bits(uint64_t value, unsigned count) {
    return (uint32_t)value & ((1U << count) - 1);
}

static const SyntaxRegion *innermost(const Language *language, uint64_t stack) {
    return &language->regions[stack % MAX_REGIONS];
}

/* Within a line the stack holds twice what a state does. */
static void push(Lexer *lexer, uint64_t region) {
    lexer->stack = (lexer->stack << REGION_BITS | region) % ((uint64_t)1 << 2 * STACK_BITS);
}

static inline void emit(Tokens *out, size_t start, size_t end, TokenKind kind) {
    if (kind == TOKEN_PLAIN || start == end || !out)
        return;
    if (out->len && vec_last(out)->end == start && vec_last(out)->kind == kind)
        vec_last(out)->end = (uint32_t)end;
    else
        (void)vec_push(out, (Token){(uint32_t)start, (uint32_t)end, kind});
}

static size_t skip_blanks(Slice line, size_t at) {
    while (at < line.len && is_blank(line.ptr[at]))
        at++;
    return at;
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

/* The kind that custom gives to a name, by its shape. */
static TokenKind kind_by_shape(const Language *language, Slice word) {
    size_t at = 0;
    while (at + 1 < word.len && word.ptr[at] == '_')
        at++;
    if (!is_upper(word.ptr[at]))
        return word.len > 2 && slice_ends(word, "_t") ? language->ending_in_t : TOKEN_PLAIN;
    if (at + 1 == word.len)
        return language->capitalised;
    for (; at < word.len; at++)
        if (word.ptr[at] >= 'a' && word.ptr[at] <= 'z')
            return language->capitalised;
    return language->capitals;
}

static inline TokenKind kind_of_word(Lexer *lexer, size_t start, size_t end) {
    const Language *language = lexer->language;
    Slice line = lexer->subject.line;
    Slice word = {line.ptr + start, end - start};
    unsigned value = language->ignore_case ? lexicon_find_lower(&language->words, word)
                                           : lexicon_find(&language->words, word);
    /* After one dot comes a member, even if it is spelt like a keyword. */
    if (value && !(start > 1 && word.ptr[-1] == '.' && word.ptr[-2] != '.')) {
        if (value >> WORD_KIND_BITS) {
            lexer->name_kind = (TokenKind)(value >> WORD_KIND_BITS);
            lexer->name_at = skip_blanks(line, end);
        }
        return (TokenKind)low_bits(value, WORD_KIND_BITS);
    }
    if (start == lexer->name_at)
        return lexer->name_kind;
    if (end < line.len && line.ptr[end] == '(' && language->calls)
        return language->calls;
    return kind_by_shape(language, word);
}

static inline size_t take_word(Lexer *lexer, size_t start) {
    Slice line = lexer->subject.line;
    const bool *in_word = lexer->language->in_word;
    size_t end = start + 1;
    while (end < line.len && in_word[(unsigned char)line.ptr[end]])
        end++;
    if (lexer->out)
        emit(lexer->out, start, end, kind_of_word(lexer, start, end));
    return end;
}

/* The column of what owns an indented block that opens at `at`: a key, or else a list's dash. */
static uint32_t owner_column(const Subject *subject, size_t at) {
    size_t key = slice_span(slice_head(subject->line, 1U << LABEL_BITS), " -");
    return (uint32_t)min_size(key < at ? key : subject->indent, (1U << LABEL_BITS) - 2);
}

static void open_region(Lexer *lexer, uint8_t index, size_t at, uint32_t label) {
    const SyntaxRegion *region = &lexer->language->regions[index];
    if (region->replaces)
        lexer->stack >>= REGION_BITS;
    if (!region->starts_next_line) {
        push(lexer, index);
        lexer->label = label ? label : lexer->label;
    } else if (!region->ends_at_dedent) {
        lexer->next_line_region = index;
        lexer->next_line_label = label;
    } else if (!lexer->next_line_region) {
        lexer->next_line_region = index;
        lexer->next_line_label = owner_column(&lexer->subject, at) + 1;
    }
}

/* Takes whatever starts at `at` other than a word. Returns its end, or NONE. */
static size_t take_mark(Lexer *lexer, const SyntaxRegion *region, size_t at) {
    const Subject *subject = &lexer->subject;
    unsigned char byte = (unsigned char)subject->line.ptr[at];
    unsigned stops = region->stops[byte];
    PatternMatch match;
    if (stops & STOP_CLOSE && pattern_match(subject, region->close, at, lexer->label, &match)) {
        emit(lexer->out, at, match.end, region->edge);
        lexer->stack >>= REGION_BITS;
        lexer->label = match.label ? 0 : lexer->label;
        return match.end;
    }
    if (stops & STOP_NEST && pattern_match(subject, region->nest, at, 0, &match) &&
        match.end > at) {
        emit(lexer->out, at, match.end, region->edge);
        push(lexer, lexer->stack % MAX_REGIONS);
        return match.end;
    }
    for (uint64_t rules = lexer->language->rules_at[byte] & region->rules; rules;
         rules &= rules - 1) {
        const Rule *rule = &lexer->language->rules[__builtin_ctzll(rules)];
        if (!pattern_match(subject, rule->pattern, at, 0, &match) || match.end == at)
            continue;
        size_t split = min_size(match.split, match.end);
        emit(lexer->out, at, split, rule->kind);
        emit(lexer->out, split, match.end, rule->kind_after_split);
        if (rule->opens)
            open_region(lexer, rule->opens, at, match.label);
        return match.end;
    }
    if (!(stops & STOP_ESCAPE) || at + 1 == subject->line.len)
        return NONE;
    size_t end = character_end(subject->line, at + 1);
    emit(lexer->out, at, end, region->body);
    return end;
}

static void scan(Lexer *lexer, size_t at) {
    Slice line = lexer->subject.line;
    const unsigned char *bytes = (const unsigned char *)line.ptr;
    const SyntaxRegion *region = innermost(lexer->language, lexer->stack);
    for (;;) {
        size_t start = at;
        while (at < line.len && !region->stops[bytes[at]])
            at++;
        emit(lexer->out, start, at, region->body);
        if (at == line.len)
            return;
        unsigned stops = region->stops[bytes[at]];
        size_t end = stops == STOP_WORD ? NONE : take_mark(lexer, region, at);
        if (end != NONE) {
            region = innermost(lexer->language, lexer->stack);
        } else if (stops & STOP_WORD) {
            end = take_word(lexer, at);
        } else {
            end = character_end(line, at);
            emit(lexer->out, at, end, region->body);
        }
        at = end;
    }
}

/* Ends each region that cannot span lines, with all that it holds, and packs what is left. */
static LexState finish(const Lexer *lexer) {
    uint64_t stack = lexer->stack;
    for (uint64_t rest = stack; rest; rest >>= REGION_BITS)
        if (!innermost(lexer->language, rest)->spans_lines)
            stack = rest >> REGION_BITS;
    uint32_t label = stack ? lexer->label : 0;
    if (lexer->next_line_region) {
        stack = stack << REGION_BITS | lexer->next_line_region;
        label = lexer->next_line_label;
    }
    if (!label)
        return low_bits(stack, STACK_BITS);
    return LABELLED | label << LABELLED_STACK_BITS | low_bits(stack, LABELLED_STACK_BITS);
}

/* Most lines cannot, so this reads to the end rather than branching on each byte. */
static bool may_change_state(const SyntaxRegion *region, Slice line) {
    const bool *table = region->may_change_state;
    const unsigned char *bytes = (const unsigned char *)line.ptr;
    unsigned found = region->ends_at_dedent;
    size_t at = 0;
    for (; at + 4 <= line.len; at += 4)
        found |=
            table[bytes[at]] | table[bytes[at + 1]] | table[bytes[at + 2]] | table[bytes[at + 3]];
    for (; at < line.len; at++)
        found |= table[bytes[at]];
    return found;
}

LexState lexer_run(const Language *language, LexState state, Slice line, Tokens *out) {
    if (out)
        out->len = 0;
    slice_chop(&line, "\r");
    const SyntaxRegion *region = innermost(language, state);
    if (line.len == 0 || line.len > LIMIT_SYNTAX_LINE_BYTES ||
        (!out && !may_change_state(region, line)))
        return state;
    size_t start = slice_starts(line, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    size_t indent = skip_blanks(line, start);
    Lexer lexer = {language, {language->steps.at, line, indent}, out, state, .name_at = NONE};
    if (state & LABELLED) {
        lexer.stack = low_bits(state, LABELLED_STACK_BITS);
        lexer.label = low_bits(state >> LABELLED_STACK_BITS, LABEL_BITS);
    }
    if (region->ends_at_dedent && indent < line.len && indent < lexer.label) {
        lexer.stack >>= REGION_BITS;
        lexer.label = 0;
    }
    scan(&lexer, start);
    return finish(&lexer);
}

Grammar lexer_grammar(const Language *language) {
    return language ? language->grammar : (Grammar){SPACING_WORDS, false};
}
