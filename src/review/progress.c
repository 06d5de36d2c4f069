#include "review/progress.h"

#include "review/opening.h"
#include "review/order.h"

void progress_free(Progress *progress) {
    strings_free(&progress->viewed);
    buffer_free(&progress->last);
}

/* A path with no change in it. Borrows the path. */
static TreeChange unchanged(const char *path) {
    return (TreeChange){.paths = {(char *)path, (char *)path}};
}

static TreeChange change_at(const Snapshot *snapshot, const char *path) {
    const TreeChange *change = tree_changes_find(&snapshot->changes, SIDE_NEW, path);
    return change ? *change : unchanged(path);
}

/* Marks may have been made since the snapshot was, so what it carried counts only if it is still
 * what was seen. */
bool progress_read(const Review *review, Progress *out, Error *error) {
    const Snapshot *snapshot = review->snapshot;
    SeenFiles seen = {0};
    VEC(uint64_t) digests = {0};
    bool ok = seen_list(review, snapshot->name.ptr, LATEST_SEEN, &seen, error) &&
              (vec_reserve(&digests, seen.len) || fail_memory(error));
    for (; ok && digests.len < seen.len; digests.len++) {
        const Seen *file = &seen.at[digests.len];
        const char *path = file->change.paths[SIDE_NEW];
        TreeChange now = change_at(snapshot, path);
        digests.at[digests.len] = seen_digest(&file->change);
        if (digests.at[digests.len] != seen_digest(&now))
            continue;
        strings_add(&out->viewed, slice_of(path));
        out->last.len = 0;
        buffer_add_text(&out->last, file->is_mark ? path : "");
    }
    if (digests.len > 0)
        qsort(digests.at, digests.len, sizeof *digests.at, order_by_hash);
    for (size_t i = 0; digests.len > 0 && i < snapshot->since.carried.len; i++) {
        const Carried *carried = &snapshot->since.carried.at[i];
        if (carried->is_settled &&
            bsearch(&carried->digest, digests.at, digests.len, sizeof *digests.at, order_by_hash))
            strings_add(&out->viewed, slice_of(carried->path));
    }
    strings_sort(&out->viewed);
    vec_free(&digests);
    seen_free(&seen);
    return ok && (!(out->viewed.failed || out->last.failed) || fail_memory(error));
}

/* Copies the blobs that the review's folder lacks. Unless they are `sure` to exist, git is asked.
 */
static bool keep_contents(const Review *review, const Strings *ids, bool sure, Error *error) {
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    const Annex *annex = &review->snapshot->annex;
    Buffer folder = {0};
    Strings lacking = {.failed = ids->failed};
    Strings gone = {0};
    Strings wanted = {0};
    register_add_folder(paths, review->snapshot->name.ptr, &folder);
    for (size_t i = 0; i < ids->len; i++)
        if (!annex_has_kept(buffer_text(&folder), ids->at[i]))
            strings_add(&lacking, slice_of(ids->at[i]));
    bool ok = (!(folder.failed || lacking.failed) || fail_memory(error)) &&
              (sure || annex_list_missing(annex, review->git, &lacking, &gone, error));
    for (size_t i = 0; i < lacking.len; i++)
        if (!strings_have(&gone, slice_of(lacking.at[i])))
            strings_add(&wanted, slice_of(lacking.at[i]));
    ok = ok && annex_keep(annex, review->git, &wanted, folder.ptr, error);
    strings_free(&lacking);
    strings_free(&gone);
    strings_free(&wanted);
    buffer_free(&folder);
    return ok;
}

/* This comes after the rows are stored, since quitting may cut it short, and it can be made good.
 */
static bool keep_changes(const Review *review, const TreeChanges *changes, Error *error) {
    Strings ids = {0};
    for (size_t i = 0; i < changes->len; i++)
        tree_change_add_blobs(&changes->at[i], &ids);
    bool ok = keep_contents(review, &ids, true, error);
    strings_free(&ids);
    return ok;
}

bool progress_mend(const Review *review, Error *error) {
    SeenFiles seen = {0};
    Strings ids = {0};
    bool ok = seen_list(review, review->snapshot->name.ptr, LATEST_SEEN, &seen, error);
    for (size_t i = 0; i < seen.len; i++)
        tree_change_add_blobs(&seen.at[i].change, &ids);
    ok = ok && keep_contents(review, &ids, false, error);
    strings_free(&ids);
    seen_free(&seen);
    return ok;
}

bool progress_mark(const Review *review, const char *path, bool is_viewed, Error *error) {
    const Snapshot *snapshot = review->snapshot;
    bool had_mark = false;
    if (!is_viewed && !seen_unmark(review, snapshot->name.ptr, path, &had_mark, error))
        return false;
    if (had_mark)
        return true;
    /* What was seen of the file under an earlier name is superseded too. The list borrows. */
    const TreeChange *renamed = tree_changes_find(&snapshot->since.changes, SIDE_NEW, path);
    const char *before = renamed ? renamed->paths[SIDE_OLD] : path;
    TreeChanges marks = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < snapshot->since.carried.len; i++) {
        const Carried *carried = &snapshot->since.carried.at[i];
        if (strcmp(carried->path, path) == 0 || strcmp(carried->path, before) == 0)
            ok = vec_push(&marks, unchanged(carried->seen_path));
    }
    ok = ((ok && vec_push(&marks, is_viewed ? change_at(snapshot, path) : unchanged(path))) ||
          fail_memory(error)) &&
         review_record(review, error) &&
         seen_mark(review, snapshot->name.ptr, snapshot->base, marks.at, marks.len, error) &&
         keep_changes(review, &marks, error);
    vec_free(&marks);
    return ok;
}

bool progress_finish_round(const Review *review, size_t *round, Error *error) {
    const Snapshot *snapshot = review->snapshot;
    return (!snapshot->is_patch || fail_with(error, "a patch file has no rounds")) &&
           review_record(review, error) &&
           seen_finish_round(review, snapshot->name.ptr, snapshot->base, snapshot->head,
                             &snapshot->changes, round, error) &&
           keep_changes(review, &snapshot->changes, error);
}
