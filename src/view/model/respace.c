#include "view/model/respace.h"

#include "base/limits.h"

typedef struct {
    Copies sides[SIDE_COUNT];
    Edits given; /* the runs, as they came */
    Edits found;
} Comparison;

static bool is_in_hunk(Reader *reader, size_t line) {
    unsigned kind = reader_line(reader, line)->is.kind;
    return kind_is_code(kind) || kind == TW_NO_NEWLINE;
}

/* It stops once it is past the limit. */
static Span find_hunk(Reader *reader, size_t line) {
    Span lines = {line, line + 1};
    while (lines.start > 0 && line - lines.start <= LIMIT_RESPACED_LINES &&
           is_in_hunk(reader, lines.start - 1))
        lines.start--;
    while (lines.end - line <= LIMIT_RESPACED_LINES && is_in_hunk(reader, lines.end))
        lines.end++;
    return lines;
}

/* In a merge, lines can be compared only if they differ from the same parents. */
static bool has_same_parents(Reader *reader, Span lines) {
    uint64_t first = 0;
    for (size_t index = lines.start; index < lines.end; index++) {
        const Line *line = reader_line(reader, index);
        uint64_t parents = 0;
        for (size_t i = 0; i < line->is.markers; i++)
            parents = parents * 3 + (line->text.ptr[i] != ' ');
        first = index == lines.start ? parents : first;
        if (line->is.kind != TW_NO_NEWLINE && (parents != first || line->in_conflict))
            return false;
    }
    return true;
}

static bool read_sides(Reader *reader, Span lines, Comparison *comparison) {
    Copies *sides = comparison->sides;
    bool in_run = false;
    for (size_t line = lines.start; line < lines.end; line++) {
        unsigned kind = reader_line(reader, line)->is.kind;
        if (kind == TW_NO_NEWLINE)
            continue;
        Edit next = {sides[SIDE_OLD].lines.len, 0, sides[SIDE_NEW].lines.len, 0};
        if ((kind != TW_CONTEXT && !in_run && !vec_push(&comparison->given, next)) ||
            (kind != TW_ADD && !copies_add(&sides[SIDE_OLD], reader, line)) ||
            (kind != TW_DEL && !copies_add(&sides[SIDE_NEW], reader, line)))
            return false;
        in_run = kind != TW_CONTEXT;
        if (in_run)
            ++*(kind == TW_DEL ? &vec_last(&comparison->given)->old_len
                               : &vec_last(&comparison->given)->new_len);
    }
    return true;
}

static Slice joined(const Copies *copies, size_t start, size_t count) {
    const uint32_t *ends = copies->ends.at;
    return count ? slice_range(buffer_slice(&copies->text), start ? ends[start - 1] : 0,
                               ends[start + count - 1])
                 : SLICE("");
}

static bool compare_part(const Comparison *comparison, Edit part, SpaceMode space, Edits *out) {
    if (part.old_len == 0 || part.new_len == 0)
        return vec_push(out, part);
    Edits edits;
    bool ok = diff_lines(joined(&comparison->sides[SIDE_OLD], part.old_start, part.old_len),
                         joined(&comparison->sides[SIDE_NEW], part.new_start, part.new_len), space,
                         &edits) == TW_OK;
    for (size_t i = 0; ok && i < edits.len; i++) {
        edits.at[i].old_start += part.old_start;
        edits.at[i].new_start += part.new_start;
        ok = vec_push(out, edits.at[i]);
    }
    vec_free(&edits);
    return ok;
}

static size_t count_removed(const Edits *edits) {
    size_t count = 0;
    for (size_t i = 0; i < edits->len; i++)
        count += edits->at[i].old_len;
    return count;
}

/* Each run by itself leaves the context alone. But where re-indented code was matched askew, brace
 * to wrong brace, only the whole hunk finds what is the same. */
static bool compare(Comparison *comparison, SpaceMode space) {
    for (size_t i = 0; i < comparison->given.len; i++)
        if (!compare_part(comparison, comparison->given.at[i], space, &comparison->found))
            return false;
    if (comparison->given.len < 2 || count_removed(&comparison->found) == 0)
        return true;
    Edits whole = {0};
    Edit all = {0, comparison->sides[SIDE_OLD].lines.len, 0, comparison->sides[SIDE_NEW].lines.len};
    bool ok = compare_part(comparison, all, space, &whole);
    if (ok && count_removed(&whole) < count_removed(&comparison->found)) {
        Edits by_run = comparison->found;
        comparison->found = whole;
        whole = by_run;
    }
    vec_free(&whole);
    return ok;
}

static bool add_edit(Arranger *arranger, const Copies sides[SIDE_COUNT], Edit edit,
                     Arrangement *out) {
    Part parts[] = {{&sides[SIDE_OLD], {edit.old_start, edit.old_start + edit.old_len}},
                    {&sides[SIDE_NEW], {edit.new_start, edit.new_start + edit.new_len}}};
    if (!arranger_compare(arranger, parts) ||
        !arranger_keep_marks(arranger, parts, SIDE_OLD, out) ||
        !arranger_keep_marks(arranger, parts, SIDE_NEW, out))
        return false;
    if (arranger->is_split) {
        arranger_add_rows(arranger, parts, ROW_CHANGE, out);
        return true;
    }
    for (size_t i = 0; i < edit.old_len; i++)
        arrangement_add_row(out, sides[SIDE_OLD].lines.at[edit.old_start + i], NONE, ROW_CHANGE);
    for (size_t i = 0; i < edit.new_len; i++)
        arrangement_add_row(out, NONE, sides[SIDE_NEW].lines.at[edit.new_start + i], ROW_CHANGE);
    return true;
}

static bool add_rows(Arranger *arranger, const Comparison *comparison, Arrangement *out) {
    const Copies *sides = comparison->sides;
    const Edits *edits = &comparison->found;
    for (size_t i = 0, old = 0, new = 0;; i++) {
        for (; old < (i < edits->len ? edits->at[i].old_start : sides[SIDE_OLD].lines.len); old++)
            arrangement_add_row(out, sides[SIDE_OLD].lines.at[old],
                                sides[SIDE_NEW].lines.at[new ++], ROW_UNCHANGED);
        if (i == edits->len)
            return true;
        if (!add_edit(arranger, sides, edits->at[i], out))
            return false;
        old += edits->at[i].old_len;
        new += edits->at[i].new_len;
    }
}

static Span find_merged_run(Reader *reader, size_t line) {
    Run run = reader_run(reader, line);
    return run.first <= line && line < run.end ? (Span){run.first, run.end}
                                               : (Span){line, line + 1};
}

bool respace_arrange(Arranger *arranger, size_t line, SpaceMode space, Arrangement *out) {
    Reader *reader = arranger->reader;
    bool is_merge = reader_line(reader, line)->parents > 1;
    Span lines = out->lines = is_merge ? find_merged_run(reader, line) : find_hunk(reader, line);
    if (lines.end - lines.start > LIMIT_RESPACED_LINES ||
        document_bytes_between(reader->document, lines.start, lines.end) > LIMIT_RESPACED_BYTES ||
        (is_merge && !has_same_parents(reader, lines)))
        return true;
    Comparison comparison = {0};
    bool ok = read_sides(reader, lines, &comparison) && compare(&comparison, space);
    if (ok && count_removed(&comparison.found) < count_removed(&comparison.given))
        ok = arrangement_open(out) && add_rows(arranger, &comparison, out);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        copies_free(&comparison.sides[side]);
    vec_free(&comparison.given);
    vec_free(&comparison.found);
    return ok;
}
