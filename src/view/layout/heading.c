#include "view/layout/heading.h"

#include "base/glyph.h"
#include "view/layout/listing_rows.h"
#include "view/layout/own_colours.h"
#include "view/layout/range_rows.h"
#include "view/model/annotations.h"
#include "view/model/fold.h"
#include "view/model/gap.h"
#include "view/model/sections.h"
#include "view/model/state.h"

#define EMPTY_BLOB "e69de29"
enum { JJ_BLOB_DIGITS = 10 };

static TextBox *add_box(ItemLayout *layout, BgRole bg_role) {
    RowGroup *group = layout_add_group(layout, false);
    if (!group)
        return NULL;
    group->is_content = layout->group_count == 1;
    box_start(&group->boxes[0], style_of(bg_role, FG_TEXT));
    return &group->boxes[0];
}

static void add_symbol(const View *view, TextBox *box, FgRole fg_role, Symbol symbol) {
    box_add(box, fg_role, symbol_text(symbol, view->options.ascii));
}

static const char *type_name(unsigned mode) {
    return (mode & GIT_TYPE_BITS) == GIT_LINK        ? "symlink"
           : (mode & GIT_TYPE_BITS) == GIT_SUBMODULE ? "submodule"
                                                     : "file";
}

static void add_existence(const View *view, TextBox *box, size_t file, const HeaderFacts *facts) {
    const File *record = view_file(view, file);
    unsigned mode = record->flags & FILE_DELETED ? facts->old_mode : facts->new_mode;
    const char *id = record->flags & FILE_DELETED ? facts->old_id : facts->new_id;
    bool is_empty = record->body == record->end && !(record->flags & FILE_BINARY) &&
                    facts->dialect == DIALECT_GIT && !facts->has_index_line &&
                    (!id[0] || slice_starts(slice_of(id), EMPTY_BLOB));
    bool changes_type = (record->flags & FILE_CONTINUES) ||
                        (file + 1 < view->outline->files.len && (record[1].flags & FILE_CONTINUES));
    if (facts->is_folded && facts->created)
        box_printf(box, FG_ADD, "  new");
    else if (record->flags & FILE_CREATED)
        box_printf(box, FG_ADD, "  new %s%s", is_empty ? "empty " : "", type_name(mode));
    else if (record->flags & FILE_DELETED)
        box_printf(box, FG_DEL, "  deleted %s%s", is_empty ? "empty " : "", type_name(mode));
    else if (strcmp(type_name(mode), "file") != 0)
        box_printf(box, FG_DIM, "  %s", type_name(mode));
    if ((record->flags & (FILE_CREATED | FILE_DELETED)) && (mode & 0100))
        box_printf(box, FG_DIM, "  executable (%06o)", mode);
    if (changes_type && facts->dialect == DIALECT_GIT)
        box_printf(box, FG_WARNING, "  type change");
}

static void add_details(const View *view, TextBox *box, const File *record, const Header *header) {
    const HeaderFacts *facts = &header->facts;
    if (record->flags & (FILE_RENAMED | FILE_COPIED))
        box_printf(box, FG_DIM, "  %s", record->flags & FILE_COPIED ? "copied" : "renamed");
    if (facts->rewritten)
        box_printf(box, FG_DIM, "  rewritten (%u%%)", facts->similarity);
    else if (facts->similarity > 0)
        box_printf(box, FG_DIM, " (%u%% similar)", facts->similarity);
    if (facts->old_mode && facts->new_mode && facts->old_mode != facts->new_mode)
        box_printf(box, FG_WARNING, "  mode %06o %.*s %06o", facts->old_mode,
                   SLICE_ARGS(symbol_text(SYMBOL_ARROW, view->options.ascii)), facts->new_mode);
    if (record->flags & FILE_BINARY)
        box_printf(box, FG_WARNING, "  binary%s", facts->in_payload ? " (with payload)" : "");
    bool is_uncommitted =
        facts->new_id[0] && strspn(facts->new_id, "0") == strlen(facts->new_id) && !facts->deleted;
    if (record->flags & FILE_COMBINED)
        box_printf(box, is_uncommitted ? FG_WARNING : FG_DIM,
                   is_uncommitted ? "  unmerged" : "  merge");
    if (record->flags & FILE_HAS_CRLF)
        box_printf(box, FG_DIM, record->flags & FILE_HAS_LF ? "  mixed line endings" : "  CRLF");
    if (record->flags & FILE_MISCOUNTED)
        box_printf(box, FG_WARNING, "  wrong counts");
    if (facts->is_folded && facts->created) {
        box_add(box, FG_HUNK, SLICE("  folded: "));
        box_add(box, FG_HUNK, buffer_slice(&header->remark));
    } else if (header->remark.len > 0) {
        box_add(box, FG_WARNING, SLICE("  "));
        box_add(box, FG_WARNING, buffer_slice(&header->remark));
    }
}

/* git names the two sides only above a hunk. Others do so for an empty file too, and jj for changes
 * that -w leaves out, so the input has to end there to be called truncated. */
static void add_lack_of_hunks(const View *view, TextBox *box, size_t file,
                              const HeaderFacts *facts) {
    const File *record = view_file(view, file);
    if (facts->dialect != DIALECT_GIT || !facts->has_old_line || facts->has_index_line ||
        record->body < record->end || (record->flags & (FILE_QUOTED | FILE_BINARY)) ||
        !document_file_is_whole(view->document, file))
        return;
    const char *id = facts->deleted ? facts->old_id : facts->new_id;
    if ((facts->created || facts->deleted) && slice_starts(slice_of(id), EMPTY_BLOB))
        return;
    if (record->end < view->document->line_count ||
        (facts->has_new_line && strlen(id) == JJ_BLOB_DIGITS))
        box_printf(box, FG_DIM, "  no hunks");
    else
        box_printf(box, FG_WARNING, "  truncated: its hunks are missing");
}

static void add_review_state(const View *view, TextBox *box, size_t file) {
    NoteCounts notes = annotations_count(view, file);
    if (notes.active > 0)
        box_printf(box, FG_NOTE, "  %zu note%s", notes.active, plural(notes.active));
    if (notes.outdated > 0)
        box_printf(box, FG_WARNING, "  %zu %s note%s", notes.outdated,
                   annotations_set(view)->snapshot ? "changed" : "outdated",
                   plural(notes.outdated));
    if (annotations_viewed(view, file)) {
        box_add(box, FG_ADD, SLICE("  "));
        add_symbol(view, box, FG_ADD, SYMBOL_VIEWED);
    }
}

void heading_add_file(const View *view, ItemLayout *layout) {
    size_t file = layout->item.file;
    const File *record = view_file(view, file);
    TextBox *box = add_box(layout, BG_FILE);
    if (!box)
        return;
    if (record->flags & FILE_TWO_PATHS) {
        box_add(box, FG_TEXT, outline_old_path(view->outline, record));
        box_printf(box, FG_DIM, " %.*s ",
                   SLICE_ARGS(symbol_text(SYMBOL_ARROW, view->options.ascii)));
    }
    box_add(box, FG_TITLE, outline_path(view->outline, record));
    box->searched = true;
    if (!view->options.hides_counts || file + 1 < view->outline->files.len) {
        box->added = record->added;
        box->deleted = record->deleted;
    }
    reader_header(view->reader, record, &layout->header);
    add_existence(view, box, file, &layout->header.facts);
    add_details(view, box, record, &layout->header);
    add_lack_of_hunks(view, box, file, &layout->header.facts);
    add_review_state(view, box, file);
    if (!fold_is_closed(view, file) || !(box = add_box(layout, BG_NONE)))
        return;
    const char *reason = fold_reason(view, file);
    size_t changed = (size_t)record->added + record->deleted;
    add_symbol(view, box, FG_HUNK, SYMBOL_GAP);
    box_printf(box, FG_HUNK, " folded%s%s, %zu changed line%s ", reason ? ": " : "",
               reason ? reason : "", changed, plural(changed));
    add_symbol(view, box, FG_HUNK, SYMBOL_GAP);
}

TextBox *heading_add_in_half(const View *view, ItemLayout *layout) {
    TextBox *box = add_box(layout, BG_NONE);
    if (box)
        layout->groups.at[layout->group_count - 1]->split = view_splits(view, layout->item.file);
    return box;
}

TextBox *heading_continue(const View *view, ItemLayout *layout, size_t width) {
    RowGroup *group = layout->groups.at[layout->group_count - 1];
    TextBox *left = &group->boxes[SIDE_OLD];
    if (!group->split ||
        glyph_width(left->passage.text) + width + 3 <= layout_half_width(view, layout, SIDE_OLD)) {
        box_add(left, FG_DIM, SLICE("  "));
        return left;
    }
    box_start(&group->boxes[SIDE_NEW], left->passage.base);
    group->boxes[SIDE_NEW].clipped = true;
    return &group->boxes[SIDE_NEW];
}

void heading_add_gap(const View *view, ItemLayout *layout) {
    Gap gap;
    TextBox *box = heading_add_in_half(view, layout);
    if (!box || !gap_before(view, layout->item.id.line, &gap))
        return;
    add_symbol(view, box, FG_HUNK, SYMBOL_GAP);
    if (gap_hidden(&gap) > 0) {
        box_printf(box, FG_HUNK, " %zu line%s ", gap_hidden(&gap), plural(gap_hidden(&gap)));
        add_symbol(view, box, FG_HUNK, SYMBOL_GAP);
    }
    Slice heading = heading_of_hunk(reader_line(view->reader, layout->item.id.line)->text);
    box->searched = box->clipped = true;
    if (!gap.trailing && heading.len > 0) {
        box = heading_continue(view, layout, glyph_width(heading));
        box->searched = true;
        box_add(box, FG_DIM, heading);
    }
}

static void add_section(const View *view, ItemLayout *layout, Section section) {
    size_t index = layout->item.id.line;
    TextBox *box = add_box(layout, BG_BAR);
    if (!box)
        return;
    SectionSize size = sections_size(view, index);
    box_add(box, section == SECTION_CONFLICTS ? FG_WARNING : FG_ACCENT,
            slice_of(section_title(section)));
    box_printf(box, FG_DIM, " (%zu%s)", size.files, size.is_whole ? "" : "+");
    box->added = size.added;
    box->deleted = size.deleted;
}

void heading_add_text(const View *view, ItemLayout *layout) {
    size_t index = layout->item.id.line;
    size_t commit = outline_commit_before(view->outline, index);
    bool opens_commit = commit != NONE && view->outline->commits.at[commit].first == index;
    if (opens_commit && sections_at(view, index) != NO_SECTION) {
        add_section(view, layout, sections_at(view, index));
        return;
    }
    const Line *line = reader_line(view->reader, index);
    TextBox *box = add_box(layout, BG_NONE);
    if (!box)
        return;
    box->bare = box->scrolls = box->searched = true;
    box->line = index;
    box->passage.text = line_content(line);
    if (range_rows_style(view, box) || listing_rows_style(view, layout, box))
        return;
    own_colours_read(line_coloured_part(line), &box->styled);
    if (!opens_commit)
        return;
    if (line->raw.len - line->is.margin_len == line->text.len)
        box->passage.base.fg_role = FG_COMMIT;
    /* git's yellow is unreadable on many light backgrounds. */
    for (size_t i = 0; i < box->styled.len; i++)
        if (style_equal(box->styled.at[i].style, (Style){.fg = COLOUR_INDEXED | 3}))
            box->styled.at[i].style = style_of(BG_NONE, FG_COMMIT);
}

static const char *describe_fault(HunkFault fault, bool ends_input) {
    switch (fault) {
    case FAULT_LONG:
        return "! miscounted: this hunk has more lines than its header counts";
    case FAULT_NO_COUNTS:
        return "! no counts: this hunk's header does not say which lines these are";
    case FAULT_PART_QUOTED:
        return "the last hunk above is quoted only in part";
    default:
        return ends_input
                   ? "! truncated or miscounted: the input ends before the lines this hunk counts"
                   : "! truncated or miscounted: this hunk has fewer lines than its header counts";
    }
}

void heading_add_notice(const View *view, ItemLayout *layout) {
    size_t line = layout->item.id.line;
    HunkFault fault = item_fault_before(view, line);
    TextBox *box = add_box(layout, BG_NONE);
    if (box)
        box_add(box, fault == FAULT_PART_QUOTED ? FG_DIM : FG_WARNING,
                slice_of(describe_fault(fault, line == view->document->line_count)));
}
