#include "view/model/conflict.h"

#include "base/limits.h"

typedef struct {
    Copies ours, base, theirs;
    size_t base_marker, divider; /* lines; the first may be NONE */
} Versions;

static bool closes(const Line *line) {
    return line->is.is_conflict_marker && slice_starts(line_content(line), ">");
}

static bool is_inside(const Line *line) {
    return line->in_conflict && line->is.kind != TW_META && line->is.kind != TW_HUNK;
}

/* False if an end is missing or too far. Either way it gives all the lines that it looked at, so
 * that they are not each looked at again. */
static bool find_ends(Reader *reader, size_t line, Span *lines) {
    *lines = (Span){line, line + 1};
    while (!conflict_opens_at(reader_line(reader, lines->start)) &&
           line - lines->start < LIMIT_RUN_LINES &&
           is_inside(reader_line(reader, lines->start - 1)))
        lines->start--;
    while (!closes(reader_line(reader, lines->end - 1)) && lines->end - line < LIMIT_RUN_LINES &&
           is_inside(reader_line(reader, lines->end)) &&
           !conflict_opens_at(reader_line(reader, lines->end)))
        lines->end++;
    return lines->end - lines->start <= LIMIT_RUN_LINES &&
           conflict_opens_at(reader_line(reader, lines->start)) &&
           closes(reader_line(reader, lines->end - 1));
}

static bool read_sections(Reader *reader, Span lines, Versions *versions) {
    for (size_t index = lines.start + 1; index + 1 < lines.end; index++) {
        Parsed is = reader_line(reader, index)->is;
        Copies *section = is.conflict == CONFLICT_OURS   ? &versions->ours
                          : is.conflict == CONFLICT_BASE ? &versions->base
                                                         : &versions->theirs;
        if (is.is_conflict_marker)
            *(is.conflict == CONFLICT_BASE ? &versions->base_marker : &versions->divider) = index;
        else if (is.conflict != CONFLICT_NONE && !copies_add(section, reader, index))
            return false;
    }
    return true;
}

static Part whole(const Copies *copies) {
    return (Part){copies, {0, copies->lines.len}};
}

static bool mark_against(Arranger *arranger, const Copies *other, const Copies *own,
                         Arrangement *out) {
    Part parts[] = {whole(other), whole(own)};
    return arranger_compare(arranger, parts) && arranger_keep_marks(arranger, parts, SIDE_NEW, out);
}

/* The two sides under their names, and then the base and whatever else there is, in one column. */
static bool add_rows(Arranger *arranger, const Versions *versions, Arrangement *out) {
    Part parts[] = {whole(&versions->ours), whole(&versions->theirs)};
    if (!arranger_compare(arranger, parts))
        return false;
    arrangement_add_row(out, out->lines.start, out->lines.end - 1, ROW_RIVALS);
    arranger_add_rows(arranger, parts, ROW_RIVALS, out);
    for (size_t line = out->lines.start; line < out->lines.end; line++) {
        Parsed is = reader_line(arranger->reader, line)->is;
        if (is.kind == TW_DEL || is.conflict == CONFLICT_BASE)
            arrangement_add_row(out, NONE, line, ROW_AS_IT_IS);
    }
    arrangement_add_row(out, NONE, versions->divider, ROW_AS_IT_IS);
    return true;
}

bool conflict_arrange(Arranger *arranger, size_t line, Arrangement *out) {
    if (!find_ends(arranger->reader, line, &out->lines) ||
        document_bytes_between(arranger->reader->document, out->lines.start, out->lines.end) >
            2 * LIMIT_RUN_BYTES)
        return true;
    Versions versions = {.base_marker = NONE, .divider = NONE};
    bool ok = read_sections(arranger->reader, out->lines, &versions);
    bool has_base = versions.base_marker != NONE;
    if (ok && versions.divider != NONE)
        ok = arrangement_open(out) &&
             mark_against(arranger, has_base ? &versions.base : &versions.theirs, &versions.ours,
                          out) &&
             mark_against(arranger, has_base ? &versions.base : &versions.ours, &versions.theirs,
                          out) &&
             (!arranger->is_split || add_rows(arranger, &versions, out));
    copies_free(&versions.ours);
    copies_free(&versions.base);
    copies_free(&versions.theirs);
    return ok;
}
