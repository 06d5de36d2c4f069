/* Which language a file is in, and the lexer's state at any of its lines, on either side. */
#pragma once

#include "origin/file_text.h"
#include "syntax/languages.h"

enum { COLOURING_CHUNK_LINES = 64, COLOURING_CHUNKS = 256, COLOURING_FILES = 32 };

/* States before each of some neighbouring lines of one file, and after the last. */
typedef struct {
    size_t first, count;
    LexState states[COLOURING_CHUNK_LINES + 1][SIDE_COUNT];
} StateChunk;

typedef VEC(LexState) LexStates;

/* Zeroed, then given what it borrows. Its functions may invalidate the reader's lines. */
typedef struct {
    Reader *reader;
    Languages *languages; /* NULL for no syntax colour */
    struct {
        size_t file_after; /* 1 + the file, or 0 */
        const Language *language;
    } files[COLOURING_FILES];
    StateChunk *chunks; /* COLOURING_CHUNKS of them, zeroed at first; others of one document may
                           share them */
} Colouring;

/* NULL if the file has none. */
const Language *colouring_language(Colouring *colouring, size_t file, const FileText *text);

/* The state before a line of the input, from its hunk alone: a guess where the hunk starts. */
LexState colouring_in_hunk(Colouring *colouring, const Language *language, const File *file,
                           size_t line, Side side);
/* Whether any of those guesses could well be wrong. It reads all the file's lines. */
bool colouring_is_in_doubt(Colouring *colouring, const Language *language, const File *file);
/* The exact state before line `number` of a whole file. `known` has those of its first lines. */
LexState colouring_in_text(const Language *language, const SideText *side, LexStates *known,
                           size_t number);
