#include "view/layout/tree.h"

#include "base/glyph.h"
#include "view/model/annotations.h"
#include "view/model/sections.h"
#include "view/model/state.h"

/* Twelve digits are what Linux asks for, to tell its million commits apart. */
enum { WHOLE_ID = 40, SHORTENED_ID = 12 };

Slice tree_folder_of(const View *view, size_t file) {
    Slice path = outline_path(view->outline, view_file(view, file));
    slice_chop(&path, "/"); /* a folded folder is listed as a file is */
    return slice_head(path, path.len - slice_basename(path).len);
}

static size_t commit_of(const View *view, size_t file) {
    return outline_commit_before(view->outline, view_file(view, file)->first);
}

bool tree_has_row(const View *view, TreePos pos) {
    if (pos.part == TREE_FILE)
        return true;
    bool starts_commit =
        pos.file == 0 || commit_of(view, pos.file) != commit_of(view, pos.file - 1);
    if (pos.part == TREE_COMMIT)
        return starts_commit && commit_of(view, pos.file) != NONE;
    Slice folder = tree_folder_of(view, pos.file);
    return folder.len > 0 &&
           (starts_commit || !slice_equal(folder, tree_folder_of(view, pos.file - 1)));
}

/* The rows that a file may have, from the top. */
static const TreePart parts[] = {TREE_COMMIT, TREE_FOLDER, TREE_FILE};

static size_t index_of(TreePos pos) {
    size_t rank = 0;
    while (rank + 1 < COUNT_OF(parts) && parts[rank] != pos.part)
        rank++;
    return pos.file * COUNT_OF(parts) + rank;
}

bool tree_step(const View *view, TreePos *pos, bool forward) {
    size_t end = view->outline->files.len * COUNT_OF(parts);
    for (size_t index = index_of(*pos); (index = step_index(index, forward)) < end;) {
        TreePos next = {index / COUNT_OF(parts), parts[index % COUNT_OF(parts)]};
        if (tree_has_row(view, next)) {
            *pos = next;
            return true;
        }
    }
    return false;
}

static bool is_before(TreePos a, TreePos b) {
    return index_of(a) < index_of(b);
}

static TreePos rows_above(const View *view, TreePos pos, size_t rows) {
    while (rows-- > 0 && tree_step(view, &pos, false))
        continue;
    return pos;
}

/* It jumps by half a screen, since every row of the tree is sent again when it scrolls. */
void tree_follow(const View *view, TreePos *top, size_t file, size_t height) {
    TreePos current = {file, TREE_FILE};
    if (top->file >= view->outline->files.len || !tree_has_row(view, *top) ||
        is_before(rows_above(view, current, min_size(2, height / 2)), *top) ||
        is_before(*top, rows_above(view, current, sub_size(height, 1))))
        *top = rows_above(view, current, height / 2);
}

static void paint_status(const View *view, size_t file, BgRole bg_role, Row *row) {
    unsigned flags = view_file(view, file)->flags;
    if (annotations_viewed(view, file))
        row_add_symbol(row, SYMBOL_VIEWED, style_of(bg_role, FG_ADD));
    else if (sections_at(view, view_file(view, file)->first) == SECTION_CONFLICTS)
        row_add_plain(row, SLICE("U"), style_of(bg_role, FG_WARNING));
    else if (flags & (FILE_CREATED | FILE_DELETED))
        row_add_plain(row, flags & FILE_CREATED ? SLICE("A") : SLICE("D"),
                      style_of(bg_role, flags & FILE_CREATED ? FG_ADD : FG_DEL));
    else if (flags & (FILE_RENAMED | FILE_COPIED))
        row_add_plain(row, flags & FILE_RENAMED ? SLICE("R") : SLICE("C"),
                      style_of(bg_role, FG_MOVED));
    else
        row_add_plain(row, SLICE("M"), style_of(bg_role, FG_TEXT));
}

static void paint_file(const View *view, size_t file, BgRole bg_role, Row *row) {
    const File *record = view_file(view, file);
    Style plain = style_of(bg_role, FG_TEXT);
    row_pad(row, row->width + (tree_folder_of(view, file).len ? 2 : 0), plain);
    paint_status(view, file, bg_role, row);
    row_pad(row, row->width + 1, plain);
    NoteCounts counts = annotations_count(view, file);
    size_t notes = counts.active + counts.outdated;
    const Survey *survey =
        view->options.mechanical == TREAT_BY_FOLDING ? view_survey(view, record->first) : NULL;
    size_t mechanical = survey_in_file(survey, file);
    size_t left = (size_t)record->added + record->deleted - mechanical;
    bool tells_left = survey && survey->mechanical > 0;
    plain.fg_role = mechanical > 0 && left == 0 ? FG_MECHANICAL : FG_TEXT;
    size_t right = (tells_left ? digit_count(left) + strlen(" to read")
                               : counts_width(record->added, record->deleted)) +
                   (notes ? digit_count(notes) + 2 : 0);
    Slice name = slice_from(outline_path(view->outline, record), tree_folder_of(view, file).len);
    row_add_fitted(row, name.len ? name : SLICE("(unnamed)"),
                   sub_size(row->limit, row->width + right + 1), false, plain);
    row_pad(row, sub_size(row->limit, right), plain);
    if (notes) {
        row_add_symbol(row, SYMBOL_NOTE, style_of(bg_role, FG_NOTE));
        row_add_number(row, notes, 0, style_of(bg_role, FG_NOTE));
        row_pad(row, row->width + 1, plain);
    }
    if (tells_left) {
        row_add_number(row, left, 0, plain);
        row_add_plain(row, left ? SLICE(" to read") : SLICE("0 to read"),
                      style_of(bg_role, FG_DIM));
    } else {
        row_add_counts(row, record->added, record->deleted, bg_role);
    }
}

/* An id that the producer shortened is as long as its repository needs, so it is never cut. */
static Slice id_to_show(Slice id, Slice subject, size_t room) {
    bool crowds_subject = id.len + 1 + glyph_width(slice_head(subject, 4 * room)) > room;
    return id.len >= WHOLE_ID && crowds_subject ? slice_head(id, SHORTENED_ID) : id;
}

void tree_paint_commit(const View *view, size_t commit, BgRole bg_role, FgRole fg_role, Row *row) {
    Buffer id = {0};
    Buffer subject = {0};
    reader_commit_title(view->reader, commit, &id, &subject);
    size_t room = sub_size(row->limit, row->width);
    row_add_text(row, id_to_show(buffer_slice(&id), buffer_slice(&subject), room),
                 style_of(bg_role, FG_COMMIT));
    row_pad(row, row->width + (id.len > 0), style_of(bg_role, FG_TEXT));
    row_add_fitted(row, buffer_slice(&subject), sub_size(row->limit, row->width), false,
                   style_of(bg_role, fg_role));
    buffer_free(&id);
    buffer_free(&subject);
}

void tree_paint(const View *view, TreePos pos, BgRole bg_role, Row *row) {
    if (pos.part == TREE_COMMIT)
        tree_paint_commit(view, commit_of(view, pos.file), bg_role, FG_TITLE, row);
    else if (pos.part == TREE_FOLDER)
        row_add_fitted(row, tree_folder_of(view, pos.file), sub_size(row->limit, row->width), true,
                       style_of(bg_role, FG_HUNK));
    else
        paint_file(view, pos.file, bg_role, row);
    row_pad(row, row->limit, style_of(bg_role, FG_TEXT));
}
