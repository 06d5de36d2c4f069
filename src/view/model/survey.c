#include "view/model/survey.h"

#include "base/limits.h"
#include "base/sorted.h"
#include "mechanical/blocks.h"
#include "view/model/generated.h"
#include "words/align.h"

/* In the aligner's units. A run gets what it would on screen, and a commit a few times that. */
enum { COMMIT_BUDGET = 8 * RUN_BUDGET };

enum { PROSE_REACH = 4 };

const char *mechanical_name(Mechanical kind) {
    static const char *const names[MECHANICAL_COUNT] = {[MECHANICAL_NOT] = "",
                                                        [MECHANICAL_MOVED] = "moved",
                                                        [MECHANICAL_REPEAT] = "repeat",
                                                        [MECHANICAL_FORMAT] = "format"};
    return names[kind];
}

void surveys_init(Surveys *surveys, const Document *document, Languages *languages) {
    reader_init(&surveys->reader, document, READER_BLOCKS);
    surveys->colouring.reader = &surveys->reader;
    surveys->colouring.languages = languages;
}

static void survey_free(Survey *survey) {
    findings_free(&survey->findings);
    vec_free(&survey->in_files);
    *survey = (Survey){0};
}

void surveys_free(Surveys *surveys) {
    reader_free(&surveys->reader);
    for (size_t i = 0; i < SURVEYS_KEPT; i++)
        survey_free(&surveys->kept[i]);
    survey_free(&surveys->making);
    edit_finder_free(&surveys->finder);
    repeats_free(surveys->repeats);
    vec_free(&surveys->lines);
    buffer_free(&surveys->texts);
}

static bool is_of(const Survey *survey, Span lines, bool knows_moves) {
    return survey->findings.lines.start == lines.start && survey->findings.lines.end == lines.end &&
           survey->knows_moves == knows_moves;
}

const Survey *surveys_find(Surveys *surveys, Span lines, bool knows_moves) {
    if (surveys->latest && is_of(surveys->latest, lines, knows_moves))
        return surveys->latest;
    for (size_t i = 0; i < SURVEYS_KEPT; i++)
        if (is_of(&surveys->kept[i], lines, knows_moves))
            return surveys->latest = &surveys->kept[i];
    return NULL;
}

static const Outline *outline_of(const Surveys *surveys) {
    return &surveys->reader.document->outline;
}

static unsigned kind_of(Surveys *surveys, size_t line) {
    return reader_line(&surveys->reader, line)->is.kind;
}

/* The line that `line` follows in its own file, or NONE if the hunk does not show it. */
static size_t line_above(Surveys *surveys, size_t line, Side side) {
    if (side == SIDE_NEW && kind_of(surveys, line - 1) != TW_ADD)
        line = reader_run(&surveys->reader, line).first;
    return kind_is_code(kind_of(surveys, line - 1)) ? line - 1 : NONE;
}

static LexState state_before(Surveys *surveys, const Language *language, size_t line, Side side) {
    const Outline *outline = outline_of(surveys);
    const File *file = &outline->files.at[outline_file_before(outline, line)];
    return language ? colouring_in_hunk(&surveys->colouring, language, file, line, side) : 0;
}

/* The lines are copied, since a change can be spread over more of the input than a reader holds. */
static bool copy_line(Surveys *surveys, size_t line, bool is_moved) {
    Slice text = line == NONE ? SLICE("") : reader_content(&surveys->reader, line);
    buffer_add(&surveys->texts, text);
    return !surveys->texts.failed &&
           vec_push(&surveys->lines,
                    ((ChangedLine){{NULL, text.len}, (uint32_t)line, is_moved, false}));
}

static const Language *language_at(Surveys *surveys, size_t line) {
    return colouring_language(&surveys->colouring, outline_file_before(outline_of(surveys), line),
                              NULL);
}

/* The languages whose statements end with their lines are those whose strings run for pages. */
static bool is_near_prose(Surveys *surveys, const Language *language, size_t line) {
    if (lexer_grammar(language).spacing != SPACING_LINES)
        return false;
    size_t start = line;
    while (line - start < PROSE_REACH && kind_is_code(kind_of(surveys, start - 1)))
        start--;
    for (size_t at = start; at <= line + PROSE_REACH && kind_is_code(kind_of(surveys, at)); at++) {
        LexState state = state_before(surveys, language, at,
                                      kind_of(surveys, at) == TW_DEL ? SIDE_OLD : SIDE_NEW);
        if (blanks_read_as_prose(&surveys->finder.blanks, language, state,
                                 reader_content(&surveys->reader, at)))
            return true;
    }
    return false;
}

/* Lines that are in `moves` are left out. */
static bool add_change(Surveys *surveys, const Span lines[SIDE_COUNT], const Moves *moves) {
    Change change = {.language = colouring_language(&surveys->colouring, surveys->file, NULL)};
    size_t staying[SIDE_COUNT] = {0, 0};
    surveys->lines.len = 0;
    buffer_clear(&surveys->texts);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        for (size_t line = lines[side].start; line < lines[side].end; line++) {
            bool is_moved = moves_find(moves, line);
            staying[side] += !is_moved;
            if (!copy_line(surveys, line, is_moved))
                return false;
        }
        change.sides[side].count = lines[side].end - lines[side].start;
        if (change.sides[side].count > 0)
            vec_last(&surveys->lines)->is_last = kind_of(surveys, lines[side].end) == TW_NO_NEWLINE;
    }
    if (staying[SIDE_OLD] + staying[SIDE_NEW] == 0)
        return true;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        bool is_lexed =
            change.sides[side].count > 0 && edits_need_states(staying[SIDE_OLD], staying[SIDE_NEW]);
        size_t above = is_lexed ? line_above(surveys, lines[side].start, side) : NONE;
        if (is_lexed)
            change.sides[side].state =
                state_before(surveys, change.language, min_size(above, lines[side].start), side);
        change.may_be_string =
            change.may_be_string ||
            (is_lexed && is_near_prose(surveys, change.language, lines[side].start));
        if (!copy_line(surveys, above, false))
            return false;
    }
    ChangedLine *copied = surveys->lines.at;
    const char *text = buffer_text(&surveys->texts);
    for (size_t i = 0; i < surveys->lines.len; text += copied[i++].text.len)
        copied[i].text.ptr = text;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        change.sides[side].lines = copied + (side == SIDE_NEW ? change.sides[SIDE_OLD].count : 0);
        change.sides[side].before = copied[surveys->lines.len - SIDE_COUNT + side].text;
    }
    size_t granted = min_size(surveys->budget, RUN_BUDGET);
    size_t left = granted;
    bool ok = edits_find(&surveys->finder, &change, &left, surveys->repeats);
    surveys->budget -= granted - left;
    return ok;
}

static bool add_pair(Surveys *surveys, size_t old, size_t new) {
    size_t bytes = reader_line(&surveys->reader, old)->text.len;
    bytes += reader_line(&surveys->reader, new)->text.len;
    return bytes > LIMIT_RUN_BYTES ||
           add_change(surveys, (Span[]){{old, old + 1}, {new, new + 1}}, NULL);
}

/* A moved line's edits are judged where the reader first meets it. */
static bool add_moved(Surveys *surveys, Run run, const Moves *moves) {
    Findings *findings = &surveys->making.findings;
    size_t before = moves ? last_at_most(moves, run.first - 1) : NONE;
    for (size_t i = step_index(before, true);
         moves && i < moves->len && moves->at[i].line < run.end; i++) {
        MovedLine moved = moves->at[i];
        bool is_old = moved.line < run.add_first;
        if (!moved.edited)
            findings->kinds.at[moved.line - findings->lines.start] = MECHANICAL_MOVED;
        else if (moved.line < moved.partner && moved.partner < findings->lines.end &&
                 !moved.strays &&
                 language_at(surveys, moved.line) == language_at(surveys, moved.partner) &&
                 !add_pair(surveys, is_old ? moved.line : moved.partner,
                           is_old ? moved.partner : moved.line))
            return false;
    }
    return true;
}

/* A run too large to align is shown paired by position, and is judged so if that pairs it all. */
static bool add_run(Surveys *surveys, Run run, const Moves *moves) {
    if (!add_moved(surveys, run, moves))
        return false;
    if (!run.oversized ||
        ((run.dels == 0 || run.adds == 0) && run.dels + run.adds > LONGEST_STUDIED_BLOCK))
        return add_change(
            surveys,
            (Span[]){{run.first, run.first + run.dels}, {run.add_first, run.add_first + run.adds}},
            moves);
    for (size_t i = 0; run.dels == run.adds && i < run.dels; i++) {
        bool has_moved = moves_find(moves, run.first + i) || moves_find(moves, run.add_first + i);
        if (!has_moved && !add_pair(surveys, run.first + i, run.add_first + i))
            return false;
    }
    return true;
}

static bool start(Surveys *surveys, Span lines, bool knows_moves) {
    Survey *survey = &surveys->making;
    survey_free(survey);
    survey->findings.lines = lines;
    survey->knows_moves = knows_moves;
    surveys->at = lines.start;
    surveys->file = NONE;
    surveys->budget = COMMIT_BUDGET;
    if (!(surveys->repeats || (surveys->repeats = repeats_new())) ||
        !vec_reserve(&survey->findings.kinds, lines.end - lines.start))
        return false;
    while (survey->findings.kinds.len < lines.end - lines.start)
        survey->findings.kinds.at[survey->findings.kinds.len++] = MECHANICAL_NOT;
    repeats_reset(surveys->repeats);
    return true;
}

static bool step(Surveys *surveys, const Moves *moves) {
    const Line *line = reader_line(&surveys->reader, surveys->at);
    bool is_change = (line->is.kind == TW_ADD || line->is.kind == TW_DEL) && line->parents == 1;
    size_t file = is_change ? outline_file_at(outline_of(surveys), surveys->at) : NONE;
    if (file == NONE) {
        surveys->at++;
        return true;
    }
    if (file != surveys->file)
        repeats_enter_file(surveys->repeats, generated_reason(&surveys->reader, file) != NULL);
    surveys->file = file;
    Run run = reader_run(&surveys->reader, surveys->at);
    surveys->at = max_size(run.end, surveys->at + 1);
    return add_run(surveys, run, moves);
}

static bool count_lines(Survey *survey, const Outline *outline) {
    Span lines = survey->findings.lines;
    survey->first_file = outline_files_before(outline, lines.start);
    for (size_t i = survey->first_file;
         i < outline->files.len && outline->files.at[i].first < lines.end; i++) {
        const File *file = &outline->files.at[i];
        uint32_t count = 0;
        for (size_t line = file->body; line < file->end; line++)
            count += survey_kind(survey, line) != MECHANICAL_NOT;
        survey->changed += (size_t)file->added + file->deleted;
        survey->mechanical += count;
        if (!vec_push(&survey->in_files, count))
            return false;
    }
    return true;
}

const Survey *surveys_work(Surveys *surveys, Span lines, const Moves *moves, size_t most) {
    Survey *survey = &surveys->making;
    bool ok = is_of(survey, lines, moves != NULL) || start(surveys, lines, moves != NULL);
    for (size_t from = surveys->at; ok && surveys->at < lines.end; ok = step(surveys, moves))
        if (surveys->at - from >= most)
            return NULL;
    if (!ok || !repeats_judge(surveys->repeats, &survey->findings) ||
        !count_lines(survey, outline_of(surveys))) {
        survey_free(survey);
        *survey = (Survey){.findings.lines = lines, .knows_moves = moves != NULL};
        surveys->ran_out = true;
    }
    Survey *kept = &surveys->kept[surveys->next_slot++ % SURVEYS_KEPT];
    survey_free(kept);
    *kept = *survey;
    *survey = (Survey){0};
    return surveys->latest = kept;
}
