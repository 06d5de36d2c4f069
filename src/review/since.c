#include "review/since.h"

#include "review/merging.h"

typedef struct {
    Snapshot *snapshot;
    Git git;
    Error *error;
    Strings missing;                             /* ids of contents that have expired */
    TreeChanges upstream;                        /* from `compared` to the present base */
    TreeChanges upstream_by_old, present_by_old; /* that and the snapshot's, borrowed */
    const char *compared;                        /* a base that was seen; or NULL */
    Merges merges;
    Buffer edits;
} Carrying;

static bool is_blank_entry(const GitEntry *entry) {
    return entry->mode == 0;
}

static bool was_changed(const TreeChange *change) {
    return !is_blank_entry(&change->entries[SIDE_OLD]) ||
           !is_blank_entry(&change->entries[SIDE_NEW]);
}

static bool has_expired(const Carrying *carrying, const TreeChange *change) {
    return strings_have(&carrying->missing, slice_of(change->entries[SIDE_OLD].id)) ||
           strings_have(&carrying->missing, slice_of(change->entries[SIDE_NEW].id));
}

static bool list_missing(Carrying *carrying, const SeenFiles *seen) {
    Strings ids = {0};
    for (size_t i = 0; i < seen->len; i++) {
        strings_add(&ids, slice_of(seen->at[i].base));
        tree_change_add_blobs(&seen->at[i].change, &ids);
    }
    strings_sort(&ids);
    bool ok = annex_list_missing(&carrying->snapshot->annex, carrying->git, &ids,
                                 &carrying->missing, carrying->error);
    strings_free(&ids);
    return ok;
}

/* Replaces `copy` with a list that borrows the paths. */
static bool sort_by_old(const TreeChanges *changes, TreeChanges *copy, Error *error) {
    copy->len = 0;
    if (!vec_reserve(copy, changes->len))
        return fail_memory(error);
    for (; copy->len < changes->len; copy->len++)
        copy->at[copy->len] = changes->at[copy->len];
    tree_changes_sort(copy, SIDE_OLD);
    return true;
}

/* A base that was rewritten may be gone. The files that were seen of it then stand for it. */
static bool compare_bases(Carrying *carrying, const SeenFiles *seen, const char *base) {
    Snapshot *snapshot = carrying->snapshot;
    if (carrying->compared && strcmp(carrying->compared, base) == 0)
        return true;
    tree_changes_free(&carrying->upstream);
    carrying->upstream_by_old.len = 0;
    carrying->compared = base;
    if (strcmp(base, snapshot->base) == 0)
        return true;
    bool is_gone = strings_have(&carrying->missing, slice_of(base));
    char remains[GIT_ID_BYTES];
    Buffer edits = {0};
    for (const Seen *file = seen->at; is_gone && file < seen->at + seen->len; file++)
        if (strcmp(file->base, base) == 0 && !has_expired(carrying, &file->change) &&
            !is_blank_entry(&file->change.entries[SIDE_OLD]))
            annex_add_edit(&edits, file->change.paths[SIDE_OLD], &file->change.entries[SIDE_OLD],
                           base);
    bool ok = (!edits.failed || fail_memory(carrying->error)) &&
              (!is_gone || annex_edit_tree(&snapshot->annex, carrying->git, NULL,
                                           buffer_slice(&edits), remains, carrying->error)) &&
              annex_compare(&snapshot->annex, carrying->git, is_gone ? remains : base,
                            snapshot->base, false, &carrying->upstream, carrying->error) &&
              sort_by_old(&carrying->upstream, &carrying->upstream_by_old, carrying->error);
    buffer_free(&edits);
    size_t count = 0;
    for (size_t i = 0; i < carrying->upstream.len; i++)
        count += !is_gone || !is_blank_entry(&carrying->upstream.at[i].entries[SIDE_OLD]);
    snapshot->since.upstream_files = max_size(snapshot->since.upstream_files, count);
    return ok;
}

/* What the tip has of a file: under the name that was seen, or else wherever the base's went. */
static GitEntry entry_now(const Carrying *carrying, const char *path, const char *base_path,
                          GitEntry in_base) {
    const TreeChange *change = tree_changes_find(&carrying->snapshot->changes, SIDE_NEW, path);
    change = change ? change : tree_changes_find(&carrying->present_by_old, SIDE_OLD, base_path);
    return change ? change->entries[SIDE_NEW] : in_base;
}

static bool is_rename(const TreeChange *change) {
    return strcmp(change->paths[SIDE_OLD], change->paths[SIDE_NEW]) != 0;
}

static bool keeps_contents(const TreeChange *change) {
    return strcmp(change->entries[SIDE_OLD].id, change->entries[SIDE_NEW].id) == 0;
}

/* A conflict over a name changes no line. Where the contents conflict too, the merge says so. */
static bool tell_of_names(Carrying *carrying, const TreeChange *seen, const TreeChange *moved,
                          const char *path) {
    UpstreamConflicts *conflicts = &carrying->snapshot->since.conflicts;
    const char *theirs = moved->paths[SIDE_NEW];
    if (is_rename(seen) && is_rename(moved) && strcmp(path, theirs) != 0)
        return upstream_conflicts_tell(conflicts, path, "upstream renamed this file too, to ",
                                       theirs);
    if (is_rename(seen) && is_blank_entry(&moved->entries[SIDE_NEW]) && keeps_contents(seen))
        return upstream_conflicts_tell(
            conflicts, path, "upstream deleted this file, and the branch had renamed it", "");
    return !is_rename(moved) || !is_blank_entry(&seen->entries[SIDE_NEW]) ||
           !keeps_contents(moved) ||
           upstream_conflicts_tell(conflicts, path,
                                   "upstream renamed this file, and the branch had deleted it", "");
}

/* Whether the tip has a file under the name that the base has. */
static bool is_still_there(const Carrying *carrying, const char *path) {
    const TreeChange *change = tree_changes_find(&carrying->present_by_old, SIDE_OLD, path);
    return !change || (!is_rename(change) && !is_blank_entry(&change->entries[SIDE_NEW]));
}

/* Takes the file out of the base, and lists the merge whose result goes in. */
static bool carry(Carrying *carrying, const TreeChange *seen) {
    Snapshot *snapshot = carrying->snapshot;
    const char *old_path = seen->paths[SIDE_OLD];
    /* A file that the author added meets one that upstream added or renamed to there. */
    const TreeChange *moved =
        is_blank_entry(&seen->entries[SIDE_OLD])
            ? tree_changes_find(&carrying->upstream, SIDE_NEW, old_path)
            : tree_changes_find(&carrying->upstream_by_old, SIDE_OLD, old_path);
    const char *base_path = moved ? moved->paths[SIDE_NEW] : old_path;
    const char *path = is_rename(seen) ? seen->paths[SIDE_NEW] : base_path;
    if (!vec_reserve(&snapshot->since.carried, 1))
        return fail_memory(carrying->error);
    Carried *carried = &snapshot->since.carried.at[snapshot->since.carried.len++];
    *carried = (Carried){seen_digest(seen), strdup(seen->paths[SIDE_NEW]), strdup(path), false};
    GitEntry in_base = moved ? moved->entries[SIDE_NEW] : seen->entries[SIDE_OLD];
    Merge merge = {.path = carried->path,
                   .entries = {seen->entries[SIDE_OLD], seen->entries[SIDE_NEW], in_base,
                               entry_now(carrying, path, base_path, in_base)}};
    /* Where each gave it a name and both were kept, upstream's file is none of the author's. */
    bool has_both_names = moved && is_rename(moved) && is_rename(seen) &&
                          is_still_there(carrying, base_path) &&
                          tree_changes_find(&snapshot->changes, SIDE_NEW, path);
    if (!has_both_names)
        annex_add_edit(&carrying->edits, base_path, &(GitEntry){0}, snapshot->base);
    return (carried->seen_path && carried->path && vec_push(&carrying->merges, merge) &&
            (!moved || tell_of_names(carrying, seen, moved, path))) ||
           fail_memory(carrying->error);
}

static bool find_settled(Since *since, Error *error) {
    Strings touched = {0};
    for (size_t i = 0; i < since->changes.len; i++)
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
            strings_add(&touched, slice_of(since->changes.at[i].paths[side]));
    for (size_t i = 0; i < since->conflicts.len; i++)
        strings_add(&touched, slice_of(since->conflicts.at[i].path));
    strings_sort(&touched);
    for (size_t i = 0; i < since->carried.len; i++)
        since->carried.at[i].is_settled =
            !strings_have(&touched, slice_of(since->carried.at[i].path));
    bool ok = !touched.failed || fail_memory(error);
    strings_free(&touched);
    return ok;
}

/* A conflict is shown in the file that the diff ends with. */
static bool name_as_now(Since *since, Error *error) {
    TreeChanges by_old = {0};
    bool ok = since->conflicts.len == 0 || sort_by_old(&since->changes, &by_old, error);
    for (size_t i = 0; ok && i < since->conflicts.len; i++) {
        UpstreamConflict *conflict = &since->conflicts.at[i];
        const TreeChange *change = tree_changes_find(&by_old, SIDE_OLD, conflict->path);
        char *path = strdup(change ? change->paths[SIDE_NEW] : conflict->path);
        free(conflict->path);
        conflict->path = path;
        ok = path || fail_memory(error);
    }
    if (ok)
        upstream_conflicts_sort(&since->conflicts);
    vec_free(&by_old);
    return ok;
}

bool since_find(Snapshot *snapshot, Git git, const SeenFiles *seen, Error *error) {
    if (seen->len == 0)
        return true;
    Since *since = &snapshot->since;
    Carrying carrying = {.snapshot = snapshot, .git = git, .error = error};
    bool ok = list_missing(&carrying, seen) &&
              sort_by_old(&snapshot->changes, &carrying.present_by_old, error);
    for (const Seen *file = seen->at; ok && file < seen->at + seen->len; file++) {
        if (has_expired(&carrying, &file->change))
            since->expired++;
        else if (was_changed(&file->change))
            ok = compare_bases(&carrying, seen, file->base) && carry(&carrying, &file->change);
    }
    ok = ok && merges_settle(&carrying.merges, &snapshot->annex, git, &since->conflicts, error);
    /* Removals came first, since one file may have taken the name that another left. */
    Buffer *edits = &carrying.edits;
    for (size_t i = 0; ok && i < carrying.merges.len; i++) {
        const Merge *merge = &carrying.merges.at[i];
        if (!is_blank_entry(&merge->result))
            annex_add_edit(edits, merge->path, &merge->result, snapshot->base);
    }
    ok = ok && (!edits->failed || fail_memory(error)) &&
         annex_edit_tree(&snapshot->annex, git, snapshot->base, buffer_slice(edits), since->tree,
                         error) &&
         annex_compare(&snapshot->annex, git, since->tree, snapshot->tip, false, &since->changes,
                       error) &&
         find_settled(since, error) && name_as_now(since, error);
    strings_free(&carrying.missing);
    tree_changes_free(&carrying.upstream);
    vec_free(&carrying.upstream_by_old);
    vec_free(&carrying.present_by_old);
    vec_free(&carrying.merges);
    buffer_free(edits);
    return ok;
}
