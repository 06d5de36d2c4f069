#include "review/locate.h"

#include "base/limits.h"
#include "io/file.h"
#include "review/order.h"
#include "review/page.h"

#include <errno.h>

enum {
    LEAST_LIKENESS = 50,    /* per cent, as git has it for a rename */
    MOST_CANDIDATES = 5000, /* new files read in search of one that is missing */
    MOST_SIZE_RATIO = 4,    /* a file so many times larger is not read */
    LONGEST_COMMIT_ID = 64,
};

/* History is searched for a missing file only this far back. */
#define BEYOND_SEARCH "^HEAD~1000"

char *note_path_of(const Repo *repo, const char *file, Error *error) {
    char *path = realpath(file, NULL);
    if (!path) {
        error_set(error, "%s: %s", file, strerror(errno));
        return NULL;
    }
    Slice rest = slice_of(path);
    if (repo->work_tree && slice_skip(&rest, repo->work_tree) &&
        (slice_skip(&rest, "/") || strcmp(repo->work_tree, "/") == 0))
        memmove(path, rest.ptr, rest.len + 1);
    return path;
}

static bool read_within(const char *root, Slice path, size_t limit, Buffer *out, Error *error) {
    char *real = path_inside(root, path, error);
    bool ok = real && file_read(real, limit, out, error);
    free(real);
    return ok;
}

bool note_read_file(const Repo *repo, const char *path, Buffer *out, Error *error) {
    if (path[0] == '/')
        return file_read(path, LIMIT_SOURCE_BYTES, out, error);
    return read_within(repo->work_tree ? repo->work_tree : ".", slice_of(path), LIMIT_SOURCE_BYTES,
                       out, error);
}

static bool is_in_work_tree(const Repo *repo, Slice path) {
    char *real = path_inside(repo->work_tree, path, NULL);
    bool found = real != NULL;
    free(real);
    return found;
}

/* How the work tree differs from a commit. Each path ends with a NUL. */
typedef struct {
    Buffer renamed; /* old and new paths in turn */
    Buffer added;   /* untracked files too */
} Changes;

static void changes_free(Changes *changes) {
    buffer_free(&changes->renamed);
    buffer_free(&changes->added);
}

static void add_path(Buffer *paths, Slice path) {
    buffer_add(paths, path);
    buffer_add_byte(paths, '\0');
}

static bool is_commit_id(Slice id) {
    return id.len && id.len <= LONGEST_COMMIT_ID && slice_span(id, "0123456789abcdef") == id.len;
}

/* False if git does not know the commit. */
static bool list_tracked(const Repo *repo, const char *commit, Changes *changes) {
    const char *args[] = {"diff-index",       "-z",   "-M", "--name-status",
                          "--diff-filter=AR", commit, "--", NULL};
    Buffer out = {0};
    bool ok = repo_git(repo, args, LIMIT_SOURCE_BYTES, &out, NULL);
    for (Slice rest = buffer_slice(&out); ok && rest.len;) {
        bool renamed = slice_starts(slice_cut(&rest, '\0'), "R");
        if (renamed)
            add_path(&changes->renamed, slice_cut(&rest, '\0'));
        add_path(renamed ? &changes->renamed : &changes->added, slice_cut(&rest, '\0'));
    }
    buffer_free(&out);
    return ok;
}

/* The changes since a note's `head`. If there was no commit then, every file is new. */
static Changes list_changes(const Repo *repo, const char *head) {
    Changes changes = {0};
    bool had_commit = is_commit_id(slice_of(head));
    if (had_commit && !list_tracked(repo, head, &changes))
        list_tracked(repo, "HEAD", &changes);
    const char *args[] = {
        "ls-files", "-z", "--others", "--exclude-standard", had_commit ? NULL : "--cached", NULL};
    repo_git(repo, args, LIMIT_SOURCE_BYTES, &changes.added, NULL);
    return changes;
}

/* The changes since just before `path` left the history. This finds a file that was noted in an
 * old commit, or whose note's `head` git has since discarded. */
static Changes list_changes_since_removal(const Repo *repo, const char *path) {
    const char *args[] = {"rev-list", "-1", "--ignore-missing", "HEAD", BEYOND_SEARCH, "--",
                          path,       NULL};
    Changes changes = {0};
    Buffer commit = {0};
    if (repo_git(repo, args, KIB, &commit, NULL) &&
        is_commit_id(slice_trim(buffer_slice(&commit)))) {
        commit.ptr[commit.len - 1] = '^'; /* for the newline */
        list_tracked(repo, buffer_text(&commit), &changes);
    }
    buffer_free(&commit);
    return changes;
}

static Slice renamed_to(const Changes *changes, const char *path) {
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
static Slice most_like(const Repo *repo, const Changes *changes, const char *path,
                       const Page *kept) {
    size_t limit = kept->partial ? LIMIT_SOURCE_BYTES : MOST_SIZE_RATIO * kept->text.len;
    Slice rest = buffer_slice(&changes->added);
    Slice best = {0};
    size_t best_score = 2 * LEAST_LIKENESS - 1;
    Buffer text = {0};
    for (size_t count = 0; rest.len && count < MOST_CANDIDATES; count++) {
        Slice candidate = slice_cut(&rest, '\0');
        Page page = {0};
        buffer_clear(&text);
        if (read_within(repo->work_tree, candidate, limit, &text, NULL) &&
            read_sorted(&page, (Version){.text = buffer_slice(&text)})) {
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

static bool locate(const Review *review, const Changes *changes, Note *note, Error *error) {
    Slice found = renamed_to(changes, note->path);
    KeptVersion kept = {0};
    Page page = {0};
    bool ok = found.len || (note_read_kept(review, note, &kept, error) &&
                            (read_sorted(&page, kept.version) || fail_memory(error)));
    if (ok && !found.len)
        found = most_like(review->repo, changes, note->path, &page);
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

bool notes_locate(const Review *review, Notes *notes, Error *error) {
    const Repo *repo = review->repo;
    Changes changes = {0};
    const char *listed_for = NULL; /* notes in a row mostly share their head */
    bool ok = true;
    for (size_t i = 0; ok && i < notes->len; i++) {
        Note *note = &notes->at[i];
        free(note->moved_to);
        note->moved_to = NULL;
        if (!repo->work_tree || note->path[0] == '/' || is_in_work_tree(repo, slice_of(note->path)))
            continue;
        const Note *twin = find_twin(notes, note);
        if (twin) {
            ok = !twin->moved_to || (note->moved_to = strdup(twin->moved_to)) || fail_memory(error);
            continue;
        }
        if (!listed_for || strcmp(listed_for, note->head) != 0) {
            changes_free(&changes);
            changes = list_changes(repo, note->head);
            listed_for = note->head;
        }
        ok = locate(review, &changes, note, error);
        if (ok && !note->moved_to) {
            Changes older = list_changes_since_removal(repo, note->path);
            ok = locate(review, &older, note, error);
            changes_free(&older);
        }
    }
    changes_free(&changes);
    return ok;
}
