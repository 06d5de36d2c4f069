#include "view/model/moved.h"

#include "base/limits.h"

void moved_init(Moved *moved, Reader *reader, Languages *languages) {
    *moved = (Moved){.reader = reader, .languages = languages, .most_lines = LIMIT_MOVED_LINES};
}

void moved_free(Moved *moved) {
    move_finder_free(moved->finder);
    for (size_t i = 0; i < MOVED_COMMITS; i++)
        vec_free(&moved->commits[i].moves);
}

static bool is_within_limits(const Document *document, Span lines) {
    return lines.end - lines.start <= LIMIT_MOVED_LINES &&
           document_bytes_between(document, lines.start, lines.end) <= LIMIT_MOVED_BYTES;
}

static bool is_open(const Document *document, Span lines) {
    return !document->complete && lines.end == document->line_count;
}

bool moved_awaits_input(const Document *document, size_t line) {
    Span lines = document_change_span(document, line);
    return is_open(document, lines) && is_within_limits(document, lines);
}

bool moved_can_search(const Moved *moved, Span lines) {
    const Document *document = moved->reader->document;
    return (!is_open(document, lines) || moved->takes_open) &&
           lines.end - lines.start <= moved->most_lines && is_within_limits(document, lines);
}

static bool keeps_indentation(const Moved *moved, size_t line) {
    const Outline *outline = &moved->reader->document->outline;
    size_t file = outline_file_before(outline, line);
    Slice path = file == NONE ? SLICE("") : outline_path(outline, &outline->files.at[file]);
    return !lexer_grammar(languages_find(moved->languages, path, SLICE(""))).indents_freely;
}

static bool find_moves(Moved *moved, MovedCommit *commit) {
    if (!moved->finder && !(moved->finder = move_finder_new()))
        return false;
    move_finder_reset(moved->finder);
    size_t run = 0;
    unsigned previous = TW_META;
    for (size_t index = commit->lines.start; index < commit->lines.end; index++) {
        const Line *line = reader_line(moved->reader, index);
        unsigned kind = line->is.kind;
        if (kind == TW_NO_NEWLINE)
            continue;
        if (kind == TW_HUNK)
            move_finder_enter(moved->finder, keeps_indentation(moved, index));
        run += kind != previous && !(kind == TW_ADD && previous == TW_DEL);
        previous = kind;
        if ((kind == TW_ADD || kind == TW_DEL) && line->parents == 1 &&
            !move_finder_add(moved->finder, index, run, kind == TW_ADD, line_content(line)))
            return false;
    }
    return move_finder_finish(moved->finder, &commit->moves);
}

static bool holds(const MovedCommit *commit, size_t line) {
    return line >= commit->lines.start && line < commit->lines.end;
}

const Moves *moved_in_commit(Moved *moved, size_t line) {
    if (moved->latest && holds(moved->latest, line))
        return &moved->latest->moves;
    const Document *document = moved->reader->document;
    Span lines = document_change_span(document, line);
    if (!moved_can_search(moved, lines))
        return NULL;
    for (size_t i = 0; i < MOVED_COMMITS; i++)
        if (holds(&moved->commits[i], line)) {
            moved->latest = &moved->commits[i];
            return &moved->latest->moves;
        }
    MovedCommit *commit = &moved->commits[moved->next_slot++ % MOVED_COMMITS];
    commit->lines = lines;
    vec_free(&commit->moves);
    if (!find_moves(moved, commit)) {
        commit->moves.len = 0;
        moved->ran_out = true;
    }
    moved->latest = commit;
    return &commit->moves;
}
