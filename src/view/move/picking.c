#include "view/move/picking.h"

#include "view/model/fold.h"
#include "view/model/line_filter.h"
#include "view/model/sections.h"
#include "view/model/state.h"
#include "view/move/locate.h"
#include "view/move/picked_rows.h"
#include "view/move/selection.h"

void picking_free(Picking *picking) {
    picks_free(&picking->picks);
    vec_free(&picking->files);
}

static HeaderFacts facts_of(const View *view, size_t file) {
    Header header = {0};
    reader_header(view->reader, view_file(view, file), &header);
    HeaderFacts facts = header.facts;
    header_free(&header);
    return facts;
}

bool picking_is_folded(const View *view, size_t file) {
    return view->outline->has_sections && (view_file(view, file)->flags & FILE_CREATED) &&
           facts_of(view, file).is_folded;
}

static bool is_continued(const View *view, size_t file) {
    return file + 1 < view->outline->files.len &&
           (view_file(view, file + 1)->flags & FILE_CONTINUES);
}

static bool changes_type(const View *view, size_t file) {
    return is_continued(view, file) || (view_file(view, file)->flags & FILE_CONTINUES);
}

static Section section_of(const View *view, size_t file) {
    const File *record = view_file(view, file);
    return record->flags & FILE_COMBINED ? SECTION_CONFLICTS : sections_at(view, record->first);
}

static void describe_side(const View *view, size_t file, Side side, FilePick *pick) {
    HeaderFacts facts = facts_of(view, file);
    pick->exists[side] =
        !(view_file(view, file)->flags & (side == SIDE_OLD ? FILE_CREATED : FILE_DELETED));
    pick->shown[side].mode = side == SIDE_OLD ? facts.old_mode : facts.new_mode;
    memcpy(pick->shown[side].id, side == SIDE_OLD ? facts.old_id : facts.new_id, GIT_ID_BYTES);
    pick->is_unseen |= facts.is_folded;
}

/* git writes a change of type as a deletion and a creation, which are one change here. */
static FilePick *add_file(const View *view, size_t file, Picking *out) {
    bool joins = !out->for_patch && changes_type(view, file);
    file -= joins && (view_file(view, file)->flags & FILE_CONTINUES);
    if (out->files.len > 0 && *vec_last(&out->files) == file)
        return vec_last(&out->picks.files);
    const File *record = view_file(view, file);
    FilePick *pick = vec_push(&out->files, file)
                         ? picks_add(&out->picks, outline_old_path(view->outline, record),
                                     outline_path(view->outline, record))
                         : NULL;
    if (!pick)
        return NULL;
    describe_side(view, file, SIDE_OLD, pick);
    describe_side(view, file + joins, SIDE_NEW, pick);
    pick->is_rename = record->flags & FILE_RENAMED;
    pick->is_copy = record->flags & FILE_COPIED;
    pick->is_binary = record->flags & FILE_BINARY;
    pick->is_unseen |= section_of(view, file) == SECTION_CONFLICTS;
    return pick;
}

static bool add_whole(const View *view, size_t file, Picking *out, Error *error) {
    const File *record = view_file(view, file);
    FilePick *pick = add_file(view, file, out);
    if (pick)
        pick->is_whole = true;
    return (pick && (!out->for_patch || pick->is_unseen ||
                     picked_rows_add(view, file, (Span){record->body, record->end},
                                     &(Chosen){.is_all = true}, pick))) ||
           fail_memory(error);
}

static size_t count_lines(const FilePick *pick) {
    size_t lines = 0;
    for (size_t i = 0; i < pick->rows.len; i++)
        lines +=
            (size_t)pick->rows.at[i].is_picked[SIDE_OLD] + pick->rows.at[i].is_picked[SIDE_NEW];
    return lines;
}

static void drop_last(Picking *out) {
    file_pick_free(&out->picks.files.at[--out->picks.files.len]);
    out->files.len--;
}

static size_t hunk_at(const View *view, size_t file, size_t line) {
    const File *record = view_file(view, file);
    line = min_size(max_size(line, record->body), record->end - 1);
    return reader_find_hunk(view->reader, reader_line(view->reader, line)->hunks);
}

/* The chosen part of one file. Owns the choice. */
typedef struct {
    size_t file;
    Span hunks;
    Chosen chosen;
    bool has_heading;
    size_t line, last_line; /* as in FilePick */
} Portion;

static bool add_portion(const View *view, const Portion *portion, Picking *out, Error *error) {
    const File *record = view_file(view, portion->file);
    if (section_of(view, portion->file) == SECTION_CONFLICTS) {
        bool ok = add_whole(view, portion->file, out, error);
        if (ok) {
            vec_last(&out->picks.files)->line = portion->line;
            vec_last(&out->picks.files)->last_line = portion->last_line;
        }
        return ok;
    }
    if (record->flags & (FILE_MISCOUNTED | FILE_AS_TEXT))
        return fail_with(error, "the lines of a damaged hunk, or a word diff, have no sure place");
    if (changes_type(view, portion->file) && !out->for_patch)
        return fail_with(error, "%s changes its type, so it goes whole, from its heading",
                         outline_path(view->outline, record).ptr);
    FilePick *pick = add_file(view, portion->file, out);
    if (!pick || !picked_rows_add(view, portion->file, portion->hunks, &portion->chosen, pick))
        return fail_memory(error);
    pick->takes_header = portion->has_heading;
    pick->takes_all_rows = count_lines(pick) == (size_t)record->added + record->deleted;
    bool changes_header =
        pick->is_rename || (pick->exists[SIDE_OLD] && pick->exists[SIDE_NEW] &&
                            pick->shown[SIDE_OLD].mode != pick->shown[SIDE_NEW].mode);
    if (pick->rows.len == 0 && !(portion->has_heading && changes_header))
        drop_last(out);
    return true;
}

/* A whole file, but for what the filter hides of it. */
static bool add_shown(const View *view, size_t file, Picking *out, Error *error) {
    const File *record = view_file(view, file);
    bool joins = !out->for_patch && changes_type(view, file);
    const File *first = record - (joins && (record->flags & FILE_CONTINUES));
    if (!line_filter_hides_any(view, (Span){first->first, first[joins].end}))
        return add_whole(view, file, out, error);
    out->is_filtered = true;
    if (line_filter_hides(view, record->first, NULL))
        return true;
    if (joins || section_of(view, file) == SECTION_CONFLICTS)
        return fail_with(error, "%s can only go whole, and the filter hides some of it",
                         outline_path(view->outline, record).ptr);
    bool ok = true;
    for (size_t line = record->body; ok && line < record->end;) {
        Portion portion = {.file = file, .hunks = {line, line + 1}, .chosen.is_all = true};
        ok = line_filter_hides(view, line, NULL) || add_portion(view, &portion, out, error);
        size_t next = reader_find_hunk(view->reader, reader_line(view->reader, line)->hunks + 1);
        line = max_size(next, line + 1);
    }
    return ok;
}

/* A heading that has no rows under it stands for its whole file. */
static bool add_selected(const View *view, const Portion *portion, Picking *out, Error *error) {
    const File *record = view_file(view, portion->file);
    bool is_bare = record->body == record->end || fold_is_closed(view, portion->file);
    return portion->has_heading && is_bare ? add_shown(view, portion->file, out, error)
                                           : add_portion(view, portion, out, error);
}

static bool choose_item(const View *view, const Item *item, Portion *portion) {
    portion->has_heading |= item->kind == ITEM_FILE;
    if (item->kind == ITEM_CODE && portion->line == 0)
        portion->line = locate_new_number(view, item);
    if (item->kind == ITEM_CODE)
        portion->last_line = max_size(portion->last_line, item->numbers[SIDE_NEW]);
    if (!item_is_change(item))
        return true;
    if (portion->hunks.end == 0)
        portion->hunks.start = hunk_at(view, item->file, item->id.line);
    portion->hunks.end = item->id.line + 1;
    bool ok = true;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        ok &=
            item->lines[side] == NONE || vec_push(&portion->chosen.lines[side], item->lines[side]);
    return ok;
}

static bool add_selection(const Viewport *viewport, Picking *out, Error *error) {
    const View *view = viewport->view;
    Item item;
    bool ok = true;
    for (bool more = selection_next(viewport, true, &item); ok && more;) {
        Portion portion = {.file = item.file};
        for (; ok && more && item.file == portion.file;
             more = selection_next(viewport, false, &item))
            ok = item.file == NONE || choose_item(view, &item, &portion) || fail_memory(error);
        ok = ok && (portion.file == NONE || add_selected(view, &portion, out, error));
        vec_free(&portion.chosen.lines[SIDE_OLD]);
        vec_free(&portion.chosen.lines[SIDE_NEW]);
    }
    return ok;
}

static bool add_words(const Viewport *viewport, const Item *item, Picking *out, Error *error) {
    if (!add_selection(viewport, out, error))
        return false;
    for (size_t i = 0; i < out->picks.files.len; i++) {
        FilePick *pick = &out->picks.files.at[i];
        pick->words = viewport->selection.words;
        pick->words_side = item_side(item, viewport->side);
        pick->takes_all_rows = false;
    }
    return true;
}

/* Context that was opened below a hunk lies at the next one's line. */
static bool add_hunk(const View *view, const Item *item, Picking *out, Error *error) {
    size_t line = item->id.line;
    if (item->kind == ITEM_EXPANDED && line > view_file(view, item->file)->body) {
        Item next = *item;
        while (next.kind == ITEM_EXPANDED && item_after(view, next.id, &next))
            continue;
        line -= next.kind == ITEM_GAP;
    }
    size_t header = hunk_at(view, item->file, line);
    Portion portion = {.file = item->file,
                       .hunks = {header, header + 1},
                       .chosen.is_all = true,
                       .line = locate_new_number(view, item)};
    return add_portion(view, &portion, out, error);
}

static bool add_files(const View *view, Span files, Slice folder, Picking *out, Error *error) {
    bool ok = true;
    for (size_t file = files.start; ok && file < files.end; file++)
        ok =
            !slice_equal(slice_head(outline_path(view->outline, view_file(view, file)), folder.len),
                         folder) ||
            add_shown(view, file, out, error);
    return ok;
}

PickUnit picking_unit(Pointer pointer) {
    const Viewport *viewport = pointer.viewport;
    const Outline *outline = view_outline(viewport->view);
    Item item;
    if (pointer.in_tree)
        return pointer.row.part == TREE_FILE     ? UNIT_FILE
               : pointer.row.part == TREE_FOLDER ? UNIT_FOLDER
                                                 : UNIT_SECTION;
    if (!viewport_item(viewport, &item))
        return UNIT_NOTHING;
    if (viewport->selection.kind != SELECTED_NOTHING)
        return viewport->selection.kind == SELECTED_WORDS ? UNIT_WORDS : UNIT_LINES;
    if (item.file != NONE)
        return item.kind == ITEM_FILE ? UNIT_FILE : UNIT_HUNK;
    size_t commit = outline_commit_before(outline, item.id.line);
    bool is_between = outline->has_sections && commit != NONE &&
                      outline->commits.at[commit].first != item.id.line;
    return commit == NONE || is_between ? UNIT_NOTHING : UNIT_SECTION;
}

static void describe(Picking *out, Slice folder) {
    const FilePick *first = &out->picks.files.at[0];
    size_t files = out->picks.files.len;
    size_t lines = 0;
    bool has_folders = false;
    for (size_t i = 0; i < files; i++) {
        lines += count_lines(&out->picks.files.at[i]);
        has_folders |= slice_ends(slice_of(out->picks.files.at[i].paths[SIDE_NEW]), "/");
    }
    Error *what = &out->what;
    if (files == 1)
        error_set(what, "%s", first->paths[SIDE_NEW]);
    else
        error_set(what, "%zu files%s%s%.*s", files, has_folders ? " and folders" : "",
                  folder.len ? " in " : "", SLICE_ARGS(folder));
    if (out->is_filtered && out->unit != UNIT_LINES) {
        error_set(what, "what the filter shows of %s", what->text);
        return;
    }
    bool is_all_of_it = first->takes_all_rows && first->exists[SIDE_OLD] != first->exists[SIDE_NEW];
    if ((first->is_whole || is_all_of_it) && (files == 1 || out->unit != UNIT_LINES))
        return;
    if (out->unit == UNIT_LINES && lines > 0)
        error_set(what, "%zu line%s of %s", lines, lines == 1 ? "" : "s", what->text);
    else
        error_set(what, "%s of %s",
                  out->unit == UNIT_WORDS  ? "the words"
                  : out->unit == UNIT_HUNK ? "a hunk"
                  : first->is_rename       ? "the rename"
                                           : "the mode",
                  what->text);
}

static bool add_unit(Pointer pointer, const Item *item, Slice folder, Picking *out, Error *error) {
    const View *view = pointer.viewport->view;
    size_t file = pointer.in_tree ? pointer.row.file : item->file;
    size_t line = file == NONE ? item->id.line : view_file(view, file)->first;
    switch (out->unit) {
    case UNIT_WORDS:
        return add_words(pointer.viewport, item, out, error);
    case UNIT_LINES:
        return add_selection(pointer.viewport, out, error);
    case UNIT_HUNK:
        return add_hunk(view, item, out, error);
    case UNIT_FILE:
        return add_shown(view, file, out, error);
    case UNIT_FOLDER:
    case UNIT_SECTION:
        return add_files(view, sections_files(view, line), folder, out, error);
    default:
        return true;
    }
}

bool picking_make(Pointer pointer, Picking *out, Error *error) {
    const View *view = pointer.viewport->view;
    Item item;
    out->unit = picking_unit(pointer);
    Slice folder = out->unit == UNIT_FOLDER ? tree_folder_of(view, pointer.row.file) : SLICE("");
    if (viewport_item(pointer.viewport, &item) && !add_unit(pointer, &item, folder, out, error))
        return false;
    if (out->picks.files.len == 0)
        return fail_with(error, "there is no change here");
    out->picks.section = section_of(view, out->files.at[0]);
    for (size_t i = 0; i < out->files.len && !out->for_patch; i++)
        if (section_of(view, out->files.at[i]) != out->picks.section)
            return fail_with(error, "that spans more than one section");
    describe(out, folder);
    return !view_problem(view) || fail_with(error, "%s", view_problem(view));
}

bool picking_make_all(const View *view, Picking *out, Error *error) {
    bool ok = true;
    for (size_t file = 0; ok && file < view->outline->files.len; file++)
        ok = add_whole(view, file, out, error);
    return ok;
}
