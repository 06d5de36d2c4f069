#include "review/since.h"

typedef struct {
    Snapshot *snapshot;
    Git git;
    Error *error;
    Strings missing;      /* ids of contents that have expired */
    TreeChanges upstream; /* from `compared` to the present base */
    const char *compared; /* a base that was seen; or NULL */
    Buffer removals, additions;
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

/* A base that was rewritten may be gone. The files that were seen of it then stand for it. */
static bool compare_bases(Carrying *carrying, const SeenFiles *seen, const char *base) {
    Snapshot *snapshot = carrying->snapshot;
    if (carrying->compared && strcmp(carrying->compared, base) == 0)
        return true;
    tree_changes_free(&carrying->upstream);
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
                            snapshot->base, false, &carrying->upstream, carrying->error);
    buffer_free(&edits);
    size_t count = 0;
    for (size_t i = 0; i < carrying->upstream.len; i++)
        count += !is_gone || !is_blank_entry(&carrying->upstream.at[i].entries[SIDE_OLD]);
    snapshot->since.upstream_files = max_size(snapshot->since.upstream_files, count);
    return ok;
}

/* The entry that the tip has at `path`, given that of the base. */
static GitEntry entry_now(const Snapshot *snapshot, const char *path, GitEntry in_base) {
    const TreeChange *change = tree_changes_find(&snapshot->changes, SIDE_NEW, path);
    change = change ? change : tree_changes_find(&snapshot->changes, SIDE_OLD, path);
    return change ? change->entries[SIDE_NEW] : in_base;
}

enum { BASE, REVIEWED, UPSTREAM, NOW, VERSIONS };

/* Clears `*is_text` if any of them is binary, too large, or no file. */
static bool read_versions(const Carrying *carrying, const GitEntry entries[VERSIONS],
                          Buffer texts[VERSIONS], bool *is_text) {
    *is_text = true;
    for (size_t i = 0; *is_text && i < VERSIONS; i++) {
        if (is_blank_entry(&entries[i]))
            continue;
        if (!annex_read(&carrying->snapshot->annex, carrying->git, entries[i].id, NULL, &texts[i],
                        is_text, carrying->error) &&
            (stop_is_due(carrying->git.stop) || error_blames_memory(carrying->error)))
            return false;
        *is_text &=
            entry_is_file(&entries[i]) && slice_find_byte(buffer_slice(&texts[i]), '\0') == NONE;
    }
    return true;
}

/* Both sides changed the contents. */
static bool merge_contents(Carrying *carrying, const char *path, const GitEntry entries[VERSIONS],
                           GitEntry *merged) {
    Collisions *conflicts = &carrying->snapshot->since.conflicts;
    Buffer texts[VERSIONS] = {{0}};
    Buffer out = {0};
    bool is_text;
    bool ok = read_versions(carrying, entries, texts, &is_text);
    FourTexts four = {buffer_slice(&texts[BASE]), buffer_slice(&texts[REVIEWED]),
                      buffer_slice(&texts[UPSTREAM]), buffer_slice(&texts[NOW])};
    ok = ok && ((is_text ? replay_texts(four, path, &out, conflicts)
                         : collisions_add(conflicts, path) != NULL) ||
                fail_memory(carrying->error));
    if (!is_text)
        *merged = entries[entry_equal(&entries[NOW], &entries[REVIEWED]) ? UPSTREAM : REVIEWED];
    else if (out.len == 0 &&
             (is_blank_entry(&entries[REVIEWED]) || is_blank_entry(&entries[UPSTREAM])))
        *merged = (GitEntry){0};
    else
        ok = ok && annex_write_blob(&carrying->snapshot->annex, carrying->git, buffer_slice(&out),
                                    merged, carrying->error);
    for (size_t i = 0; i < VERSIONS; i++)
        buffer_free(&texts[i]);
    buffer_free(&out);
    return ok;
}

static bool merge_entries(Carrying *carrying, const char *path, const GitEntry entries[VERSIONS],
                          GitEntry *merged) {
    const GitEntry *base = &entries[BASE];
    const GitEntry *reviewed = &entries[REVIEWED];
    const GitEntry *upstream = &entries[UPSTREAM];
    bool takes_reviewed =
        strcmp(upstream->id, base->id) == 0 || strcmp(upstream->id, reviewed->id) == 0;
    bool takes_upstream = strcmp(reviewed->id, base->id) == 0;
    *merged = takes_reviewed ? *reviewed : *upstream;
    if ((takes_reviewed || takes_upstream) && is_blank_entry(merged))
        return true;
    merged->mode = (reviewed->mode == base->mode && upstream->mode) || !reviewed->mode
                       ? upstream->mode
                       : reviewed->mode;
    return takes_reviewed || takes_upstream || merge_contents(carrying, path, entries, merged);
}

static bool carry(Carrying *carrying, const TreeChange *seen) {
    Snapshot *snapshot = carrying->snapshot;
    const char *old_path = seen->paths[SIDE_OLD];
    /* A file that the author added meets one that upstream added or renamed to there. */
    const TreeChange *moved =
        tree_changes_find(&carrying->upstream,
                          is_blank_entry(&seen->entries[SIDE_OLD]) ? SIDE_NEW : SIDE_OLD, old_path);
    const char *base_path = moved ? moved->paths[SIDE_NEW] : old_path;
    const char *path =
        strcmp(old_path, seen->paths[SIDE_NEW]) != 0 ? seen->paths[SIDE_NEW] : base_path;
    GitEntry entries[VERSIONS] = {seen->entries[SIDE_OLD], seen->entries[SIDE_NEW],
                                  moved ? moved->entries[SIDE_NEW] : seen->entries[SIDE_OLD]};
    if (moved)
        entries[NOW] = entry_now(snapshot, path, entries[UPSTREAM]);
    GitEntry merged;
    if (!merge_entries(carrying, path, entries, &merged))
        return false;
    annex_add_edit(&carrying->removals, base_path, &(GitEntry){0}, snapshot->base);
    if (!is_blank_entry(&merged))
        annex_add_edit(&carrying->additions, path, &merged, snapshot->base);
    if (!vec_reserve(&snapshot->since.carried, 1))
        return fail_memory(carrying->error);
    Carried *carried = &snapshot->since.carried.at[snapshot->since.carried.len++];
    *carried = (Carried){seen_digest(seen), strdup(seen->paths[SIDE_NEW]), strdup(path), false};
    return (carried->seen_path && carried->path) || fail_memory(carrying->error);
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

bool since_find(Snapshot *snapshot, Git git, const SeenFiles *seen, Error *error) {
    if (seen->len == 0)
        return true;
    Since *since = &snapshot->since;
    Carrying carrying = {.snapshot = snapshot, .git = git, .error = error};
    bool ok = list_missing(&carrying, seen);
    for (const Seen *file = seen->at; ok && file < seen->at + seen->len; file++) {
        if (has_expired(&carrying, &file->change))
            since->expired++;
        else if (was_changed(&file->change))
            ok = compare_bases(&carrying, seen, file->base) && carry(&carrying, &file->change);
    }
    /* Removals come first, since one file may have taken the name that another left. */
    Buffer *edits = &carrying.removals;
    buffer_add(edits, buffer_slice(&carrying.additions));
    ok = ok && (!(edits->failed || carrying.additions.failed) || fail_memory(error)) &&
         annex_edit_tree(&snapshot->annex, git, snapshot->base, buffer_slice(edits), since->tree,
                         error) &&
         annex_compare(&snapshot->annex, git, since->tree, snapshot->tip, false, &since->changes,
                       error) &&
         find_settled(since, error);
    strings_free(&carrying.missing);
    tree_changes_free(&carrying.upstream);
    buffer_free(&carrying.removals);
    buffer_free(&carrying.additions);
    return ok;
}
