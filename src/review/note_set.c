#include "review/note_set.h"

static bool take_renames(Notes *notes, const NoteSet *earlier, Error *error) {
    for (size_t i = 0; i < notes->len; i++) {
        Note *note = &notes->at[i];
        const Note *known = note_set_find(earlier, note->id);
        note->was_sought = known && known->was_sought;
        if (known && known->moved_to && !(note->moved_to = strdup(known->moved_to)))
            return fail_memory(error);
    }
    return true;
}

static void destroy(NoteSet *set) {
    notes_free(&set->notes);
    vec_free(&set->marks);
    free(set);
}

NoteSet *note_set_read(const Review *review, const NoteSet *earlier, Error *error) {
    NoteSet *set = calloc(1, sizeof *set);
    if (!set) {
        error_set(error, "out of memory");
        return NULL;
    }
    set->holders = 1;
    set->paths = git_locate(review->git, error);
    set->stamp = set->paths ? review_stamp(review) : 0;
    if (set->paths && notes_list(review, &set->notes, error) &&
        viewed_list(review, &set->marks, error) && take_renames(&set->notes, earlier, error))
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

static int order_by_id(const void *wanted, const void *note) {
    int64_t id = *(const int64_t *)wanted;
    return (id > ((const Note *)note)->id) - (id < ((const Note *)note)->id);
}

const Note *note_set_find(const NoteSet *set, int64_t id) {
    return set && set->notes.len > 0
               ? bsearch(&id, set->notes.at, set->notes.len, sizeof(Note), order_by_id)
               : NULL;
}
