#include "view/model/query.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <utf8proc.h>

enum { WINDOW_OVERLAP = 4096, SHORTEST_PROBE = 2, ORDINARY_LINE = 128, FEWEST_STEPS = 50000 };

struct Query {
    pcre2_code *code;
    pcre2_code *probe; /* a word that every match must hold, or NULL */
    pcre2_match_data *match;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    bool reads_signs;
    Buffer signed_line;
    Error failure;
};

static bool has_capital(Slice text) {
    for (size_t at = 0; at < text.len;) {
        int32_t point;
        at += utf8_decode(text, at, &point);
        if (point == '\\' && at < text.len)
            at++; /* \S and \W are no letters */
        else if (point > 0 && utf8proc_category(point) == UTF8PROC_CATEGORY_LU)
            return true;
    }
    return false;
}

/* Found only in patterns simple enough to be sure of. git never colours part of a word of code. */
static Slice required_word(Slice text) {
    Slice best = SLICE("");
    for (size_t at = 0, start = 0; at <= text.len; at++) {
        int c = at < text.len ? (unsigned char)text.ptr[at] : ' ';
        if (c < 0x80 && is_word_point(c))
            continue;
        if (c == '|' || c == '(' || c == '[' || c == '{' ||
            (c == '\\' && !slice_span(slice_from(text, at + 1), "bBdDsSwW.()[]{}*+?$^/\\|-")))
            return SLICE("");
        Slice word = slice_range(text, start, sub_size(at, c == '?' || c == '*'));
        best = word.len > best.len ? word : best;
        at += c == '\\';
        start = at + 1;
    }
    return best;
}

static bool starts_with_sign(Slice text) {
    if (!slice_skip(&text, "^"))
        return false;
    bool is_class = slice_skip(&text, "[");
    size_t signs = slice_span(text, "+-\\ ");
    return is_class
               ? signs > 0 && slice_starts(slice_from(text, signs), "]") &&
                     slice_span(text, " ") < signs
               : slice_starts(text, "\\+") || slice_starts(text, "-") || slice_starts(text, "\\-");
}

static pcre2_code *compile(Slice text, uint32_t options, Error *error) {
    int code = PCRE2_ERROR_NOMEMORY;
    PCRE2_SIZE offset = 0;
    pcre2_code *compiled = NULL;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    if (context) {
        pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF); /* so that $ works in a CRLF file */
        compiled = pcre2_compile((PCRE2_SPTR)text.ptr, text.len,
                                 options | PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF |
                                     PCRE2_NEVER_BACKSLASH_C,
                                 &code, &offset, context);
        pcre2_compile_context_free(context);
    }
    if (compiled) {
        pcre2_jit_compile(compiled, PCRE2_JIT_COMPLETE); /* without it, matching is only slower */
        return compiled;
    }
    PCRE2_UCHAR cause[200];
    pcre2_get_error_message(code, cause, sizeof cause);
    if (code == PCRE2_ERROR_NOMEMORY || code == PCRE2_ERROR_HEAP_FAILED)
        error_set(error, "out of memory");
    else
        error_set(error, "bad pattern: %s", (const char *)cause);
    return NULL;
}

Query *query_new(Slice text, bool ignores_case, Error *error) {
    uint32_t options = !ignores_case && has_capital(text) ? 0 : PCRE2_CASELESS;
    Query *query = calloc(1, sizeof *query);
    error_set(error, "out of memory");
    if (query) {
        query->code = compile(text, options, error);
        query->match = pcre2_match_data_create(1, NULL);
        query->context = pcre2_match_context_create(NULL);
    }
    if (!query || !query->code || !query->match || !query->context) {
        query_free(query);
        return NULL;
    }
    query->stack = pcre2_jit_stack_create(32 * KIB, 4 * MIB, NULL);
    pcre2_jit_stack_assign(query->context, NULL, query->stack);

    query->reads_signs = starts_with_sign(text);
    Slice word = required_word(text);
    if (word.len >= SHORTEST_PROBE)
        query->probe = compile(word, options, NULL);
    return query;
}

void query_free(Query *query) {
    if (!query)
        return;
    pcre2_code_free(query->code);
    pcre2_code_free(query->probe);
    pcre2_match_data_free(query->match);
    pcre2_match_context_free(query->context);
    pcre2_jit_stack_free(query->stack);
    buffer_free(&query->signed_line);
    free(query);
}

void query_fail(Query *query, const char *cause) {
    error_set(&query->failure, "%s", cause);
}

static bool match_from(Query *query, Slice subject, size_t at, uint32_t options, Span *found) {
    int result = pcre2_match(query->code, (PCRE2_SPTR)(subject.len ? subject.ptr : ""), subject.len,
                             at, options, query->match, query->context);
    if (result == PCRE2_ERROR_NOMEMORY)
        query_fail(query, "out of memory");
    else if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        error_set(&query->failure, "the pattern is too costly: it backtracks past the limit");
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(query->match);
    *found = result < 0 ? (Span){0, 0} : (Span){offsets[0], offsets[1]};
    return result >= 0 && found->start >= at && found->end >= found->start;
}

/* Adds the matches that start in [at, end). */
static void match_between(Query *query, Slice line, size_t at, size_t end, Spans *out) {
    at = utf8_start(line, at);
    end = utf8_start(line, end);
    Slice subject = slice_head(line, utf8_start(line, end + WINDOW_OVERLAP));
    uint32_t options = subject.len < line.len ? PCRE2_NOTEOL : 0;
    /* PCRE2 counts afresh at each starting place, so a longer line gets fewer steps at each. */
    size_t steps =
        (size_t)LIMIT_PATTERN_STEPS * ORDINARY_LINE / max_size(subject.len - at, ORDINARY_LINE);
    pcre2_set_match_limit(query->context, (uint32_t)max_size(steps, FEWEST_STEPS));
    for (Span found; !query->failure.text[0] && match_from(query, subject, at, options, &found);) {
        if (found.start >= end && end < line.len)
            return;
        if (!vec_push(out, found))
            query_fail(query, "out of memory");
        at = found.end;
        options |= PCRE2_NOTEMPTY;
    }
}

void query_match(Query *query, Slice line, size_t window, Spans *out) {
    match_between(query, line, window * QUERY_WINDOW, (window + 1) * QUERY_WINDOW, out);
}

bool query_reads_signs(const Query *query) {
    return query->reads_signs;
}

void query_match_signed(Query *query, char sign, Slice line, size_t window, Spans *out) {
    if (!query->reads_signs || !sign || window > 0) {
        query_match(query, line, window, out);
        return;
    }
    Buffer *text = &query->signed_line;
    buffer_clear(text);
    buffer_add_byte(text, sign);
    buffer_add(text, slice_head(line, (size_t)2 * QUERY_WINDOW));
    if (text->failed)
        query_fail(query, "out of memory");
    size_t first = out->len;
    match_between(query, buffer_slice(text), 0, QUERY_WINDOW + 1, out);
    for (size_t i = first; i < out->len; i++)
        out->at[i] = (Span){sub_size(out->at[i].start, 1), sub_size(out->at[i].end, 1)};
}

bool query_may_match(Query *query, Slice raw) {
    return !query->probe || raw.len == 0 ||
           pcre2_match(query->probe, (PCRE2_SPTR)raw.ptr, raw.len, 0, 0, query->match, NULL) !=
               PCRE2_ERROR_NOMATCH;
}

const char *query_failure(const Query *query) {
    return query->failure.text[0] ? query->failure.text : NULL;
}
