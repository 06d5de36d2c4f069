/* The input is a language file, a form feed, and text to lex with it. `use` in the file reaches
 * the built-in languages. */
#include "../syntax/invariants.h"
#include "syntax/language.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice text = {(const char *)data, size};
    Error problem;
    Language *language = language_compile("fuzz", slice_cut(&text, '\f'), &problem);
    for (LexState state = 0; language && text.len;) {
        Slice line = slice_cut(&text, '\n');
        LexState guessed = lexer_guess(language, &line, 1);
        if (!lexes_soundly(language, &state, line) || !lexes_soundly(language, &guessed, line))
            abort();
    }
    language_free(language);
    return 0;
}
