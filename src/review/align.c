/* Neither kind of line diff is enough. After a block is indented, the exact one matches a brace
 * with the brace one level out; the loose one cannot tell a new inner brace from the old outer
 * one. Where they disagree about a line, its neighbours decide. */
#include "review/align.h"

#include "review/reword.h"

/* Lines consulted on each side. More would let a long indented body claim the brace after it. */
enum { NEIGHBOURS = 2 };

static Slice passage_text(PageLines stretch) {
    Slice text = page_lines_text(stretch.at, &stretch.at[stretch.len - 1]);
    return (Slice){text.ptr, text.len + 1};
}

bool align_passages(Alignment *alignment, PageLines old, PageLines new) {
    *alignment = (Alignment){.old = old, .new = new};
    Slice from = passage_text(old);
    Slice to = passage_text(new);
    return slice_equal(from, to) ||
           (diff_lines(from, to, SPACE_EXACT, &alignment->exact) == TW_OK &&
            diff_lines(from, to, SPACE_IGNORE_ALL, &alignment->loose) == TW_OK);
}

void align_free(Alignment *alignment) {
    vec_free(&alignment->exact);
    vec_free(&alignment->loose);
}

static Edit reversed(Edit edit) {
    return (Edit){edit.new_start, edit.new_len, edit.old_start, edit.old_len};
}

/* The last edit that starts at or before `line`, or an empty one. With `back`, the line is a new
 * one and the edit is reversed. */
static Edit edit_before(const Edits *edits, size_t line, bool back) {
    Edit found = {0};
    for (size_t low = 0, high = edits->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        Edit edit = back ? reversed(edits->at[middle]) : edits->at[middle];
        if (edit.old_start <= line) {
            found = edit;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}

/* The same line on the other side, or NONE if it is in an edit. */
static size_t counterpart(const Edits *edits, size_t line, bool back) {
    Edit edit = edit_before(edits, line, back);
    size_t end = edit.old_start + edit.old_len;
    return line < end ? NONE : edit.new_start + edit.new_len + (line - end);
}

/* How many neighbours in one direction agree. Two ends of the text agree fully. */
static size_t support_towards(const Alignment *alignment, size_t old, size_t new, int step) {
    for (size_t count = 0; count < NEIGHBOURS; count++) {
        old += (size_t)step;
        new += (size_t)step;
        bool old_ended = old >= alignment->old.len;
        bool new_ended = new >= alignment->new.len;
        if (old_ended && new_ended)
            break;
        if (old_ended || new_ended || alignment->old.at[old].key != alignment->new.at[new].key)
            return count;
    }
    return NEIGHBOURS;
}

static size_t support(const Alignment *alignment, size_t old, size_t new) {
    return support_towards(alignment, old, new, -1) + support_towards(alignment, old, new, 1);
}

size_t align_line(const Alignment *alignment, size_t line) {
    size_t exact = counterpart(&alignment->exact, line, false);
    size_t loose = counterpart(&alignment->loose, line, false);
    if (loose == NONE || loose == exact)
        return exact;
    size_t backing = support(alignment, line, loose);
    size_t rival = counterpart(&alignment->exact, loose, true);
    bool outdone = (exact != NONE && support(alignment, line, exact) >= backing) ||
                   (rival != NONE && support(alignment, rival, loose) >= backing);
    return outdone ? exact : loose;
}

size_t align_nearest(const Alignment *alignment, size_t line) {
    size_t found = align_line(alignment, line);
    if (found == NONE) {
        Edit edit = edit_before(&alignment->exact, line, false);
        found = edit.new_start + min_size(line - edit.old_start, sub_size(edit.new_len, 1));
    }
    return min_size(found, alignment->new.len - 1);
}

/* What one old line became: all of a short edit, or its share of a long one. */
static Span replacement_of(const Alignment *alignment, size_t line) {
    enum { SHORT_EDIT = 6 };
    size_t same = counterpart(&alignment->exact, line, false);
    Edit edit = edit_before(&alignment->exact, line, false);
    if (same == NONE && edit.new_len <= SHORT_EDIT &&
        (edit.new_len != edit.old_len || !edit.new_len))
        return (Span){edit.new_start, edit.new_start + edit.new_len};
    size_t nearest = same == NONE ? align_nearest(alignment, line) : same;
    return (Span){nearest, nearest + 1};
}

Span align_replacement(const Alignment *alignment, Span old) {
    size_t start = replacement_of(alignment, old.start).start;
    return (Span){start, max_size(start, replacement_of(alignment, old.end - 1).end)};
}

bool align_words(const Alignment *alignment, size_t *line, Span *span) {
    size_t same = align_line(alignment, *line);
    Edit block = {*line, 1, same, 1};
    if (same == NONE) {
        bool changed = counterpart(&alignment->loose, *line, false) == NONE;
        block = edit_before(changed ? &alignment->loose : &alignment->exact, *line, false);
    }
    *line -= block.old_start;
    bool ok =
        reword_span((PageLines){alignment->old.at + block.old_start, block.old_len},
                    (PageLines){alignment->new.at + block.new_start, block.new_len}, line, span);
    if (*line != NONE)
        *line += block.new_start;
    return ok;
}
