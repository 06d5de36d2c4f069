#include "view/model/colouring.h"

enum {
    GUESS_LINES = 24,
    /* After a jump into a long hunk, a guess from this far back has long since been corrected. */
    LOOKBACK_LINES = 256,
    /* Lines that are read together must fit in the reader's cache. */
    NEARBY_BYTES = 512 * 1024,
};

static bool is_on_side(const Line *line, Side side) {
    return (side == SIDE_OLD ? line->is.old_no : line->is.new_no) != 0;
}

static bool is_first_of_file(const Line *line) {
    return line->is.old_no == 1 || line->is.new_no == 1;
}

static Slice first_line_of(Reader *reader, const File *file) {
    const Line *line = reader_line(reader, file->body + 1);
    return file->body + 1 < file->end && is_first_of_file(line) ? line_content(line) : SLICE("");
}

const Language *colouring_language(Colouring *colouring, size_t file, const FileText *text) {
    if (!colouring->languages)
        return NULL;
    const Outline *outline = &colouring->reader->document->outline;
    const File *record = &outline->files.at[file];
    size_t slot = file % COLOURING_FILES;
    if (colouring->files[slot].file_after != file + 1 ||
        (text && !colouring->files[slot].language)) {
        Slice first = text ? side_text_line(&text->sides[SIDE_NEW], 1)
                           : first_line_of(colouring->reader, record);
        const Language *language =
            languages_find(colouring->languages, outline_path(outline, record), first);
        if (!language && (record->flags & FILE_TWO_PATHS))
            language =
                languages_find(colouring->languages, outline_old_path(outline, record), first);
        colouring->files[slot].file_after = file + 1;
        colouring->files[slot].language = language;
    }
    return colouring->files[slot].language;
}

/* The lines to guess from: none at the top of a file. Both sides start a hunk alike, so the first
 * evidence on either serves for both. */
static size_t gather_evidence(Reader *reader, size_t index, Slice lines[GUESS_LINES]) {
    size_t count = 0;
    for (size_t bytes = 0; count < GUESS_LINES; index++) {
        const Line *line = reader_line(reader, index);
        bytes += line->raw.len;
        if (!kind_is_code(line->is.kind) || bytes > NEARBY_BYTES ||
            (count == 0 && is_first_of_file(line)))
            break;
        lines[count++] = line_content(line);
    }
    return count;
}

static LexState guess(Reader *reader, const Language *language, size_t index) {
    Slice lines[GUESS_LINES];
    return lexer_guess(language, lines, gather_evidence(reader, index, lines));
}

bool colouring_is_in_doubt(Colouring *colouring, const Language *language, const File *file) {
    Reader *reader = colouring->reader;
    Slice lines[GUESS_LINES];
    for (size_t index = file->body; index + 1 < file->end; index++)
        if (reader_line(reader, index)->is.kind == TW_HUNK &&
            !is_first_of_file(reader_line(reader, index + 1)) &&
            !lexer_starts_outside(language, lines, gather_evidence(reader, index + 1, lines)))
            return true;
    return false;
}

static void pass_line(Reader *reader, const Language *language, size_t index,
                      LexState states[SIDE_COUNT]) {
    const Line *line = reader_line(reader, index);
    if (line->is.kind == TW_HUNK) {
        states[SIDE_OLD] = states[SIDE_NEW] = guess(reader, language, index + 1);
        return;
    }
    bool in_step = states[SIDE_OLD] == states[SIDE_NEW] && is_on_side(line, SIDE_OLD);
    if (is_on_side(line, SIDE_OLD))
        states[SIDE_OLD] = lexer_run(language, states[SIDE_OLD], line_content(line), NULL);
    if (is_on_side(line, SIDE_NEW))
        states[SIDE_NEW] = in_step
                               ? states[SIDE_OLD]
                               : lexer_run(language, states[SIDE_NEW], line_content(line), NULL);
}

static StateChunk *chunk_slot(Colouring *colouring, size_t line) {
    return &colouring->chunks[line / COLOURING_CHUNK_LINES % COLOURING_CHUNKS];
}

static void start_chunk(Colouring *colouring, const Language *language, const File *file,
                        StateChunk *chunk) {
    Reader *reader = colouring->reader;
    LexState *states = chunk->states[0];
    size_t first = chunk->first;
    states[SIDE_OLD] = states[SIDE_NEW] = 0;
    if (first == file->body)
        return;
    const StateChunk *previous = chunk_slot(colouring, first - 1);
    if (previous->count > 0 && previous->first + previous->count == first) {
        memcpy(states, previous->states[previous->count], sizeof chunk->states[0]);
        return;
    }
    size_t from = first;
    while (from > file->body && first - from < LOOKBACK_LINES &&
           document_bytes_between(reader->document, from - 1, first) <= NEARBY_BYTES &&
           reader_line(reader, from)->is.kind != TW_HUNK)
        from--;
    states[SIDE_OLD] = states[SIDE_NEW] = guess(reader, language, from);
    for (; from < first; from++)
        pass_line(reader, language, from, states);
}

LexState colouring_in_hunk(Colouring *colouring, const Language *language, const File *file,
                           size_t line, Side side) {
    StateChunk *chunk = chunk_slot(colouring, line);
    size_t first = max_size(line - line % COLOURING_CHUNK_LINES, file->body);
    if (chunk->first != first || chunk->count == 0) {
        chunk->first = first;
        chunk->count = 0;
        start_chunk(colouring, language, file, chunk);
    }
    for (; first + chunk->count <= line; chunk->count++) {
        LexState *next = chunk->states[chunk->count + 1];
        memcpy(next, chunk->states[chunk->count], sizeof chunk->states[0]);
        pass_line(colouring->reader, language, first + chunk->count, next);
    }
    return chunk->states[line - first][side];
}

LexState colouring_in_text(const Language *language, const SideText *side, LexStates *known,
                           size_t number) {
    if (number == 0 || number > side->starts.len ||
        !vec_reserve(known, sub_size(number, known->len)))
        return 0;
    for (size_t line = known->len; line < number; line = ++known->len)
        known->at[line] =
            line ? lexer_run(language, known->at[line - 1], side_text_line(side, line), NULL) : 0;
    return known->at[number - 1];
}
