#include "review/snapshot.h"

Snapshot *snapshot_hold(Snapshot *snapshot) {
    if (snapshot)
        snapshot->holders++;
    return snapshot;
}

static void since_free(Since *since) {
    for (size_t i = 0; i < since->carried.len; i++) {
        free(since->carried.at[i].seen_path);
        free(since->carried.at[i].path);
    }
    vec_free(&since->carried);
    tree_changes_free(&since->changes);
    upstream_conflicts_free(&since->conflicts);
}

void snapshot_release(Snapshot *snapshot) {
    if (!snapshot || --snapshot->holders > 0)
        return;
    buffer_free(&snapshot->name);
    buffer_free(&snapshot->base_name);
    buffer_free(&snapshot->head_name);
    buffer_free(&snapshot->against);
    annex_close(&snapshot->annex);
    tree_changes_free(&snapshot->changes);
    since_free(&snapshot->since);
    free(snapshot);
}

bool snapshot_is_uncommitted(const Snapshot *snapshot, Slice commit) {
    return snapshot && commit.len > 0 && strcmp(snapshot->tip, snapshot->head) != 0 &&
           slice_equal(slice_head(slice_of(snapshot->tip), commit.len), commit);
}

bool snapshot_read_file(const Snapshot *snapshot, Git git, Side side, const char *path, Buffer *out,
                        bool *exists, Error *error) {
    const TreeChange *change = tree_changes_find(&snapshot->changes, SIDE_NEW, path);
    if (change && change->entries[side].mode == GIT_SUBMODULE) {
        *exists = true;
        buffer_printf(out, "Subproject commit %s\n", change->entries[side].id);
        return !out->failed || fail_memory(error);
    }
    return annex_read(&snapshot->annex, git, side == SIDE_OLD ? snapshot->base : snapshot->tip,
                      change ? change->paths[side] : path, out, exists, error);
}
