#include "words/tokens.h"

#include "base/utf8.h"

enum {
    COUNTED_AT_ONCE = 128,
    FIRST_WIDE_POINT = 0x2E80,
    LARGEST_SIZE = 1000, /* keeps scores far from overflow */
};

/* Scripts written without spaces, where each cluster has to be a token. */
static bool is_unspaced(int32_t point) {
    return (point >= 0x0E00 && point <= 0x109F) || /* Thai, Lao, Tibetan, Myanmar */
           (point >= 0x1780 && point <= 0x17FF) || /* Khmer */
           (point >= 0x1950 && point <= 0x1BBF) || /* Tai, Balinese, Sundanese */
           (point >= 0x2E80 && point <= 0xA4CF) || /* Han, kana, Yi */
           (point >= 0xF900 && point <= 0xFAFF) || (point >= 0xFF66 && point <= 0xFF9F) ||
           (point >= 0x20000 && point <= 0x3FFFF);
}

static bool joins_word(int32_t point) {
    return is_word_point(point) && !is_unspaced(point);
}

static uint32_t mix(uint32_t hash, char byte) {
    return hash * 33 + (unsigned char)byte;
}

static void read_ascii(Slice line, RunToken *token) {
    size_t at = token->start;
    uint32_t hash = mix(0, line.ptr[at]);
    token->is_word = is_word_byte(line.ptr[at++]);
    if (token->is_word)
        while (at < line.len && is_word_byte(line.ptr[at]))
            hash = mix(hash, line.ptr[at++]);
    token->hash = hash;
    token->end = (uint32_t)at;
    token->size = (uint16_t)min_size(at - token->start, LARGEST_SIZE);
}

static void read_clusters(Slice line, RunToken *token) {
    int32_t point;
    utf8_decode(line, token->start, &point);
    token->is_word = is_word_point(point);
    size_t size = point >= FIRST_WIDE_POINT ? 2 : 1;
    size_t at = cluster_end(line, token->start);
    for (bool joins = joins_word(point); joins && at < line.len; size++) {
        utf8_decode(line, at, &point);
        if (!joins_word(point))
            break;
        at = cluster_end(line, at);
    }
    token->hash = 0;
    for (size_t i = token->start; i < at; i++)
        token->hash = mix(token->hash, line.ptr[i]);
    token->end = (uint32_t)at;
    token->size = (uint16_t)min_size(size, LARGEST_SIZE);
}

static bool is_high(Slice line, size_t at) {
    return at < line.len && (unsigned char)line.ptr[at] >= 0x80;
}

static inline size_t skip_blanks(Slice line, size_t start) {
    size_t at = start;
    while (at < line.len && is_blank(line.ptr[at]))
        at++;
    bool bears_mark = at > start && is_high(line, at) && cluster_end(line, at - 1) > at;
    return bears_mark ? at - 1 : at;
}

size_t line_content_start(Slice line) {
    return skip_blanks(line, 0);
}

size_t line_content_end(Slice line) {
    size_t end = line.len;
    while (end > 0 && (is_blank(line.ptr[end - 1]) || line.ptr[end - 1] == '\r'))
        end--;
    /* A few Arabic signs make one cluster with the space after them. */
    if (end > 0 && end < line.len && is_high(line, end - 1))
        return cluster_end(line, cluster_start(line, end - 1));
    return end;
}

size_t count_letters(Slice text, size_t enough) {
    size_t weight = 0;
    for (; text.len > 0 && weight < enough; text = slice_from(text, COUNTED_AT_ONCE)) {
        const unsigned char *bytes = (const unsigned char *)text.ptr;
        uint8_t count = 0;
        /* With no table and no way out, the compiler can take many bytes at a step. */
        for (size_t i = 0; i < min_size(text.len, COUNTED_AT_ONCE); i++)
            count += (uint8_t)(((uint8_t)((bytes[i] | 0x20) - 'a') < 26) |
                               ((uint8_t)(bytes[i] - '0') < 10) | (bytes[i] == '_') |
                               (bytes[i] >= 0xC0));
        weight += count;
    }
    return min_size(weight, enough);
}

static bool read_line(RunTokens *tokens, Slice line, size_t number) {
    line.len = line_content_end(line);
    if (!vec_reserve(tokens, line.len))
        return false;
    RunToken *token = tokens->at + tokens->len;
    Edge edge = EDGE_LINE;
    for (size_t at = 0; at < line.len; edge = EDGE_TIGHT) {
        size_t start = at;
        at = skip_blanks(line, start);
        if (at == line.len)
            break;
        if (at > start && edge == EDGE_TIGHT)
            edge = EDGE_BLANK;
        *token = (RunToken){.line = (uint32_t)number, .start = (uint32_t)at, .edge = (uint8_t)edge};
        read_ascii(line, token);
        if (is_high(line, at) || is_high(line, token->end))
            read_clusters(line, token);
        at = token++->end;
    }
    tokens->len = (size_t)(token - tokens->at);
    return true;
}

static bool add_fence(RunTokens *tokens) {
    return vec_push(tokens, (RunToken){.line = UINT32_MAX, .edge = EDGE_LINE});
}

static bool read_side(RunTokens *tokens, const Slice *lines, size_t count, size_t first_number) {
    for (size_t i = 0; i < count; i++)
        if (!read_line(tokens, lines[i], first_number + i))
            return false;
    return add_fence(tokens);
}

bool tokens_read(RunTokens *tokens, const RunText *run, Region *whole) {
    tokens->len = 0;
    if (!add_fence(tokens) || !read_side(tokens, run->old_lines, run->old_count, 0))
        return false;
    uint32_t middle = (uint32_t)tokens->len - 1;
    if (!read_side(tokens, run->new_lines, run->new_count, run->old_count))
        return false;
    *whole = (Region){0, middle, middle, (uint32_t)tokens->len - 1};
    return true;
}
