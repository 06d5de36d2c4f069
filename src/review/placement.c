#include "review/placement.h"

#include "base/limits.h"
#include "review/follow.h"
#include "review/sql.h"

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

enum { WORTH_AN_INDEX = 16 };

/* Follows `count` notes that keep the same version, which it releases. */
static bool follow_group(KeptVersion *kept, Page *page, PlacedNote *group, size_t count,
                         bool has_many) {
    Follower follower = {0};
    bool ok = follower_init(&follower, kept->version, page);
    kept_version_free(kept);
    if (ok && !follower.aligned && has_many)
        ok = page_index(page) && (count < WORTH_AN_INDEX || page_index(&follower.old));
    for (size_t i = 0; ok && i < count; i++)
        ok = follow_note(&follower, &group[i]);
    follower_free(&follower);
    return ok;
}

static size_t end_of_group(const PlacedNotes *all, size_t start) {
    size_t end = start;
    while (end < all->len && all->at[end].note->kept == all->at[start].note->kept)
        end++;
    return end;
}

static NoteRange lines_of_group(const PlacedNotes *all, size_t start) {
    NoteRange lines = all->at[start].note->range;
    for (size_t i = start, end = end_of_group(all, start); i < end; i++) {
        lines.line = min_size(lines.line, all->at[i].note->range.line);
        lines.end_line = max_size(lines.end_line, all->at[i].note->range.end_line);
    }
    return lines;
}

/* Follows the groups from `*next` on whose versions one transaction reads. Imported notes may each
 * keep their own, and opening the database costs more than following one. */
static bool follow_batch(const Review *review, Page *page, PlacedNotes *all, size_t *next,
                         Error *error) {
    enum { MOST_AT_ONCE = 128 };
    KeptVersion kept[MOST_AT_ONCE] = {0};
    size_t count = 0;
    Sql sql = sql_begin(review, SQL_READ, error);
    for (size_t at = *next, bytes = 0; at < all->len && count < MOST_AT_ONCE && bytes < MIB;
         at = end_of_group(all, at)) {
        NoteRange lines = lines_of_group(all, at);
        kept_version_load(&sql, all->at[at].note->kept, &lines, &kept[count]);
        bytes += kept[count++].text.len;
    }
    bool ok = sql_end(&sql);
    for (size_t i = 0; i < count; i++) {
        size_t start = *next;
        *next = end_of_group(all, start);
        ok = ok && (follow_group(&kept[i], page, all->at + start, *next - start,
                                 all->len >= WORTH_AN_INDEX) ||
                    fail_memory(error));
        kept_version_free(&kept[i]);
    }
    return ok;
}

void placed_notes_sort(PlacedNotes *all) {
    if (all->len > 0)
        qsort(all->at, all->len, sizeof *all->at, by_range);
}

bool notes_place_on(const Review *review, Page *page, PlacedNotes *all, Error *error) {
    bool ok = true;
    qsort(all->at, all->len, sizeof *all->at, by_kept_version);
    for (size_t next = 0; ok && next < all->len;)
        ok = follow_batch(review, page, all, &next, error);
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
