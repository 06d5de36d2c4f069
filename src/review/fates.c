#include "review/fates.h"

#include "review/follow.h"
#include "review/snapshot.h"
#include "review/versions.h"

/* Notes of one file and side, made at one head. Borrows them, in order of id. */
typedef struct {
    const Review *review;
    Note **notes;
    size_t count;
    Error *error;
} Group;

/* One version of the file, and where the group's notes fall in it, in their order. */
typedef struct {
    bool exists;
    Buffer text;
    Page page;
    PlacedNotes placed;
} Showing;

static void showing_free(Showing *showing) {
    buffer_free(&showing->text);
    page_free(&showing->page);
    vec_free(&showing->placed);
}

static bool place(const Group *group, Showing *showing) {
    PlacedNotes *placed = &showing->placed;
    showing->text.len = showing->exists ? showing->text.len : 0;
    if (showing->text.failed || !vec_reserve(placed, group->count) ||
        !page_read(&showing->page, (Version){.text = buffer_slice(&showing->text)}))
        return fail_memory(group->error);
    for (; placed->len < group->count; placed->len++)
        placed->at[placed->len] = (PlacedNote){.note = group->notes[placed->len]};
    bool ok = notes_place_on(group->review, &showing->page, placed, group->error);
    qsort(placed->at, placed->len, sizeof *placed->at, placed_order_by_id);
    return ok;
}

/* With no `commit`, a side of the whole change. */
static bool show(const Group *group, const char *commit, Side side, Showing *showing) {
    const Note *first = group->notes[0];
    const char *path = commit[0] ? first->path : note_path_now(first);
    showing->exists = version_read(group->review, commit, side, path, &showing->text, NULL);
    return place(group, showing);
}

/* The file as it was first marked after a note was made. Unlike its commit, that has the
 * uncommitted work, and outlasts `git gc`. */
typedef struct {
    bool is_marked;
    char id[GIT_ID_BYTES];
} FirstSeen;

static bool find_first_seen(const Group *group, const Note *note, FirstSeen *seen) {
    return seen_find_first(group->review, group->review->snapshot->name.ptr, note->path,
                           note->created, &seen->is_marked, seen->id, group->error);
}

static bool show_as_seen(const Group *group, const FirstSeen *seen, Showing *showing) {
    const Review *review = group->review;
    showing->exists = seen->is_marked;
    return (!seen->id[0] || annex_read(&review->snapshot->annex, review->git, seen->id, NULL,
                                       &showing->text, &showing->exists, group->error)) &&
           place(group, showing);
}

/* Whether what stood in the place of a note's code, or the lines around it, have changed. */
static bool has_moved_on(const Follower *then_to_now, const PlacedNote *then, bool *has) {
    Span lines = then->now.end > then->now.start ? then->now
                                                 : (Span){then->range.line, then->range.line + 1};
    Note stand_in = {.whole = true, .range = range_of_lines(lines.start, lines.end - 1)};
    PlacedNote placed = {.note = &stand_in, .fate = FATE_UNTOUCHED};
    Slice quote = {0};
    bool has_lines = page_quote(&then_to_now->old, &stand_in.range, &quote);
    buffer_add(&stand_in.quote, quote);
    bool ok = !stand_in.quote.failed && (!has_lines || follow_note(then_to_now, &placed));
    *has = placed.fate != FATE_UNTOUCHED;
    buffer_free(&stand_in.quote);
    return ok;
}

enum { AT_HEAD, AS_SEEN, PASTS };

/* The base says nothing of the author's work, so the new side then is compared with it now. */
static bool judge_by_new_side(const Group *group, const FirstSeen *seen) {
    Showing now = {0};
    Showing past[PASTS] = {{0}};
    Follower followers[PASTS] = {0};
    const char *head = group->notes[0]->head;
    bool ok = show(group, "", SIDE_NEW, &now) &&
              (!git_is_id(slice_of(head)) || show(group, head, SIDE_NEW, &past[AT_HEAD])) &&
              show_as_seen(group, seen, &past[AS_SEEN]);
    for (size_t i = 0; ok && i < PASTS; i++)
        ok = follower_init(&followers[i], (Version){.text = buffer_slice(&past[i].text)},
                           &now.page) ||
             fail_memory(group->error);
    for (size_t i = 0; ok && i < group->count; i++) {
        Note *note = group->notes[i];
        /* A commit that still has the code may only lack the uncommitted work. */
        size_t then = past[AT_HEAD].exists && past[AT_HEAD].placed.at[i].state != NOTE_ACTIVE
                          ? AT_HEAD
                          : AS_SEEN;
        if (!past[then].exists || note->subject != ON_CODE || note->fate == FATE_UNKNOWN ||
            note->fate == FATE_CHANGED)
            continue;
        bool is_there = now.placed.at[i].state == NOTE_ACTIVE;
        bool has_changed = is_there != (past[then].placed.at[i].state == NOTE_ACTIVE);
        bool is_near = false;
        ok = has_moved_on(&followers[then], &past[then].placed.at[i], &is_near) ||
             fail_memory(group->error);
        note->is_restored = has_changed && is_there;
        note->fate = has_changed ? FATE_CHANGED : is_near ? FATE_NEARBY : note->fate;
    }
    for (size_t i = 0; i < PASTS; i++) {
        follower_free(&followers[i]);
        showing_free(&past[i]);
    }
    showing_free(&now);
    return ok;
}

/* Uncommitted work can go through several rounds at one head. */
static bool judge_each_round(const Group *group) {
    FirstSeen seen = {0};
    Group round = *group;
    round.count = 0;
    for (size_t i = 0; i < group->count; i++, round.count++) {
        FirstSeen next;
        if (!find_first_seen(group, group->notes[i], &next))
            return false;
        if (i > 0 && (next.is_marked != seen.is_marked || strcmp(next.id, seen.id) != 0)) {
            if (!judge_by_new_side(&round, &seen))
                return false;
            round.notes += round.count;
            round.count = 0;
        }
        seen = next;
    }
    return judge_by_new_side(&round, &seen);
}

static bool judge(const Group *group) {
    Side side = group->notes[0]->side;
    Showing own = {0};
    bool ok = show(group, "", side, &own);
    for (size_t i = 0; ok && i < group->count; i++) {
        Note *note = group->notes[i];
        const PlacedNote *placed = &own.placed.at[i];
        if (note->is_apart && placed->state != NOTE_ACTIVE)
            continue;
        note->fate = own.exists ? placed->fate : FATE_CHANGED;
        note->line_now = own.exists ? placed->range.line : 0;
    }
    showing_free(&own);
    return ok && (side == SIDE_NEW || judge_each_round(group));
}

static int by_group(const Note *left, const Note *right) {
    int order = strcmp(note_path_now(left), note_path_now(right));
    order = order ? order : (int)left->side - (int)right->side;
    return order || left->side == SIDE_NEW ? order : strcmp(left->head, right->head);
}

static int by_group_and_id(const void *a, const void *b) {
    const Note *left = *(Note *const *)a;
    const Note *right = *(Note *const *)b;
    int order = by_group(left, right);
    return order ? order : note_order_by_id(&left->id, right);
}

bool notes_judge(const Review *review, Notes *notes, bool only_old_side, Error *error) {
    VEC(Note *) queue = {0};
    bool ok = true;
    for (size_t i = 0; ok && review_branch(review) && i < notes->len; i++) {
        Note *note = &notes->at[i];
        if (note_has_file(note) && note->fate == FATE_UNKNOWN && !note->is_trimmed &&
            (note->side == SIDE_OLD || !only_old_side))
            ok = vec_push(&queue, note) || fail_memory(error);
    }
    if (queue.len > 0)
        qsort((void *)queue.at, queue.len, sizeof *queue.at, by_group_and_id);
    for (size_t start = 0, end = 0; ok && start < queue.len && !stop_is_due(review->git.stop);
         start = end) {
        while (end < queue.len && by_group(queue.at[start], queue.at[end]) == 0)
            end++;
        ok = judge(&(Group){review, queue.at + start, end - start, error});
    }
    vec_free(&queue);
    return ok;
}
