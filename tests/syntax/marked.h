/* Tokens as text: ‹k if› is a keyword. */
#pragma once

#include "base/buffer.h"
#include "support/support.h"
#include "syntax/lexer.h"

static const char kind_letters[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMENT] = 'c',  [TOKEN_STRING] = 's', [TOKEN_NUMBER] = 'n',
    [TOKEN_KEYWORD] = 'k',  [TOKEN_TYPE] = 't',   [TOKEN_FUNCTION] = 'f',
    [TOKEN_CONSTANT] = 'C', [TOKEN_META] = 'm',   [TOKEN_KEY] = 'K'};

static inline void add_unmarked(Buffer *out, Slice marked) {
    while (marked.len) {
        if (slice_skip(&marked, "‹")) {
            marked = slice_from(marked, 2);
        } else if (!slice_skip(&marked, "›")) {
            buffer_add(out, slice_head(marked, 1));
            marked = slice_from(marked, 1);
        }
    }
}

static inline void add_marked(Buffer *out, Slice line, const Tokens *tokens) {
    size_t done = 0;
    for (size_t i = 0; i < tokens->len; i++) {
        Token token = tokens->at[i];
        buffer_printf(out, "%.*s‹%c %.*s›", SLICE_ARGS(slice_range(line, done, token.start)),
                      kind_letters[token.kind],
                      SLICE_ARGS(slice_range(line, token.start, token.end)));
        done = token.end;
    }
    buffer_add(out, slice_from(line, done));
}

/* Lexes the text of `marked`, with `ending` after each line, and expects the same marks. */
static inline void assert_marks(const Language *language, Slice marked, const char *ending) {
    assert_non_null(language);
    Buffer line = {0};
    Buffer actual = {0};
    Tokens tokens = {0};
    for (LexState state = 0; marked.len;) {
        Slice expected = slice_cut(&marked, '\n');
        buffer_clear(&line);
        buffer_clear(&actual);
        add_unmarked(&line, expected);
        size_t len = line.len;
        buffer_add_text(&line, ending);
        state = lexer_run(language, state, buffer_slice(&line), &tokens);
        add_marked(&actual, slice_head(buffer_slice(&line), len), &tokens);
        assert_slice(expected, buffer_text(&actual));
    }
    vec_free(&tokens);
    buffer_free(&actual);
    buffer_free(&line);
}
