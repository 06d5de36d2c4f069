#include "review/note_set.h"

/* What was found against another snapshot, or against none, no longer holds. */
static bool take_findings(NoteSet *set, const NoteSet *earlier, Error *error) {
    for (size_t i = 0; earlier && earlier->snapshot == set->snapshot && i < set->notes.len; i++) {
        Note *note = &set->notes.at[i];
        const Note *known = note_set_find(earlier, note->id);
        if (known && !note_copy_move(note, known))
            return fail_memory(error);
        if (note->is_restored && set->snapshot->lens != LENS_COMMITS)
            note->side = SIDE_NEW;
    }
    return true;
}

static bool list_loose(NoteSet *set, Error *error) {
    for (size_t i = 0; i < set->notes.len; i++)
        if (!note_has_file(&set->notes.at[i]) && !vec_push(&set->loose, &set->notes.at[i]))
            return fail_memory(error);
    return true;
}

static void destroy(NoteSet *set) {
    notes_free(&set->notes);
    vec_free(&set->loose);
    vec_free(&set->marks);
    progress_free(&set->progress);
    snapshot_release(set->snapshot);
    free(set);
}

NoteSet *note_set_read(const Review *review, const NoteSet *earlier, Error *error) {
    NoteSet *set = calloc(1, sizeof *set);
    if (!set) {
        error_set(error, "out of memory");
        return NULL;
    }
    set->holders = 1;
    set->snapshot = snapshot_hold((Snapshot *)review->snapshot);
    set->paths = git_locate(review->git, error);
    set->stamp = set->paths ? review_stamp(review) : 0;
    if (set->paths && notes_list(review, &set->notes, error) &&
        viewed_list(review, &set->marks, error) && take_findings(set, earlier, error) &&
        list_loose(set, error) &&
        (!review_branch(review) || progress_read(review, &set->progress, error)))
        return set;
    destroy(set);
    return NULL;
}

NoteSet *note_set_hold(NoteSet *set) {
    if (set)
        set->holders++;
    return set;
}

void note_set_release(NoteSet *set) {
    if (set && --set->holders == 0)
        destroy(set);
}

const Note *note_set_find(const NoteSet *set, int64_t id) {
    if (!set || set->notes.len == 0)
        return NULL;
    const Note *found = bsearch(&id, set->notes.at, set->notes.len, sizeof(Note), note_order_by_id);
    for (size_t i = 0; !found && i < set->notes.len && set->notes.at[i].id < id; i++) {
        const Notes *replies = &set->notes.at[i].replies;
        if (replies->len > 0)
            found = bsearch(&id, replies->at, replies->len, sizeof(Note), note_order_by_id);
    }
    return found;
}
