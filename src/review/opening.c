#include "review/opening.h"

#include "git/revisions.h"
#include "review/since.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

/* The two ends as they were typed. Each is NUL-terminated, and empty if it was left out. */
typedef struct {
    Buffer base, head;
} Ends;

static void set_text(Buffer *buffer, Slice text) {
    buffer->len = 0;
    buffer_add(buffer, text);
    if (buffer_reserve(buffer, 0))
        buffer_text(buffer);
}

/* Two dots mean what three do: a review starts where the branch forked. */
static void split_range(const char *range, Ends *ends) {
    Slice head = slice_of(range ? range : "");
    size_t dots = slice_find(head, SLICE(".."));
    set_text(&ends->base, slice_head(head, dots == NONE ? 0 : dots));
    head = slice_from(head, dots == NONE ? 0 : dots);
    if (!slice_skip(&head, "..."))
        slice_skip(&head, "..");
    set_text(&ends->head, head);
}

static bool is_patch_file(Git git, const char *range) {
    struct stat status;
    Buffer id = {0};
    bool is_one = range && stat(range, &status) == 0 && S_ISREG(status.st_mode) &&
                  !git_resolve_commit(git, range, &id);
    buffer_free(&id);
    return is_one;
}

static bool name_patch(const char *range, Buffer *name, Error *error) {
    char real[PATH_MAX];
    if (!realpath(range, real))
        return fail_with(error, "%s: cannot find the file", range);
    set_text(name, slice_of(real));
    return !name->failed || fail_memory(error);
}

static void name_head(Git git, const char *head, Buffer *name) {
    if (!head[0])
        git_name_branch(git, name);
    else if (!git_name_ref(git, head, name) && !name->failed)
        set_text(name, slice_of(head));
}

bool review_find_name(const Review *review, ReviewChoice choice, Buffer *name, Error *error) {
    Ends ends = {0};
    if (!choice.name && is_patch_file(review->git, choice.range))
        return name_patch(choice.range, name, error);
    split_range(choice.range, &ends);
    if (choice.name)
        set_text(name, slice_of(choice.name));
    else
        name_head(review->git, buffer_text(&ends.head), name);
    bool ok = !(name->failed || ends.base.failed || ends.head.failed) || fail_memory(error);
    buffer_free(&ends.base);
    buffer_free(&ends.head);
    return ok;
}

/* A review is of a branch, so that comes before a tag of the same name. */
static bool resolve_branch(Git git, const char *name, Buffer *found) {
    Buffer ref = {0};
    buffer_printf(&ref, "refs/heads/%s", name);
    bool ok = !ref.failed && git_resolve_commit(git, ref.ptr, found);
    found->failed |= ref.failed;
    buffer_free(&ref);
    return ok;
}

static bool resolve(Git git, const char *name, bool is_head, char id[GIT_ID_BYTES], Error *error) {
    Buffer found = {0};
    bool ok = (is_head && resolve_branch(git, name, &found)) ||
              (!found.failed && git_resolve_commit(git, name, &found));
    if (found.failed)
        error_set(error, "out of memory");
    else if (!ok && strcmp(name, "HEAD") == 0)
        error_set(error, "there is no commit to review yet");
    else if (!ok)
        error_set(error, "%s is no branch, commit or patch file", name);
    snprintf(id, GIT_ID_BYTES, "%s", buffer_text(&found));
    buffer_free(&found);
    return ok;
}

/* A branch is not reviewed against itself if it has a remote's copy to be reviewed against. */
static bool list_bases(Snapshot *snapshot, Git git, const char *base, Strings *bases,
                       Error *error) {
    if (base[0])
        strings_add(bases, slice_of(base));
    else
        git_list_default_branches(git, bases);
    if (bases->len > 1 && slice_is(buffer_slice(&snapshot->head_name), *vec_last(bases)))
        free(bases->at[--bases->len]);
    if (bases->failed)
        return fail_memory(error);
    if (bases->len == 0)
        return fail_with(error,
                         "no default branch was found; give a range, as in: twain --review BASE..");
    set_text(&snapshot->against, slice_of(*vec_last(bases)));
    return !base[0] || resolve(git, base, false, snapshot->base, error);
}

static bool find_base(Snapshot *snapshot, Git git, const char *base, Error *error) {
    Strings bases = {0};
    Buffer fork = {0};
    bool ok = list_bases(snapshot, git, base, &bases, error);
    if (ok && !git_find_fork(git, snapshot->head, &bases, &fork))
        ok = fork.failed ? fail_memory(error)
                         : fail_with(error, "%s shares no history with %s",
                                     buffer_text(&snapshot->head_name), *vec_last(&bases));
    snprintf(snapshot->base, sizeof snapshot->base, "%s", buffer_text(&fork));
    strings_free(&bases);
    buffer_free(&fork);
    return ok;
}

/* A base such as HEAD~3 means another commit each day, so only a named review remembers it, by id.
 */
static void choose_remembered_base(Snapshot *snapshot, Git git, ReviewChoice choice,
                                   const char *typed, const char *stored) {
    Buffer *base = &snapshot->base_name;
    if (!typed[0] || (!git_name_ref(git, typed, base) && !base->failed))
        set_text(base, slice_of(typed[0] && choice.name ? snapshot->base : stored));
}

/* Sets `*is_checked_out` if no head was asked for, and the review is of what is checked out. */
static bool find_ends(Snapshot *snapshot, Git git, ReviewChoice choice, const ReviewRecord *record,
                      bool *is_checked_out, Error *error) {
    Ends ends = {0};
    split_range(choice.range, &ends);
    const char *typed = buffer_text(&ends.base);
    const char *stored = record ? record->base : "";
    const char *head = buffer_text(&ends.head);
    name_head(git, head, &snapshot->head_name);
    *is_checked_out = !head[0];
    if (!choice.range && choice.name && record) {
        head = record->head[0] ? record->head : record->name;
        *is_checked_out = slice_is(buffer_slice(&snapshot->head_name), head);
        set_text(&snapshot->head_name, slice_of(head));
    }
    bool ok =
        (!(ends.base.failed || ends.head.failed) || fail_memory(error)) &&
        resolve(git, *is_checked_out ? "HEAD" : head, !*is_checked_out, snapshot->head, error) &&
        find_base(snapshot, git, typed[0] ? typed : stored, error);
    if (ok)
        choose_remembered_base(snapshot, git, choice, typed, stored);
    buffer_free(&ends.base);
    buffer_free(&ends.head);
    return ok;
}

static bool find_since(Snapshot *snapshot, const Review *review, Error *error) {
    if (snapshot->round > snapshot->rounds)
        return fail_with(error, "there is no round %zu: %zu of %s %s finished", snapshot->round,
                         snapshot->rounds, snapshot->name.ptr,
                         snapshot->rounds == 1 ? "is" : "are");
    SeenFiles seen = {0};
    bool ok = seen_list(review, snapshot->name.ptr, snapshot->round, &seen, error) &&
              since_find(snapshot, review->git, &seen, error);
    seen_free(&seen);
    return ok;
}

static bool open_branch(Snapshot *snapshot, const Review *review, ReviewChoice choice,
                        const ReviewRecord *record, Error *error) {
    Git git = review->git;
    const RepoPaths *paths = git_locate(git, error);
    if (!paths || !paths->git_dir)
        return paths && fail_with(error, "a review needs a git repository, or a patch file");
    Buffer kept = {0};
    bool is_checked_out = false;
    register_add_folder(paths, snapshot->name.ptr, &kept);
    bool ok = (!kept.failed || fail_memory(error)) &&
              find_ends(snapshot, git, choice, record, &is_checked_out, error) &&
              annex_open(&snapshot->annex, git, kept.ptr, error);
    buffer_free(&kept);
    memcpy(snapshot->tip, snapshot->head, sizeof snapshot->tip);
    return ok &&
           (!is_checked_out || !paths->work_tree ||
            annex_commit_work_tree(&snapshot->annex, git, snapshot->head, snapshot->tip, error)) &&
           annex_compare(&snapshot->annex, git, snapshot->base, snapshot->tip, false,
                         &snapshot->changes, error) &&
           (choice.skips_since || find_since(snapshot, review, error));
}

static bool fill(Snapshot *snapshot, const Review *review, ReviewChoice choice,
                 const ReviewRecord *record, Error *error) {
    bool was_by_commit = record && record->by_commit;
    snapshot->lens = choice.lens != LENS_AS_LEFT ? choice.lens
                     : was_by_commit             ? LENS_COMMITS
                                                 : LENS_WHOLE;
    snapshot->by_commit =
        snapshot->lens == LENS_SINCE ? was_by_commit : snapshot->lens == LENS_COMMITS;
    snapshot->round = snapshot->lens == LENS_SINCE ? choice.round : LATEST_SEEN;
    snapshot->rounds = record ? record->rounds : 0;
    const char *head = choice.range || !record ? choice.range
                       : record->head[0]       ? record->head
                                               : record->name;
    snapshot->is_patch = is_patch_file(review->git, head);
    if (snapshot->is_patch && snapshot->lens == LENS_SINCE)
        return fail_with(error, "a patch file has no rounds");
    if (snapshot->is_patch ? !name_patch(head, &snapshot->head_name, error)
                           : !open_branch(snapshot, review, choice, record, error))
        return false;
    if (snapshot->base_name.failed || snapshot->head_name.failed || snapshot->against.failed)
        return fail_memory(error);
    snapshot->is_recorded = record && !record->is_closed && was_by_commit == snapshot->by_commit &&
                            slice_is(buffer_slice(&snapshot->base_name), record->base) &&
                            slice_is(buffer_slice(&snapshot->head_name), record->head);
    return true;
}

Snapshot *review_open(const Review *review, ReviewChoice choice, Error *error) {
    Snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot) {
        error_set(error, "out of memory");
        return NULL;
    }
    snapshot->holders = 1;
    ReviewRecords records = {0};
    bool ok =
        git_locate(review->git, error) &&
        review_find_name(review, choice, &snapshot->name, error) &&
        register_list(review, &records, error) &&
        fill(snapshot, review, choice, review_records_find(&records, snapshot->name.ptr), error);
    review_records_free(&records);
    if (ok)
        return snapshot;
    snapshot_release(snapshot);
    return NULL;
}

bool review_record(const Review *review, Error *error) {
    char nothing[] = "";
    const Snapshot *snapshot = review->snapshot;
    ReviewRecord record = {.name = snapshot->name.ptr,
                           .base = snapshot->base_name.len ? snapshot->base_name.ptr : nothing,
                           .head = snapshot->head_name.ptr,
                           .by_commit = snapshot->by_commit};
    return snapshot->is_recorded || register_open(review, &record, error);
}
