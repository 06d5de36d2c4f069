#include "view/model/gap.h"

#include "base/sorted.h"
#include "view/model/file_texts.h"
#include "view/model/state.h"

static Expansion *find_expansion(const View *view, size_t line) {
    size_t index = last_at_most(&view->expansions, line);
    return index != NONE && view->expansions.at[index].line == line ? &view->expansions.at[index]
                                                                    : NULL;
}

static bool locate_gap(const View *view, size_t line, bool expanded, Gap *gap) {
    const Line *after = reader_line(view->reader, line);
    *gap = (Gap){.trailing = after->is.kind != TW_HUNK, .old_first = 1, .new_first = 1};
    size_t new_end = after->new_next;
    if (gap->trailing && (line == 0 || view->texts.len == 0))
        return false;
    gap->file = outline_file_at(view->outline, line - gap->trailing);
    if (gap->file == NONE)
        return false;
    const File *file = view_file(view, gap->file);
    if (gap->trailing) {
        bool wanted =
            file->end == line && (expanded || (view_state(view, gap->file) & STATE_WHOLE));
        const FileText *whole = wanted ? file_texts_find(view, gap->file) : NULL;
        if (!whole || file->body == file->end)
            return false;
        new_end = whole->sides[SIDE_NEW].starts.len + 1;
    }
    if (line > file->body) {
        const Line *before = reader_line(view->reader, line - 1);
        gap->old_first = before->old_next;
        gap->new_first = before->new_next;
    }
    if (file->flags & FILE_COMBINED)
        gap->old_first = 0;
    gap->size = gap->new_first > 0 ? sub_size(new_end, gap->new_first) : 0; /* 0 if unknown */
    return true;
}

bool gap_before(const View *view, size_t line, Gap *gap) {
    const Expansion *expansion = find_expansion(view, line);
    if (!locate_gap(view, line, expansion != NULL, gap))
        return false;
    if (view_state(view, gap->file) & STATE_WHOLE) {
        gap->below = gap->size;
    } else if (expansion) {
        gap->below = min_size(expansion->below, gap->size);
        gap->above = min_size(expansion->above, gap->size - gap->below);
    }
    return true;
}

static bool pin_text(View *view, size_t file) {
    KeptText *kept = view_kept_text(view, file);
    if (!kept)
        return false;
    kept->pinned = view->has_expansions = true;
    view_keep_more(view);
    return true;
}

static Expansion *add_expansion(View *view, size_t line) {
    if (!vec_reserve(&view->expansions, 1))
        return NULL;
    size_t before = last_at_most(&view->expansions, line);
    size_t index = before == NONE ? 0 : before + 1;
    Expansion *slot = &view->expansions.at[index];
    memmove(slot + 1, slot, (view->expansions.len++ - index) * sizeof *slot);
    *slot = (Expansion){.line = (uint32_t)line};
    return slot;
}

bool gap_expand(View *view, size_t file, size_t line, size_t below, size_t above) {
    if (!pin_text(view, file))
        return false;
    Expansion *expansion = find_expansion(view, line);
    if (!expansion && !(expansion = add_expansion(view, line))) {
        view->caches->ran_out = true;
        return false;
    }
    Gap gap;
    if (!gap_before(view, line, &gap))
        return false;
    size_t hidden = gap_hidden(&gap);
    below = min_size(below, hidden);
    above = min_size(above, hidden - below);
    if (below + above + 1 == hidden) /* a row that stands for one line may as well be that line */
        ++*(below ? &below : &above);
    expansion->below += (uint32_t)below;
    expansion->above += (uint32_t)above;
    return below + above > 0;
}

bool gap_shows_whole(const View *view, size_t file) {
    return view_state(view, file) & STATE_WHOLE;
}

void gap_show_whole(View *view, size_t file, bool whole) {
    if (whole && !pin_text(view, file))
        return;
    const File *record = view_file(view, file);
    size_t kept = 0;
    for (size_t i = 0; i < view->expansions.len; i++) {
        Expansion expansion = view->expansions.at[i];
        if (expansion.line < record->body || expansion.line > record->end)
            view->expansions.at[kept++] = expansion;
    }
    view->expansions.len = kept;
    view_set_state(view, file, STATE_WHOLE, whole);
}
