#include "review/placement.h"

#include "review/follow.h"

static int by_kept_version(const void *a, const void *b) {
    int64_t left = ((const PlacedNote *)a)->note->kept;
    int64_t right = ((const PlacedNote *)b)->note->kept;
    return (left > right) - (left < right);
}

static int by_range(const void *a, const void *b) {
    const PlacedNote *left = a;
    const PlacedNote *right = b;
    if (left->range.line != right->range.line)
        return left->range.line < right->range.line ? -1 : 1;
    if (left->range.start != right->range.start)
        return left->range.start < right->range.start ? -1 : 1;
    return (left->note->id > right->note->id) - (left->note->id < right->note->id);
}

/* Follows `count` notes that keep the same version. */
static bool follow_group(const Review *review, Page *page, PlacedNote *group, size_t count,
                         Error *error) {
    enum { WORTH_AN_INDEX = 16 };
    KeptVersion kept = {0};
    Follower follower = {0};
    bool ok = kept_version_read(review, group->note->kept, &kept, error) &&
              (follower_init(&follower, kept.version, page) || fail_memory(error));
    kept_version_free(&kept);
    if (ok && !follower.aligned && count >= WORTH_AN_INDEX)
        ok = (page_index(page) && page_index(&follower.old)) || fail_memory(error);
    for (size_t i = 0; ok && i < count; i++)
        ok = follow_note(&follower, &group[i]) || fail_memory(error);
    follower_free(&follower);
    return ok;
}

void placed_notes_sort(PlacedNotes *all) {
    if (all->len > 0)
        qsort(all->at, all->len, sizeof *all->at, by_range);
}

bool notes_place_on(const Review *review, Page *page, PlacedNotes *all, Error *error) {
    bool ok = true;
    qsort(all->at, all->len, sizeof *all->at, by_kept_version);
    for (size_t start = 0, end = 0; ok && start < all->len; start = end) {
        while (end < all->len && all->at[end].note->kept == all->at[start].note->kept)
            end++;
        ok = follow_group(review, page, all->at + start, end - start, error);
    }
    placed_notes_sort(all);
    return ok;
}

bool notes_place(const Review *review, Version version, PlacedNotes *all, Error *error) {
    Page page = {0};
    bool ok = (page_read(&page, version) || fail_memory(error)) &&
              notes_place_on(review, &page, all, error);
    page_free(&page);
    return ok;
}
