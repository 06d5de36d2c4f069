/* A map from short words to small numbers. A zeroed one is empty; it owns copies of its words. */
#pragma once

#include "base/error.h"
#include "base/slice.h"
#include "base/vec.h"

enum { LEXICON_WORD_BYTES = 29, LEXICON_BUCKETS = 512 };

typedef struct {
    uint16_t value, next;
    uint8_t len;
    char text[LEXICON_WORD_BYTES];
} LexiconEntry;

/* `buckets` and `next` count entries from 1. */
typedef struct {
    VEC(LexiconEntry) entries;
    uint16_t buckets[LEXICON_BUCKETS];
} Lexicon;

/* Takes the next of the blank-separated words in `rest`; empty when none is left. */
Slice lexicon_next_word(Slice *rest);

/* Gives `value`, which is not 0, to each word of `list`, in place of any earlier one. */
bool lexicon_add(Lexicon *lexicon, Slice list, uint16_t value, Error *cause);

/* Looks at three bytes only, because every word of every line comes through here. */
static inline size_t lexicon_bucket(Slice word) {
    const unsigned char *bytes = (const unsigned char *)word.ptr;
    return (bytes[0] * 37U + bytes[word.len / 2] * 101U + bytes[word.len - 1] * 11U + word.len) %
           LEXICON_BUCKETS;
}

/* The word's value, or 0. */
static inline uint16_t lexicon_find(const Lexicon *lexicon, Slice word) {
    for (uint16_t at = word.len ? lexicon->buckets[lexicon_bucket(word)] : 0; at;) {
        const LexiconEntry *entry = &lexicon->entries.at[at - 1];
        if (slice_equal((Slice){entry->text, entry->len}, word))
            return entry->value;
        at = entry->next;
    }
    return 0;
}

/* The same for the word in lower case. */
uint16_t lexicon_find_lower(const Lexicon *lexicon, Slice word);
void lexicon_free(Lexicon *lexicon);
