#include "review/renames.h"

#include "base/limits.h"
#include "git/history.h"
#include "io/file.h"
#include "review/note_path.h"
#include "review/order.h"
#include "review/page.h"

enum {
    LEAST_LIKENESS = 50,    /* per cent, as git has it for a rename */
    MOST_CANDIDATES = 5000, /* new files read in search of one that is missing */
    MOST_SIZE_RATIO = 4,    /* a file so many times larger is not read */
};

static bool is_missing(const char *work_tree, const Note *note) {
    Slice path = slice_of(note->path);
    if (!work_tree || slice_starts(path, "/") || slice_starts(path, PATH_ELSEWHERE))
        return false;
    char real[PATH_MAX];
    return !path_resolve_inside(work_tree, path, real, NULL);
}

static Slice renamed_to(const PathChanges *changes, const char *path) {
    for (Slice rest = buffer_slice(&changes->renamed); rest.len;) {
        Slice from = slice_cut(&rest, '\0');
        Slice to = slice_cut(&rest, '\0');
        if (slice_is(from, path))
            return to;
    }
    return (Slice){0};
}

/* A page with its lines in order of key, for `likeness`. */
static bool read_sorted(Page *page, Version version) {
    if (!page_read(page, version))
        return false;
    if (page->lines.len)
        qsort(page->lines.at, page->lines.len, sizeof *page->lines.at, order_by_hash);
    return true;
}

static size_t page_weight(const Page *page) {
    size_t weight = 0;
    for (size_t i = 0; i < page->lines.len; i++)
        weight += page->lines.at[i].weight;
    return weight;
}

/* The share, per cent, of the larger page that is in both; of `kept` if it is only an excerpt. */
static size_t likeness(const Page *kept, const Page *file) {
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < kept->lines.len && j < file->lines.len;) {
        int order = order_by_hash(&kept->lines.at[i], &file->lines.at[j]);
        shared += order == 0 ? kept->lines.at[i].weight : 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 100 * shared /
           max_size(max_size(page_weight(kept), kept->partial ? 0 : page_weight(file)), 1);
}

/* The one new file most like `kept`, if it is like enough. A kept name breaks a tie. */
static Slice most_like(Git git, const char *work_tree, const PathChanges *changes, const char *path,
                       const Page *kept, bool *ran_out) {
    size_t limit = kept->partial ? LIMIT_SOURCE_BYTES : MOST_SIZE_RATIO * kept->text.len;
    Slice rest = buffer_slice(&changes->added);
    Slice best = {0};
    size_t best_score = 2 * LEAST_LIKENESS - 1;
    Buffer text = {0};
    for (size_t count = 0; rest.len && count < MOST_CANDIDATES && !stop_is_due(git.stop); count++) {
        Slice candidate = slice_cut(&rest, '\0');
        Page page = {0};
        buffer_clear(&text);
        bool is_read = file_read_inside(work_tree, candidate, limit, &text, NULL);
        *ran_out |=
            text.failed || (is_read && !read_sorted(&page, (Version){.text = buffer_slice(&text)}));
        if (is_read && !*ran_out) {
            size_t score = 2 * likeness(kept, &page) +
                           slice_equal(slice_basename(candidate), slice_basename(slice_of(path)));
            if (score >= best_score)
                best = score > best_score ? candidate : (Slice){0};
            best_score = max_size(best_score, score);
        }
        page_free(&page);
    }
    buffer_free(&text);
    return best;
}

static bool locate(const Review *review, const char *work_tree, const PathChanges *changes,
                   Note *note, Error *error) {
    if (changes->renamed.failed || changes->added.failed)
        return fail_memory(error);
    Slice found = renamed_to(changes, note->path);
    KeptVersion kept = {0};
    Page page = {0};
    bool ok = found.len || (note_read_kept(review, note, &kept, error) &&
                            (read_sorted(&page, kept.version) || fail_memory(error)));
    bool ran_out = false;
    if (ok && !found.len)
        found = most_like(review->git, work_tree, changes, note->path, &page, &ran_out);
    ok = ok && (!ran_out || fail_memory(error));
    page_free(&page);
    kept_version_free(&kept);
    note->moved_to = found.len ? slice_dup(found) : NULL;
    return ok && (!found.len || note->moved_to || fail_memory(error));
}

/* An earlier note for which the search was the same, or NULL. */
static const Note *find_twin(const Notes *notes, const Note *note) {
    for (const Note *other = notes->at; other < note; other++)
        if (other->kept == note->kept && strcmp(other->path, note->path) == 0 &&
            strcmp(other->head, note->head) == 0)
            return other;
    return NULL;
}

bool notes_follow_renames(const Review *review, Notes *notes, Error *error) {
    const RepoPaths *paths = git_locate(review->git, error);
    PathChanges changes = {0};
    const char *listed_for = NULL; /* notes in a row mostly share their head */
    bool ok = paths != NULL;
    for (size_t i = 0; ok && i < notes->len && !stop_is_due(review->git.stop); i++) {
        Note *note = &notes->at[i];
        bool is_lost = !note->was_sought && is_missing(paths->work_tree, note);
        note->was_sought = true;
        if (!is_lost)
            continue;
        const Note *twin = find_twin(notes, note);
        if (twin) {
            ok = !twin->moved_to || (note->moved_to = strdup(twin->moved_to)) || fail_memory(error);
            continue;
        }
        if (!listed_for || strcmp(listed_for, note->head) != 0) {
            path_changes_free(&changes);
            changes = git_changes_since(review->git, note->head);
            listed_for = note->head;
        }
        ok = locate(review, paths->work_tree, &changes, note, error);
        if (ok && !note->moved_to) {
            PathChanges older = git_changes_since_removal(review->git, note->path);
            ok = locate(review, paths->work_tree, &older, note, error);
            path_changes_free(&older);
        }
    }
    path_changes_free(&changes);
    return ok;
}
