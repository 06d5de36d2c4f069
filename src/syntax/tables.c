/* Works out what each byte can start, so that the lexer tries few patterns. */
#include "syntax/language.h"

/* The first byte of `set` from `byte` on, or 256. */
static size_t next_member(const ByteSet *set, size_t byte) {
    for (; byte < 256; byte = (byte | 63) + 1) {
        uint64_t rest = set->bits[byte / 64] >> byte % 64;
        if (rest)
            return byte + (size_t)__builtin_ctzll(rest);
    }
    return byte;
}

#define FOR_EACH_BYTE(byte, set)                                                                   \
    for (size_t byte = next_member(set, 0); (byte) < 256; (byte) = next_member(set, (byte) + 1))

static void add_stops(SyntaxRegion *region, const PatternStep *steps, Pattern pattern,
                      uint8_t stop) {
    ByteSet first = pattern_first(steps, pattern);
    FOR_EACH_BYTE(byte, &first) {
        region->stops[byte] |= stop;
    }
}

static void add_state_changes(SyntaxRegion *region, const PatternStep *steps, Pattern pattern) {
    ByteSet needs = pattern_needs(steps, pattern);
    FOR_EACH_BYTE(byte, &needs) {
        region->may_change_state[byte] = true;
    }
}

static void index_region(const Language *language, SyntaxRegion *region,
                         const bool starts_word[256]) {
    const PatternStep *steps = language->steps.at;
    for (size_t byte = 0; (region->code || region->rules) && byte < 256; byte++)
        region->stops[byte] = (uint8_t)((region->code && starts_word[byte] ? STOP_WORD : 0) |
                                        (language->rules_at[byte] & region->rules ? STOP_RULE : 0));
    if (region->escapes)
        region->stops['\\'] |= STOP_ESCAPE;
    add_stops(region, steps, region->close, STOP_CLOSE);
    add_stops(region, steps, region->nest, STOP_NEST);
    add_state_changes(region, steps, region->close);
    add_state_changes(region, steps, region->nest);
    for (size_t i = 0; i < language->rule_count; i++)
        if (region->rules >> i & 1 && language->rules[i].opens)
            add_state_changes(region, steps, language->rules[i].pattern);
}

static void index_hint(Language *language, size_t index) {
    ByteSet first = pattern_first(language->steps.at, language->hints[index].pattern);
    ByteSet further = pattern_first_past_indent(language->steps.at, language->hints[index].pattern);
    ByteSet needs = pattern_needs(language->steps.at, language->hints[index].pattern);
    FOR_EACH_BYTE(byte, &first) {
        language->hints_at[byte] |= 1U << index;
    }
    FOR_EACH_BYTE(byte, &further) {
        language->hints_further_at[byte] |= 1U << index;
    }
    FOR_EACH_BYTE(byte, &needs) {
        language->hints_given[byte] |= 1U << index;
    }
}

void language_index(Language *language, const bool starts_word[256]) {
    for (size_t i = 0; i < language->rule_count; i++) {
        ByteSet first = pattern_first(language->steps.at, language->rules[i].pattern);
        FOR_EACH_BYTE(byte, &first) {
            language->rules_at[byte] |= (uint64_t)1 << i;
        }
    }
    for (size_t i = 0; i < language->hint_count; i++)
        index_hint(language, i);
    for (size_t i = 0; i < language->region_count; i++)
        index_region(language, &language->regions[i], starts_word);
}
