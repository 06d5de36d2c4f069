#include "syntax/lexicon.h"

Slice lexicon_next_word(Slice *rest) {
    size_t start = 0;
    while (start < rest->len && is_blank(rest->ptr[start]))
        start++;
    size_t end = start;
    while (end < rest->len && !is_blank(rest->ptr[end]))
        end++;
    Slice word = slice_range(*rest, start, end);
    *rest = slice_from(*rest, end);
    return word;
}

bool lexicon_add(Lexicon *lexicon, Slice list, uint16_t value, Error *cause) {
    for (Slice word; (word = lexicon_next_word(&list)).len;) {
        if (word.len > LEXICON_WORD_BYTES)
            return fail_with(cause, "'%.*s' is longer than %d bytes", SLICE_ARGS(word),
                             LEXICON_WORD_BYTES);
        if (lexicon->entries.len == UINT16_MAX)
            return fail_with(cause, "there are more than %d words", UINT16_MAX);
        uint16_t *bucket = &lexicon->buckets[lexicon_bucket(word)];
        LexiconEntry entry = {.value = value, .next = *bucket, .len = (uint8_t)word.len};
        memcpy(entry.text, word.ptr, word.len);
        if (!vec_push(&lexicon->entries, entry))
            return fail_memory(cause);
        *bucket = (uint16_t)lexicon->entries.len;
    }
    return true;
}

uint16_t lexicon_find_lower(const Lexicon *lexicon, Slice word) {
    char lower[LEXICON_WORD_BYTES];
    if (word.len > sizeof lower)
        return 0;
    for (size_t i = 0; i < word.len; i++)
        lower[i] = (char)(word.ptr[i] | (word.ptr[i] >= 'A' && word.ptr[i] <= 'Z' ? ' ' : 0));
    return lexicon_find(lexicon, (Slice){lower, word.len});
}

void lexicon_free(Lexicon *lexicon) {
    vec_free(&lexicon->entries);
}
