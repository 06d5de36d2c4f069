#include "view/move/picked_rows.h"

#include "view/model/code_item.h"
#include "view/model/state.h"

typedef struct {
    const View *view;
    const Chosen *chosen;
    size_t next[SIDE_COUNT]; /* among the chosen lines */
    uint32_t at[SIDE_COUNT];
    FilePick *out;
    bool failed;
} Walk;

static bool is_chosen(Walk *walk, Side side, size_t line) {
    const Chosen *chosen = walk->chosen;
    size_t *next = &walk->next[side];
    while (*next < chosen->lines[side].len && chosen->lines[side].at[*next] < line)
        ++*next;
    return chosen->is_all ||
           (*next < chosen->lines[side].len && chosen->lines[side].at[*next] == line);
}

static Span copy_text(const Walk *walk, size_t line) {
    Reader *reader = walk->view->reader;
    Buffer *texts = &walk->out->texts;
    size_t start = texts->len;
    buffer_add(texts, reader_content(reader, line));
    if (line + 1 == walk->view->document->line_count ||
        reader_line(reader, line + 1)->is.kind != TW_NO_NEWLINE)
        buffer_add_byte(texts, '\n');
    return (Span){start, texts->len};
}

static void take_row(Walk *walk, PairedRow paired, bool is_change) {
    PickedRow row = {0};
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        row.has[side] = paired.line[side] != NONE;
        row.is_picked[side] =
            is_change && row.has[side] && is_chosen(walk, side, paired.line[side]);
        row.at[side] = walk->at[side];
        walk->at[side] += row.has[side];
    }
    if (!row.is_picked[SIDE_OLD] && !row.is_picked[SIDE_NEW])
        return;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        if (row.has[side])
            row.text[side] = copy_text(walk, paired.line[side]);
    walk->failed |= !vec_push(&walk->out->rows, row);
}

/* Where all of a run is taken, its order makes no difference, and pairing it would only cost. */
static void walk_runs(Walk *walk, Span lines) {
    for (size_t line = lines.start; line < lines.end;) {
        unsigned kind = reader_line(walk->view->reader, line)->is.kind;
        if (kind == TW_CONTEXT)
            take_row(walk, (PairedRow){{line, line}}, false);
        if (kind != TW_ADD && kind != TW_DEL) {
            line++;
            continue;
        }
        Pairing by_position = {.run = reader_run(walk->view->reader, line)};
        const Pairing *pairing =
            walk->chosen->is_all ? &by_position : view_pairing(walk->view, line);
        for (size_t row = 0; row < pairing_row_count(pairing); row++)
            take_row(walk, pairing_row(pairing, row), true);
        line = max_size(by_position.run.end, line + 1);
    }
}

static size_t line_in(const Arrangement *arranged, size_t row, Side side) {
    uint32_t line = arranged->rows.at[row].lines[side];
    return line == NO_LINE ? NONE : line;
}

/* In one column the changed rows have a line each, so their partners must be brought together. */
static void walk_changes(Walk *walk, const Arrangement *arranged, Span rows) {
    size_t next[SIDE_COUNT] = {rows.start, rows.start};
    for (;;) {
        PairedRow row = {{NONE, NONE}};
        bool is_free[SIDE_COUNT] = {false, false};
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
            while (next[side] < rows.end && line_in(arranged, next[side], side) == NONE)
                next[side]++;
            if (next[side] == rows.end)
                continue;
            row.line[side] = line_in(arranged, next[side], side);
            is_free[side] = arrangement_changes(arranged, row.line[side], side).partner == NONE;
        }
        if (row.line[SIDE_OLD] == NONE && row.line[SIDE_NEW] == NONE)
            return;
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
            if (!is_free[side] && is_free[other_side(side)])
                row.line[side] = NONE;
            else if (row.line[side] != NONE)
                next[side]++;
        take_row(walk, row, true);
    }
}

static void walk_arranged(Walk *walk, const Arrangement *arranged, bool is_split) {
    for (size_t row = 0, end; row < arranged->rows.len; row = end) {
        bool is_change = arranged->rows.at[row].kind == ROW_CHANGE;
        end = row + 1;
        while (is_change && end < arranged->rows.len && arranged->rows.at[end].kind == ROW_CHANGE)
            end++;
        if (is_change && !is_split)
            walk_changes(walk, arranged, (Span){row, end});
        else if (arranged->rows.at[row].kind != ROW_AS_IT_IS)
            for (size_t each = row; each < end; each++)
                take_row(walk,
                         (PairedRow){{line_in(arranged, each, SIDE_OLD),
                                      line_in(arranged, each, SIDE_NEW)}},
                         is_change);
    }
}

bool picked_rows_add(const View *view, size_t file, Span hunks, const Chosen *chosen,
                     FilePick *out) {
    Walk walk = {.view = view, .chosen = chosen, .out = out};
    size_t file_end = view_file(view, file)->end;
    for (size_t line = hunks.start, end; line < min_size(hunks.end, file_end); line = end) {
        const Line *header = reader_line(view->reader, line);
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
            walk.at[side] = (uint32_t)sub_size(line_next_number(header, side), 1);
        end = max_size(min_size(reader_find_hunk(view->reader, header->hunks + 1), file_end),
                       line + 1);
        bool is_exact = out->is_whole || line + 1 == end;
        const Arrangement *arranged = is_exact ? NULL : code_arrangement(view, file, line + 1);
        if (arranged && arranged->rows.len > 0)
            walk_arranged(&walk, arranged, view_splits(view, file));
        else
            walk_runs(&walk, (Span){line + 1, end});
    }
    return !walk.failed && !out->texts.failed;
}
