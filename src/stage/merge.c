#include "stage/merge.h"

#include "diff/script.h"
#include "stage/compose.h"

typedef struct {
    Script script;
    size_t next;
} Branch;

static const Edit *next_edit(const Branch *branch) {
    return branch->next < branch->script.edits.len ? &branch->script.edits.at[branch->next] : NULL;
}

static Slice inserted(const Branch *branch) {
    const Edit *edit = next_edit(branch);
    const Lines *lines = &branch->script.new_lines;
    return slice_range(lines->text, lines->starts[edit->new_start],
                       lines->starts[edit->new_start + edit->new_len]);
}

/* Two insertions at one place have no order. */
static bool precedes(const Edit *a, const Edit *b) {
    return a && (!b || (a->old_start + a->old_len <= b->old_start &&
                        (a->old_len > 0 || b->old_len > 0 || a->old_start < b->old_start)));
}

static void add_lines(Buffer *out, const Lines *lines, size_t start, size_t end) {
    for (size_t line = start; line < end; line++)
        compose_add_line(out, lines_at(lines, line), false);
}

static bool weave(Branch *ours, Branch *theirs, Buffer *out) {
    const Lines *base = &ours->script.old_lines;
    size_t copied = 0;
    while (next_edit(ours) || next_edit(theirs)) {
        const Edit *a = next_edit(ours);
        const Edit *b = next_edit(theirs);
        if (a && b && a->old_start == b->old_start && a->old_len == b->old_len &&
            slice_equal(inserted(ours), inserted(theirs))) {
            theirs->next++;
            continue;
        }
        Branch *first = precedes(a, b) ? ours : precedes(b, a) ? theirs : NULL;
        if (!first)
            return false;
        const Edit *edit = &first->script.edits.at[first->next++];
        add_lines(out, base, copied, edit->old_start);
        add_lines(out, &first->script.new_lines, edit->new_start, edit->new_start + edit->new_len);
        copied = edit->old_start + edit->old_len;
    }
    add_lines(out, base, copied, base->count);
    return true;
}

bool merge_texts(Slice base, Slice ours, Slice theirs, Buffer *out) {
    if (slice_equal(base, ours) || slice_equal(base, theirs) || slice_equal(ours, theirs)) {
        buffer_add(out, slice_equal(base, ours) ? theirs : ours);
        return !out->failed;
    }
    if (slice_find_byte(base, '\0') != NONE || slice_find_byte(ours, '\0') != NONE ||
        slice_find_byte(theirs, '\0') != NONE)
        return false;
    Branch a = {0};
    Branch b = {0};
    out->failed |= script_find(base, ours, SPACE_EXACT, SIZE_MAX, &a.script) != TW_OK ||
                   script_find(base, theirs, SPACE_EXACT, SIZE_MAX, &b.script) != TW_OK;
    bool ok = !out->failed && weave(&a, &b, out) && !out->failed;
    script_free(&a.script);
    script_free(&b.script);
    return ok;
}
