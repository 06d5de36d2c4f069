#include "view/model/pairing.h"

void pairings_free(Pairings *pairings) {
    for (size_t i = 0; i < PAIRINGS_KEPT; i++) {
        run_marks_free(&pairings->kept[i].marks);
        vec_free(&pairings->kept[i].rows);
    }
    aligner_free(pairings->aligner);
    vec_free(&pairings->texts);
    vec_free(&pairings->aligned);
    run_marks_free(&pairings->partial);
}

/* A pairing numbers its lines: the removed ones, then the added. */
static size_t line_of(const Pairing *pairing, size_t index) {
    return pairing->skipped + (index < pairing->dels
                                   ? pairing->run.first + index
                                   : pairing->run.add_first + index - pairing->dels);
}

static size_t place_in_block(const Run *run, size_t line) {
    return line - (line < run->add_first ? run->first : run->add_first);
}

static bool run_out(Pairings *pairings) {
    pairings->ran_out = true;
    return false;
}

static bool compute(Pairings *pairings, Highlight mode, const Slice *texts, size_t dels,
                    size_t adds) {
    if (!pairings->aligner)
        pairings->aligner = aligner_new();
    return (pairings->aligner && marks_compute(pairings->aligner, mode, texts, dels, texts + dels,
                                               adds, &pairings->partial)) ||
           run_out(pairings);
}

/* Copies the marks of the lines that were aligned to their places among all the lines. */
static bool spread_marks(Pairings *pairings, Pairing *pairing, size_t aligned_dels) {
    const RunMarks *partial = &pairings->partial;
    RunMarks *marks = &pairing->marks;
    if (!vec_reserve(&marks->lines, pairing->dels + pairing->adds) ||
        !vec_reserve(&marks->spans, partial->spans.len))
        return run_out(pairings);
    while (marks->lines.len < pairing->dels + pairing->adds)
        marks->lines.at[marks->lines.len++] = (LineMarks){.partner = NONE};
    for (; marks->spans.len < partial->spans.len; marks->spans.len++)
        marks->spans.at[marks->spans.len] = partial->spans.at[marks->spans.len];
    for (size_t i = 0; i < pairings->aligned.len; i++) {
        LineMarks line = partial->lines.at[i];
        if (line.partner != NONE)
            line.partner =
                pairings->aligned.at[line.partner + (i < aligned_dels ? aligned_dels : 0)];
        marks->lines.at[pairings->aligned.at[i]] = line;
    }
    return true;
}

static bool align(Pairings *pairings, Pairing *pairing, const Moves *moves) {
    bool is_one_pair = pairing->run.dels == 1 && pairing->run.adds == 1;
    Highlight mode = pairing->mode;
    if (mode == HIGHLIGHT_WORDS && pairing->run.oversized && !is_one_pair)
        mode = HIGHLIGHT_MIDDLE;
    size_t aligned_dels = 0;
    pairings->texts.len = pairings->aligned.len = 0;
    for (size_t i = 0; i < pairing->dels + pairing->adds; i++) {
        size_t line = line_of(pairing, i);
        if (mode == HIGHLIGHT_WORDS && moves_find(moves, line))
            continue;
        if (!vec_push(&pairings->texts, reader_content(pairings->reader, line)) ||
            !vec_push(&pairings->aligned, i))
            return run_out(pairings);
        aligned_dels += i < pairing->dels;
    }
    return aligned_dels > 0 && aligned_dels < pairings->texts.len &&
           compute(pairings, mode, pairings->texts.at, aligned_dels,
                   pairings->texts.len - aligned_dels) &&
           spread_marks(pairings, pairing, aligned_dels);
}

static bool arrange_rows(Pairing *pairing) {
    if (!vec_reserve(&pairing->rows, pairing->dels + pairing->adds))
        return false;
    MarksWalk walk = {&pairing->marks, pairing->dels, 0, 0};
    for (size_t del, add; marks_next_row(&walk, &del, &add);)
        pairing->rows.at[pairing->rows.len++] =
            (PairedRow){{del == NONE ? NONE : line_of(pairing, del),
                         add == NONE ? NONE : line_of(pairing, pairing->dels + add)}};
    return true;
}

static bool serves(const Pairing *pairing, size_t line, Highlight mode, const Moves *moves) {
    const Run *run = &pairing->run;
    return pairing->valid && line >= run->first && line < run->end && pairing->mode == mode &&
           pairing->knows_moves == (moves != NULL) &&
           (!run->oversized || place_in_block(run, line) == pairing->skipped);
}

/* The last run read may since have grown. */
static void drop_unfinished(Pairings *pairings) {
    size_t line_count = pairings->reader->document->line_count;
    for (size_t i = 0; line_count != pairings->line_count && i < PAIRINGS_KEPT; i++)
        pairings->kept[i].valid &= pairings->kept[i].run.end < pairings->line_count;
    pairings->line_count = line_count;
}

const Pairing *pairings_get(Pairings *pairings, size_t line, Highlight mode, const Moves *moves) {
    drop_unfinished(pairings);
    if (pairings->latest && serves(pairings->latest, line, mode, moves))
        return pairings->latest;
    for (size_t i = 0; line < pairings->reached && i < PAIRINGS_KEPT; i++)
        if (serves(&pairings->kept[i], line, mode, moves))
            return pairings->latest = &pairings->kept[i];
    Pairing *pairing = pairings->latest = &pairings->kept[pairings->next_slot++ % PAIRINGS_KEPT];
    Run run = pairing->run = reader_run(pairings->reader, line);
    pairings->reached = max_size(pairings->reached, run.end);
    pairing->skipped = run.oversized ? place_in_block(&run, line) : 0;
    pairing->dels = run.oversized ? pairing->skipped < run.dels : run.dels;
    pairing->adds = run.oversized ? pairing->skipped < run.adds : run.adds;
    pairing->mode = mode;
    pairing->knows_moves = moves != NULL;
    pairing->valid = true;
    pairing->marks.lines.len = pairing->marks.spans.len = pairing->rows.len = 0;
    if (pairing->dels > 0 && pairing->adds > 0 && align(pairings, pairing, moves) && !run.oversized)
        pairings->ran_out |= !arrange_rows(pairing);
    return pairing;
}

Changes marks_changes(const RunMarks *marks, const LineMarks *line) {
    return (Changes){
        line->partner,
        line->matched,
        {line->span_count ? &marks->spans.at[line->first_span] : NULL, line->span_count}};
}

Changes pairings_compare(Pairings *pairings, Slice old_text, Slice new_text, Side side) {
    if (!compute(pairings, HIGHLIGHT_WORDS, (Slice[]){old_text, new_text}, 1, 1))
        return (Changes){.partner = NONE};
    Changes changes = marks_changes(&pairings->partial, &pairings->partial.lines.at[side]);
    changes.partner = NONE;
    return changes;
}

Changes pairing_changes(const Pairing *pairing, size_t line) {
    size_t index = place_in_block(&pairing->run, line) - pairing->skipped +
                   (line < pairing->run.add_first ? 0 : pairing->dels);
    if (index >= pairing->marks.lines.len)
        return (Changes){.partner = NONE};
    Changes changes = marks_changes(&pairing->marks, &pairing->marks.lines.at[index]);
    changes.partner = changes.partner == NONE ? NONE : line_of(pairing, changes.partner);
    return changes;
}

/* A run with no arranged rows pairs by position. */
size_t pairing_row_count(const Pairing *pairing) {
    return pairing->rows.len ? pairing->rows.len : max_size(pairing->run.dels, pairing->run.adds);
}

PairedRow pairing_row(const Pairing *pairing, size_t row) {
    const Run *run = &pairing->run;
    if (pairing->rows.len)
        return pairing->rows.at[row];
    return (PairedRow){
        {row < run->dels ? run->first + row : NONE, row < run->adds ? run->add_first + row : NONE}};
}

size_t pairing_row_of(const Pairing *pairing, size_t line) {
    Side side = line < pairing->run.add_first ? SIDE_OLD : SIDE_NEW;
    for (size_t row = 0; row < pairing->rows.len; row++)
        if (pairing->rows.at[row].line[side] == line)
            return row;
    return place_in_block(&pairing->run, line);
}
