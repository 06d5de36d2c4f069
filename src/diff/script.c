#include "diff/script.h"

#include "base/limits.h"
#include "diff/myers.h"
#include "diff/prune.h"
#include "diff/slide.h"

_Static_assert(LIMIT_COMPARED_BYTES <= MYERS_MOST_ITEMS, "every byte may be a line");

#define TAIL_BLOCK_BYTES KIB

static Sequence sequence_create(const uint32_t *ids, size_t count) {
    return (Sequence){ids, calloc(count + 1, sizeof(bool)), count};
}

static bool collect_edits(Sequence old_side, Sequence new_side, Edits *edits) {
    size_t old_at = 0;
    size_t new_at = 0;
    size_t old_next = sequence_next_change(old_side, 0);
    size_t new_next = sequence_next_change(new_side, 0);
    while (old_next < old_side.count || new_next < new_side.count) {
        size_t same = min_size(old_next - old_at, new_next - new_at);
        Edit edit = {.old_start = old_at + same, .new_start = new_at + same};
        old_at = sequence_change_end(old_side, edit.old_start);
        new_at = sequence_change_end(new_side, edit.new_start);
        edit.old_len = old_at - edit.old_start;
        edit.new_len = new_at - edit.new_start;
        if (!vec_push(edits, edit)) {
            vec_free(edits);
            return false;
        }
        old_next = sequence_next_change(old_side, max_size(old_at, old_next));
        new_next = sequence_next_change(new_side, max_size(new_at, new_next));
    }
    return true;
}

/* Narrows both ranges to what lies between the common leading and trailing lines. */
static void trim_ends(Sequence old_side, Sequence new_side, Span *old_range, Span *new_range) {
    size_t most = min_size(old_side.count, new_side.count);
    size_t head = 0;
    while (head < most && old_side.ids[head] == new_side.ids[head])
        head++;
    size_t tail = 0;
    while (head + tail < most &&
           old_side.ids[old_side.count - tail - 1] == new_side.ids[new_side.count - tail - 1])
        tail++;
    *old_range = (Span){head, old_side.count - tail};
    *new_range = (Span){head, new_side.count - tail};
}

static bool search_survivors(Sequence old_side, Sequence new_side, Interned *old_ids,
                             Interned *new_ids) {
    Span old_range;
    Span new_range;
    trim_ends(old_side, new_side, &old_range, &new_range);
    Sequence old_left =
        sequence_create(old_ids->ids, prune_lines(old_side, old_range, old_ids, new_ids));
    Sequence new_left =
        sequence_create(new_ids->ids, prune_lines(new_side, new_range, new_ids, old_ids));
    bool ok =
        old_left.changed && new_left.changed && myers_mark(old_left, new_left, MYERS_PATIENCE);
    if (ok) {
        prune_restore(old_side, old_range, old_left);
        prune_restore(new_side, new_range, new_left);
    }
    free(old_left.changed);
    free(new_left.changed);
    return ok;
}

static bool compare_keys(const Lines *old_keys, const Lines *new_keys, Script *script) {
    Interned old_ids;
    Interned new_ids;
    bool ok = intern_lines(old_keys, new_keys, &old_ids, &new_ids);
    Sequence old_side = sequence_create(old_ids.ids, old_keys->count);
    Sequence new_side = sequence_create(new_ids.ids, new_keys->count);
    ok = ok && old_side.changed && new_side.changed &&
         search_survivors(old_side, new_side, &old_ids, &new_ids);
    if (ok) {
        slide_blocks(old_side, new_side, old_keys, &script->old_lines);
        slide_blocks(new_side, old_side, new_keys, &script->new_lines);
        ok = collect_edits(old_side, new_side, &script->edits);
    }
    intern_free(&old_ids);
    intern_free(&new_ids);
    free(old_side.changed);
    free(new_side.changed);
    return ok;
}

static bool compare_squeezed(SpaceMode space, Script *script) {
    Buffer old_storage = {0};
    Buffer new_storage = {0};
    Lines old_keys = {0};
    Lines new_keys = {0};
    bool ok = lines_squeeze(&script->old_lines, space, &old_storage, &old_keys) &&
              lines_squeeze(&script->new_lines, space, &new_storage, &new_keys) &&
              compare_keys(&old_keys, &new_keys, script);
    lines_free(&old_keys);
    lines_free(&new_keys);
    buffer_free(&old_storage);
    buffer_free(&new_storage);
    return ok;
}

/* The whole lines within the equal blocks that end both texts, in bytes. */
static size_t common_tail(Slice a, Slice b) {
    size_t tail = 0;
    for (size_t next = TAIL_BLOCK_BYTES; next <= min_size(a.len, b.len); next += TAIL_BLOCK_BYTES) {
        if (memcmp(a.ptr + a.len - next, b.ptr + b.len - next, TAIL_BLOCK_BYTES) != 0)
            break;
        tail = next;
    }
    Slice dropped = slice_from(a, a.len - tail);
    slice_cut(&dropped, '\n');
    return dropped.len;
}

TwStatus script_find(Slice old_text, Slice new_text, SpaceMode space, size_t context,
                     Script *script) {
    *script = (Script){0};
    if (max_size(old_text.len, new_text.len) > LIMIT_COMPARED_BYTES)
        return TW_TOO_LARGE;
    if (slice_equal(old_text, new_text))
        return TW_OK;
    size_t tail = context == 0 ? common_tail(old_text, new_text) : 0;
    bool ok = lines_split(slice_head(old_text, old_text.len - tail), &script->old_lines) &&
              lines_split(slice_head(new_text, new_text.len - tail), &script->new_lines) &&
              (space == SPACE_EXACT ? compare_keys(&script->old_lines, &script->new_lines, script)
                                    : compare_squeezed(space, script));
    return ok ? TW_OK : TW_NO_MEMORY;
}

void script_free(Script *script) {
    lines_free(&script->old_lines);
    lines_free(&script->new_lines);
    vec_free(&script->edits);
}

TwStatus diff_lines(Slice old_text, Slice new_text, SpaceMode space, Edits *out) {
    Script script;
    TwStatus status = script_find(old_text, new_text, space, SIZE_MAX, &script);
    *out = script.edits;
    script.edits = (Edits){0};
    script_free(&script);
    return status;
}

TwStatus diff_ids(const uint32_t *old_ids, size_t old_count, const uint32_t *new_ids,
                  size_t new_count, Edits *out) {
    *out = (Edits){0};
    if (max_size(old_count, new_count) > MYERS_MOST_ITEMS)
        return TW_TOO_LARGE;
    Sequence old_side = sequence_create(old_ids, old_count);
    Sequence new_side = sequence_create(new_ids, new_count);
    bool ok = old_side.changed && new_side.changed &&
              myers_mark(old_side, new_side, MYERS_PATIENCE) &&
              collect_edits(old_side, new_side, out);
    free(old_side.changed);
    free(new_side.changed);
    return ok ? TW_OK : TW_NO_MEMORY;
}
