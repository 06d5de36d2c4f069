#include "view/heading.h"

#include "view/annotations.h"
#include "view/fold.h"
#include "view/gap.h"
#include "view/own_colours.h"

#define EMPTY_BLOB "e69de29"

static Cell *add_cell(Sheet *sheet, Tint tint) {
    Band *band = sheet_add_band(sheet, false);
    if (!band)
        return NULL;
    band->is_content = sheet->band_count == 1;
    cell_start(&band->cells[0], style_of(tint, INK_TEXT));
    return &band->cells[0];
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void add_symbol(const View *view, Cell *cell, Ink ink, Symbol symbol) {
    cell_add(cell, ink, symbol_text(symbol, view->options.ascii));
}

static const char *type_name(unsigned mode) {
    return (mode & MODE_TYPE) == MODE_LINK        ? "symlink"
           : (mode & MODE_TYPE) == MODE_SUBMODULE ? "submodule"
                                                  : "file";
}

static void add_existence(const View *view, Cell *cell, size_t file, const HeaderFacts *facts) {
    const File *record = view_file(view, file);
    unsigned mode = record->flags & FILE_DELETED ? facts->old_mode : facts->new_mode;
    const char *id = record->flags & FILE_DELETED ? facts->old_id : facts->new_id;
    bool is_empty = record->body == record->end && !(record->flags & FILE_BINARY) &&
                    facts->dialect == DIALECT_GIT && !facts->has_index_line &&
                    (!id[0] || slice_starts(slice_of(id), EMPTY_BLOB));
    bool changes_type = (record->flags & FILE_CONTINUES) ||
                        (file + 1 < view->outline->files.len && (record[1].flags & FILE_CONTINUES));
    if (record->flags & FILE_CREATED)
        cell_printf(cell, INK_ADD, "  new %s%s", is_empty ? "empty " : "", type_name(mode));
    else if (record->flags & FILE_DELETED)
        cell_printf(cell, INK_DEL, "  deleted %s%s", is_empty ? "empty " : "", type_name(mode));
    else if (strcmp(type_name(mode), "file") != 0)
        cell_printf(cell, INK_DIM, "  %s", type_name(mode));
    if ((record->flags & (FILE_CREATED | FILE_DELETED)) && (mode & 0100))
        cell_printf(cell, INK_DIM, "  executable (%06o)", mode);
    if (changes_type && facts->dialect == DIALECT_GIT)
        cell_printf(cell, INK_WARNING, "  type change");
}

static void add_details(const View *view, Cell *cell, const File *record, const Header *header) {
    const HeaderFacts *facts = &header->facts;
    if (record->flags & (FILE_RENAMED | FILE_COPIED))
        cell_printf(cell, INK_DIM, "  %s", record->flags & FILE_COPIED ? "copied" : "renamed");
    if (facts->rewritten)
        cell_printf(cell, INK_DIM, "  rewritten (%u%%)", facts->similarity);
    else if (facts->similarity > 0)
        cell_printf(cell, INK_DIM, " (%u%% similar)", facts->similarity);
    if (facts->old_mode && facts->new_mode && facts->old_mode != facts->new_mode)
        cell_printf(cell, INK_WARNING, "  mode %06o %.*s %06o", facts->old_mode,
                    SLICE_ARGS(symbol_text(SYMBOL_ARROW, view->options.ascii)), facts->new_mode);
    if (record->flags & FILE_BINARY)
        cell_printf(cell, INK_WARNING, "  binary%s", facts->in_payload ? " (with payload)" : "");
    bool is_uncommitted =
        facts->new_id[0] && strspn(facts->new_id, "0") == strlen(facts->new_id) && !facts->deleted;
    if (record->flags & FILE_COMBINED)
        cell_printf(cell, is_uncommitted ? INK_WARNING : INK_DIM,
                    is_uncommitted ? "  unmerged" : "  merge");
    if (record->flags & FILE_HAS_CRLF)
        cell_printf(cell, INK_DIM, record->flags & FILE_HAS_LF ? "  mixed line endings" : "  CRLF");
    if (header->remark.len > 0) {
        cell_add(cell, INK_WARNING, SLICE("  "));
        cell_add(cell, INK_WARNING, buffer_slice(&header->remark));
    }
}

static void add_review_state(View *view, Cell *cell, size_t file) {
    NoteCounts notes = annotations_count(view, file);
    if (notes.active > 0)
        cell_printf(cell, INK_NOTE, "  %zu note%s", notes.active, plural(notes.active));
    if (notes.outdated > 0)
        cell_printf(cell, INK_WARNING, "  %zu outdated note%s", notes.outdated,
                    plural(notes.outdated));
    if (annotations_viewed(view, file)) {
        cell_add(cell, INK_ADD, SLICE("  "));
        add_symbol(view, cell, INK_ADD, SYMBOL_VIEWED);
    }
}

static void add_file(View *view, Sheet *sheet) {
    size_t file = sheet->item.file;
    const File *record = view_file(view, file);
    Cell *cell = add_cell(sheet, TINT_FILE);
    if (!cell)
        return;
    if (record->flags & FILE_TWO_PATHS) {
        cell_add(cell, INK_TEXT, outline_old_path(view->outline, record));
        cell_printf(cell, INK_DIM, " %.*s ",
                    SLICE_ARGS(symbol_text(SYMBOL_ARROW, view->options.ascii)));
    }
    cell_add(cell, INK_TITLE, outline_path(view->outline, record));
    cell->searched = true;
    if (!view->hides_counts || file + 1 < view->outline->files.len) {
        cell->added = record->added;
        cell->deleted = record->deleted;
    }
    reader_header(&view->reader, record, &sheet->header);
    add_existence(view, cell, file, &sheet->header.facts);
    add_details(view, cell, record, &sheet->header);
    const HeaderFacts *facts = &sheet->header.facts;
    if (facts->dialect == DIALECT_GIT && facts->has_old_line && !facts->has_index_line &&
        record->body == record->end && document_file_is_whole(view->document, file))
        cell_printf(cell, INK_WARNING, "  truncated: its hunks are missing");
    add_review_state(view, cell, file);
    if (!fold_is_closed(view, file) || !(cell = add_cell(sheet, TINT_NONE)))
        return;
    const char *reason = fold_reason(view, file);
    size_t changed = (size_t)record->added + record->deleted;
    add_symbol(view, cell, INK_HUNK, SYMBOL_GAP);
    cell_printf(cell, INK_HUNK, " folded%s%s, %zu changed line%s ", reason ? ": " : "",
                reason ? reason : "", changed, plural(changed));
    add_symbol(view, cell, INK_HUNK, SYMBOL_GAP);
}

Slice heading_of_hunk(Slice header) {
    size_t close = slice_find(header, SLICE(" @@"));
    header = slice_from(header, close == NONE ? header.len : close + 1);
    return slice_trim(slice_from(header, slice_span(header, "@")));
}

static void add_gap(View *view, Sheet *sheet) {
    Gap gap;
    Cell *cell = add_cell(sheet, TINT_NONE);
    if (!cell || !gap_before(view, sheet->item.key.line, &gap))
        return;
    add_symbol(view, cell, INK_HUNK, SYMBOL_GAP);
    if (gap_hidden(&gap) > 0) {
        cell_printf(cell, INK_HUNK, " %zu line%s ", gap_hidden(&gap), plural(gap_hidden(&gap)));
        add_symbol(view, cell, INK_HUNK, SYMBOL_GAP);
    }
    Slice heading = heading_of_hunk(reader_line(&view->reader, sheet->item.key.line)->text);
    cell->searched = cell->clipped = true;
    if (!gap.trailing && heading.len > 0) {
        cell_add(cell, INK_DIM, SLICE("  "));
        cell_add(cell, INK_DIM, heading);
    }
}

static void add_text(View *view, Sheet *sheet) {
    size_t index = sheet->item.key.line;
    const Line *line = reader_line(&view->reader, index);
    Cell *cell = add_cell(sheet, TINT_NONE);
    if (!cell)
        return;
    cell->bare = cell->scrolls = cell->searched = true;
    cell->line = index;
    cell->passage.text = line_content(line);
    own_colours_read(line_coloured_part(line), &cell->styled);
    size_t commit = outline_commit_before(view->outline, index);
    if (commit == NONE || view->outline->commits.at[commit].first != index)
        return;
    if (line->raw.len - line->is.margin_len == line->text.len)
        cell->passage.base.ink = INK_COMMIT;
    /* git's yellow is unreadable on many light backgrounds. */
    for (size_t i = 0; i < cell->styled.len; i++)
        if (style_equal(cell->styled.at[i].style, (Style){.fg = COLOUR_INDEXED | 3}))
            cell->styled.at[i].style = style_of(TINT_NONE, INK_COMMIT);
}

static void add_notice(const View *view, Sheet *sheet) {
    Cell *cell = add_cell(sheet, TINT_NONE);
    if (cell)
        cell_printf(cell, INK_WARNING, "! truncated: %s before the lines that its header promises",
                    sheet->item.key.line == view->document->line_count
                        ? "the input ends in this hunk,"
                        : "this hunk ends");
}

void heading_add(View *view, Sheet *sheet) {
    if (sheet->item.kind == ITEM_FILE)
        add_file(view, sheet);
    else if (sheet->item.kind == ITEM_GAP)
        add_gap(view, sheet);
    else if (sheet->item.kind == ITEM_NOTICE)
        add_notice(view, sheet);
    else
        add_text(view, sheet);
}
