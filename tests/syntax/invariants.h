/* What must hold for any line in any language. The property tests and the fuzzer share it. */
#pragma once

#include "base/utf8.h"
#include "syntax/lexer.h"

static inline bool on_boundary(Slice line, size_t at) {
    return at == line.len || utf8_start(line, at) == at;
}

/* Lexes `line` with and without tokens, and moves `state` on. False if a promise is broken. */
static inline bool lexes_soundly(const Language *language, LexState *state, Slice line) {
    Tokens tokens = {0};
    LexState bare = lexer_run(language, *state, line, NULL);
    *state = lexer_run(language, *state, line, &tokens);
    bool sound = bare == *state;
    Token before = {0};
    for (size_t i = 0; i < tokens.len; before = tokens.at[i++]) {
        Token token = tokens.at[i];
        sound = sound && before.end <= token.start && token.start < token.end &&
                token.end <= line.len && token.kind > TOKEN_PLAIN &&
                token.kind < TOKEN_KIND_COUNT &&
                (before.end < token.start || before.kind != token.kind) &&
                on_boundary(line, token.start) && on_boundary(line, token.end);
    }
    vec_free(&tokens);
    return sound;
}
