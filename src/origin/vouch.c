#include "origin/vouch.h"

#include "base/hash.h"
#include "base/limits.h"
#include "git/history.h"
#include "io/file.h"
#include "origin/file_text.h"
#include "review/order.h"

#include <sys/stat.h>

/* Evidence adds up. An id outweighs any likeness, since a copy of a file looks just like it. */
enum { LIKE_HUNKS = 1, IS_OLD_SIDE = 2, IS_NEW_SIDE = 4, HAS_BLOB = 8 };
/* With no ids to go by, the file may have been edited within a hunk since. */
enum { LEAST_PERCENT_WITHOUT_IDS = 65 };

bool vouch_reading(const RepoPaths *paths, Slice named, size_t which, Buffer *path) {
    static const struct {
        bool from_prefix, drops_letter;
    } readings[MOST_READINGS] = {{false, false}, {true, false}, {false, true}, {true, true}};
    if (named.len == 0 || slice_starts(named, "/") ||
        (readings[which].from_prefix && !paths->prefix) ||
        (readings[which].drops_letter && !slice_skip(&named, "a/") && !slice_skip(&named, "b/")))
        return false;
    buffer_clear(path);
    if (readings[which].from_prefix)
        buffer_printf(path, "%s/", paths->prefix);
    buffer_add(path, named);
    return true;
}

static DiffIds ids_of(const FilePatch *patch) {
    return (DiffIds){patch->commit.ptr, patch->facts.old_id, patch->facts.new_id};
}

static bool has_ids(const FilePatch *patch) {
    return git_is_id(slice_of(patch->facts.old_id)) || git_is_id(slice_of(patch->facts.new_id));
}

typedef VEC(uint64_t) LineHashes;

static bool holds_enough(const LineHashes *lines, const Excerpt *excerpt, size_t least_percent) {
    size_t sought = 0;
    size_t found = 0;
    for (Slice rest = buffer_slice(&excerpt->text); rest.len > 0;) {
        Slice line = comparable_line(slice_cut(&rest, '\n'));
        uint64_t hash = hash_bytes(line);
        sought += line.len > 0;
        found += line.len > 0 && bsearch(&hash, lines->at, lines->len, sizeof hash, order_by_hash);
    }
    return found > 0 && found * 100 >= sought * least_percent;
}

static bool is_like_hunks(Slice text, const FilePatch *patch, bool *ran_out) {
    LineHashes lines = {0};
    if (text.len == 0)
        return false;
    bool ok = true;
    while (ok && text.len > 0)
        ok = vec_push(&lines, hash_bytes(comparable_line(slice_cut(&text, '\n'))));
    *ran_out |= !ok;
    if (ok)
        qsort(lines.at, lines.len, sizeof *lines.at, order_by_hash);
    size_t least = has_ids(patch) ? 100 : LEAST_PERCENT_WITHOUT_IDS;
    bool is_like = ok && (holds_enough(&lines, &patch->sides[SIDE_NEW], least) ||
                          holds_enough(&lines, &patch->sides[SIDE_OLD], least));
    vec_free(&lines);
    return is_like;
}

static bool is_side(Slice text, const FilePatch *patch, Side side) {
    return patch->sides[side].numbers.len > 0 && text_matches_excerpt(text, &patch->sides[side]);
}

/* A pure rename or change of mode has neither ids nor hunks: its outcome is all there is to see. */
static bool fits_header(const char *real, const FilePatch *patch) {
    const HeaderFacts *facts = &patch->facts;
    struct stat status;
    return !has_ids(patch) && stat(real, &status) == 0 &&
           (facts->old_mode == facts->new_mode || !((status.st_mode ^ facts->new_mode) & S_IXUSR));
}

static unsigned weigh_file(const char *real, const FilePatch *patch, bool *ran_out) {
    Buffer text = {0};
    unsigned weight = 0;
    if (patch->hunks.len == 0)
        weight = fits_header(real, patch) ? LIKE_HUNKS : 0;
    else if (file_read(real, LIMIT_SOURCE_BYTES, &text, NULL))
        weight = is_side(buffer_slice(&text), patch, SIDE_NEW)        ? IS_NEW_SIDE
                 : is_side(buffer_slice(&text), patch, SIDE_OLD)      ? IS_OLD_SIDE
                 : is_like_hunks(buffer_slice(&text), patch, ran_out) ? LIKE_HUNKS
                                                                      : 0;
    *ran_out |= text.failed;
    buffer_free(&text);
    return weight;
}

typedef struct {
    Buffer path;
    bool exists, ran_out;
    unsigned weight;
} Candidate;

/* True if git knows a blob at any of them. */
static bool weigh_ids(Git git, const FilePatch *patch, Candidate *candidates, size_t count,
                      bool (*has_blob)(Git, DiffIds, const char *, bool *)) {
    bool any = false;
    for (Candidate *each = candidates; each < candidates + count; each++) {
        if (!has_blob(git, ids_of(patch), buffer_text(&each->path), &each->ran_out))
            continue;
        bool is_gone = !each->exists && (patch->file.flags & FILE_DELETED);
        each->weight += is_gone ? HAS_BLOB + IS_NEW_SIDE : HAS_BLOB;
        any = true;
    }
    return any;
}

bool vouch_for_path(Git git, const RepoPaths *paths, const FilePatch *patch, Buffer *path) {
    Candidate candidates[MOST_READINGS] = {0};
    size_t count = 0;
    for (size_t which = 0; which < MOST_READINGS; which++) {
        Candidate *next = &candidates[count];
        if (!vouch_reading(paths, file_patch_path(patch, SIDE_NEW), which, &next->path))
            continue;
        char real[PATH_MAX];
        next->exists = path_resolve_inside(paths->work_tree, buffer_slice(&next->path), real, NULL);
        next->weight = next->exists ? weigh_file(real, patch, &next->ran_out) : 0;
        count++;
    }
    bool is_settled = count == 1 && candidates[0].weight > 0;
    if (!is_settled && !weigh_ids(git, patch, candidates, count, git_has_blob_at))
        weigh_ids(git, patch, candidates, count, git_ever_had_blob_at);
    const Candidate *best = candidates;
    for (size_t i = 1; i < count; i++)
        best = candidates[i].weight > best->weight ? &candidates[i] : best;
    buffer_clear(path);
    buffer_add(path, buffer_slice(&best->path));
    for (size_t i = 0; i < count; i++) {
        path->failed |= candidates[i].path.failed || candidates[i].ran_out;
        buffer_free(&candidates[i].path);
    }
    return best->weight > 0;
}
