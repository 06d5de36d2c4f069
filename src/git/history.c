#include "git/history.h"

#include "base/limits.h"
#include "git/work.h"

#include <stdio.h>

/* History is searched for a missing file only this far back. */
#define BEYOND_SEARCH "^HEAD~1000"

static bool ask(Git git, const char *const args[], Buffer *out) {
    return work_ask(git, args, SLICE(""), LIMIT_SOURCE_BYTES, out);
}

static bool ask_for_id(Git git, const char *const args[], Buffer *id) {
    buffer_clear(id);
    bool ok = ask(git, args, id);
    id->len = ok ? slice_trim(buffer_slice(id)).len : 0;
    return git_is_id(buffer_slice(id));
}

void path_changes_free(PathChanges *changes) {
    buffer_free(&changes->renamed);
    buffer_free(&changes->added);
}

static void add_path(Buffer *paths, Slice path) {
    buffer_add(paths, path);
    buffer_add_byte(paths, '\0');
}

static bool list_by_status(Git git, const char *const args[], PathChanges *changes) {
    Buffer out = {0};
    bool ok = ask(git, args, &out);
    for (Slice rest = buffer_slice(&out); ok && rest.len;) {
        bool renamed = slice_starts(slice_cut(&rest, '\0'), "R");
        if (renamed)
            add_path(&changes->renamed, slice_cut(&rest, '\0'));
        add_path(renamed ? &changes->renamed : &changes->added, slice_cut(&rest, '\0'));
    }
    changes->added.failed |= out.failed;
    buffer_free(&out);
    return ok;
}

/* False if git does not know the commit. */
static bool list_tracked(Git git, const char *commit, PathChanges *changes) {
    const char *args[] = {"diff-index",       "-z",   "-M", "--name-status",
                          "--diff-filter=AR", commit, "--", NULL};
    return list_by_status(git, args, changes);
}

PathChanges git_renames_by_commit(Git git, const char *since, const char *head) {
    const char *args[] = {"log",
                          "--no-show-signature",
                          "--format=",
                          "-z",
                          "-M",
                          "--name-status",
                          "--diff-filter=R",
                          "--reverse",
                          "--topo-order",
                          "--ignore-missing",
                          head,
                          BEYOND_SEARCH,
                          "--not",
                          since,
                          "--",
                          NULL};
    PathChanges changes = {0};
    if (git_is_id(slice_of(since)))
        list_by_status(git, args, &changes);
    return changes;
}

PathChanges git_changes_since(Git git, const char *commit) {
    PathChanges changes = {0};
    bool had_commit = git_is_id(slice_of(commit));
    if (had_commit && !list_tracked(git, commit, &changes))
        list_tracked(git, "HEAD", &changes);
    const char *args[] = {
        "ls-files", "-z", "--others", "--exclude-standard", had_commit ? NULL : "--cached", NULL};
    ask(git, args, &changes.added);
    return changes;
}

PathChanges git_changes_since_removal(Git git, const char *path) {
    const char *args[] = {"--literal-pathspecs",
                          "rev-list",
                          "-1",
                          "--ignore-missing",
                          "HEAD",
                          BEYOND_SEARCH,
                          "--",
                          path,
                          NULL};
    PathChanges changes = {0};
    Buffer commit = {0};
    if (ask_for_id(git, args, &commit)) {
        buffer_add_byte(&commit, '^');
        list_tracked(git, buffer_text(&commit), &changes);
    }
    changes.added.failed |= commit.failed;
    buffer_free(&commit);
    return changes;
}

static bool abbreviates(const char *id, Slice full) {
    return git_is_id(slice_of(id)) && slice_starts(full, id);
}

bool git_has_blob_at(Git git, DiffIds ids, const char *path, bool *ran_out) {
    static const char *const places[] = {"HEAD", ":0", ":2"};
    if (strpbrk(path, "\r\n") ||
        !(git_is_id(slice_of(ids.old_blob)) || git_is_id(slice_of(ids.new_blob))))
        return false;
    Buffer names = {0};
    Buffer found = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        buffer_printf(&names, "%s:%s\n", places[i], path);
    if (git_is_id(slice_of(ids.commit)))
        buffer_printf(&names, "%s:%s\n%s^:%s\n", ids.commit, path, ids.commit, path);
    work_ask(git, GIT_ARGS("cat-file", "--batch-check=%(objectname)"), buffer_slice(&names),
             LIMIT_SOURCE_BYTES, &found);
    *ran_out |= names.failed || found.failed;
    bool has_it = false;
    for (Slice rest = buffer_slice(&found); rest.len > 0 && !has_it;) {
        Slice id = slice_cut(&rest, '\n');
        has_it = git_is_id(id) && (abbreviates(ids.old_blob, id) || abbreviates(ids.new_blob, id));
    }
    buffer_free(&names);
    buffer_free(&found);
    return has_it;
}

bool git_ever_had_blob_at(Git git, DiffIds ids, const char *path, bool *ran_out) {
    const char *blobs[] = {ids.old_blob, ids.new_blob};
    Buffer found = {0};
    bool had_it = false;
    for (size_t i = 0; i < COUNT_OF(blobs) && !had_it; i++) {
        char option[96];
        snprintf(option, sizeof option, "--find-object=%s", blobs[i]);
        /* An abbreviated id that names nothing fails at once, with no walk. */
        const char *args[] = {
            "--literal-pathspecs", "log",         "--all", "-1", "-s", "--no-follow",
            "--no-show-signature", "--format=%H", option,  "--", path, NULL};
        had_it = git_is_id(slice_of(blobs[i])) && ask_for_id(git, args, &found);
        *ran_out |= found.failed;
    }
    buffer_free(&found);
    return had_it;
}
