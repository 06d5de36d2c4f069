#include "review/versions.h"

#include "base/limits.h"
#include "review/note_path.h"
#include "review/snapshot.h"

static bool read_committed(Git git, const char *commit, bool is_before, const char *path,
                           Buffer *out, Error *error) {
    Buffer name = {0};
    buffer_printf(&name, "%s%s:%s", commit, is_before ? "^" : "", path);
    bool ok = (!name.failed || fail_memory(error)) &&
              git_run(git, (const char *[]){"cat-file", "blob", name.ptr, NULL}, SLICE(""),
                      LIMIT_SOURCE_BYTES, out, error);
    buffer_free(&name);
    return ok;
}

static bool read_version(const Review *review, const char *commit, Side side, const char *path,
                         Buffer *out, Error *error) {
    const Snapshot *snapshot = review_branch(review);
    bool exists = false;
    if (git_is_id(slice_of(commit)))
        return read_committed(review->git, commit, side == SIDE_OLD, path, out, error);
    if (snapshot)
        return snapshot_read_file(snapshot, review->git, side, path, out, &exists, error) &&
               (exists ||
                fail_with(error, "%s: no such file %s %s", path,
                          side == SIDE_OLD ? "at the base of" : "in", snapshot->name.ptr));
    if (side == SIDE_OLD)
        return read_committed(review->git, "HEAD", false, path, out, error);
    const RepoPaths *paths = git_locate(review->git, error);
    return paths && note_read_file(paths, path, out, error);
}

bool version_read(const Review *review, const char *commit, Side side, const char *path,
                  Buffer *out, Error *error) {
    Error cause = {""};
    if (read_version(review, commit, side, path, out, &cause))
        return true;
    out->failed |= error_blames_memory(&cause);
    return fail_with(error, "%s", cause.text);
}
