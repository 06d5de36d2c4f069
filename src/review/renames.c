#include "review/renames.h"

#include "base/limits.h"
#include "git/history.h"
#include "git/revisions.h"
#include "io/file.h"
#include "review/likeness.h"
#include "review/note_path.h"
#include "review/snapshot.h"

/* Likenesses are per cent. */
enum {
    LEAST_LIKENESS = 50,    /* for a guess, as git has it for a rename */
    LEAST_FOR_GIT = 10,     /* to believe git, which counts a licence as content */
    SURELY_THE_SAME = 90,   /* a file so like the noted one, under its name, is that one */
    CLEAR_LEAD = 25,        /* by which a guess must beat the file that has the name */
    MOST_CANDIDATES = 5000, /* new files read in search of one that is missing */
    MOST_SIZE_RATIO = 4,    /* a file so many times larger is not read */
};

typedef struct {
    const Review *review;
    const RepoPaths *paths;
    bool ran_out;        /* of memory */
    Buffer branch, head; /* that are checked out, once they are needed */

    /* What has happened since one commit. Notes in a row mostly share it. */
    const char *listed_for;
    PathChanges changes, by_commit;

    /* The note at hand. */
    Note *note;
    Page kept;
    size_t present; /* how like `kept` the file at its path is; NONE if there is none */
} Search;

/* NONE if there is no such file. */
static size_t likeness_at(Search *search, Slice path, size_t limit) {
    const Snapshot *snapshot = review_branch(search->review);
    char *name = slice_dup(path);
    Buffer text = {0};
    Page page = {0};
    Error error = {""};
    bool exists = false;
    if (name && snapshot)
        snapshot_read_file(snapshot, search->review->git, SIDE_NEW, name, &text, &exists, &error);
    else if (name)
        exists = note_read_link(search->paths, name, &text) ||
                 file_read_inside(search->paths->work_tree, path, limit, &text, NULL);
    search->ran_out |= !name || text.failed || error_blames_memory(&error) ||
                       (exists && !likeness_read(&page, (Version){.text = buffer_slice(&text)}));
    size_t share = exists && !search->ran_out ? likeness(&search->kept, &page) : NONE;
    page_free(&page);
    buffer_free(&text);
    free(name);
    return share;
}

/* Where a list of renames takes `path`; with `in_turn`, each after the one before. */
static Slice renamed_to(const PathChanges *changes, Slice path, bool in_turn) {
    for (Slice rest = buffer_slice(&changes->renamed); rest.len;) {
        Slice from = slice_cut(&rest, '\0');
        Slice to = slice_cut(&rest, '\0');
        if (slice_equal(from, path) && !in_turn)
            return to;
        path = slice_equal(from, path) ? to : path;
    }
    return path;
}

static bool move(Search *search, Slice to, bool is_guess) {
    Note *note = search->note;
    note->moved_to = slice_dup(to);
    note->is_guessed = is_guess;
    note->is_displaced = search->present != NONE;
    search->ran_out |= !note->moved_to;
    return true;
}

/* Against a file that has the old name, git's word needs the text on its side, unless git saw the
 * rename in a commit of its own. */
static bool take_rename(Search *search, const PathChanges *changes, bool in_turn) {
    Slice to = renamed_to(changes, slice_of(search->note->path), in_turn);
    search->ran_out |= changes->renamed.failed || changes->added.failed;
    if (slice_is(to, search->note->path))
        return false;
    size_t share = likeness_at(search, to, LIMIT_SOURCE_BYTES);
    bool has_words = likeness(&search->kept, &search->kept) > 0;
    bool is_like = share >= LEAST_FOR_GIT || !has_words || search->kept.partial;
    return share != NONE &&
           (in_turn || (is_like && (search->present == NONE || share > search->present))) &&
           move(search, to, false);
}

/* The one new file most like the noted one, if it is like enough. A kept name breaks a tie. */
static bool take_guess(Search *search, const PathChanges *changes) {
    const Page *kept = &search->kept;
    size_t limit = kept->partial ? LIMIT_SOURCE_BYTES : MOST_SIZE_RATIO * kept->text.len;
    /* Part of a file that was split is like it too, but leaves the notes on the rest behind. */
    size_t least = search->present == NONE
                       ? LEAST_LIKENESS
                       : max_size(SURELY_THE_SAME, search->present + CLEAR_LEAD);
    Slice name = slice_basename(slice_of(search->note->path));
    Slice rest = buffer_slice(&changes->added);
    Slice best = {0};
    size_t best_score = 2 * least - 1;
    for (size_t count = 0;
         rest.len && count < MOST_CANDIDATES && !stop_is_due(search->review->git.stop); count++) {
        Slice candidate = slice_cut(&rest, '\0');
        size_t share = likeness_at(search, candidate, limit);
        if (share == NONE)
            continue;
        size_t score = 2 * share + slice_equal(slice_basename(candidate), name);
        if (score >= best_score)
            best = score > best_score ? candidate : (Slice){0};
        best_score = max_size(best_score, score);
    }
    return best.len > 0 && move(search, best, true);
}

/* The commit to look for renames from. Between two branches, a file that one has and a file that
 * the other has are no rename, so then only what is uncommitted counts. */
static const char *starting_point(Search *search) {
    const Note *note = search->note;
    Git git = search->review->git;
    if (review_branch(search->review) || !note->review[0] || !note->head[0])
        return note->head;
    if (search->branch.len == 0) {
        git_name_branch(git, &search->branch);
        git_resolve_commit(git, "HEAD", &search->head);
    }
    const char *head = buffer_text(&search->head);
    search->ran_out |= search->head.failed || search->branch.failed;
    return slice_is(buffer_slice(&search->branch), note->review) ||
                   git_are_in_line(git, note->head, head, &search->ran_out)
               ? note->head
               : head;
}

/* The same list for a review. Its own renames stand in where the noted commit has expired. */
static PathChanges changes_in_review(const Snapshot *snapshot, Git git, const char *since) {
    TreeChanges found = {0};
    Error error = {""};
    if (git_is_id(slice_of(since)))
        annex_compare(&snapshot->annex, git, since, snapshot->tip, true, &found, &error);
    PathChanges changes = {.renamed.failed = error_blames_memory(&error)};
    const TreeChanges *lists[] = {&found, &snapshot->changes};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const TreeChange *change = lists[i]->at;
             change && change < lists[i]->at + lists[i]->len; change++) {
            if (strcmp(change->paths[SIDE_OLD], change->paths[SIDE_NEW]) != 0) {
                buffer_add_field(&changes.renamed, change->paths[SIDE_OLD]);
                buffer_add_field(&changes.renamed, change->paths[SIDE_NEW]);
            } else if (change->entries[SIDE_OLD].mode == 0 && lists[i] != &found) {
                buffer_add_field(&changes.added, change->paths[SIDE_NEW]);
            }
        }
    }
    tree_changes_free(&found);
    return changes;
}

static void list_changes(Search *search) {
    const Snapshot *snapshot = review_branch(search->review);
    const char *since = starting_point(search);
    Git git = search->review->git;
    if (search->listed_for && strcmp(search->listed_for, since) == 0)
        return;
    path_changes_free(&search->changes);
    path_changes_free(&search->by_commit);
    search->changes =
        snapshot ? changes_in_review(snapshot, git, since) : git_changes_since(git, since);
    search->by_commit = git_renames_by_commit(git, since, snapshot ? snapshot->head : "HEAD");
    search->listed_for = since;
}

/* All that git knows comes before any guess. */
static void locate(Search *search) {
    const Review *review = search->review;
    list_changes(search);
    if (take_rename(search, &search->changes, false) ||
        take_rename(search, &search->by_commit, true))
        return;
    PathChanges older = {0};
    if (!review_branch(review) && search->present == NONE)
        older = git_changes_since_removal(review->git, search->note->path);
    if (!take_rename(search, &older, false) && !take_guess(search, &search->changes))
        take_guess(search, &older);
    path_changes_free(&older);
}

/* Whether that is known without reading the file. */
static bool is_surely_there(const Search *search, const char *path) {
    const Snapshot *snapshot = review_branch(search->review);
    char real[PATH_MAX];
    if (!snapshot)
        return path_resolve_inside(search->paths->work_tree, slice_of(path), real, NULL);
    const TreeChange *change = tree_changes_find(&snapshot->changes, SIDE_NEW, path);
    return change && change->entries[SIDE_NEW].mode != 0;
}

static bool seek(Search *search, Note *note, Error *error) {
    KeptVersion kept = {0};
    search->note = note;
    bool ok = kept_version_read(search->review, note->kept, &note->range, &kept, error);
    search->ran_out |= ok && !likeness_read(&search->kept, kept.version);
    kept_version_free(&kept);
    bool is_there = is_surely_there(search, note->path);
    /* An excerpt, or a side that the file is not meant to have, cannot say that it is another. */
    bool can_tell =
        !search->kept.partial && !note->is_trimmed && note->side == SIDE_NEW && !note->is_apart;
    if (ok && !search->ran_out && (can_tell || !is_there)) {
        search->present = likeness_at(search, slice_of(note->path), LIMIT_SOURCE_BYTES);
        if (search->present == NONE ? !is_there : can_tell && search->present < SURELY_THE_SAME)
            locate(search);
    }
    page_free(&search->kept);
    return ok && (!search->ran_out || fail_memory(error));
}

static bool may_have_moved(const Note *note) {
    Slice path = slice_of(note->path);
    return !note->was_sought && note_has_file(note) && !slice_starts(path, "/") &&
           !slice_starts(path, PATH_ELSEWHERE);
}

/* Notes for which the search is the same come together. */
static int by_search(const void *a, const void *b) {
    const Note *left = *(Note *const *)a;
    const Note *right = *(Note *const *)b;
    int order = strcmp(left->head, right->head);
    order = order ? order : strcmp(left->path, right->path);
    order = order ? order : strcmp(left->review, right->review);
    return order ? order : (left->kept > right->kept) - (left->kept < right->kept);
}

bool notes_follow_renames(const Review *review, Notes *notes, Error *error) {
    Search search = {.review = review, .paths = git_locate(review->git, error)};
    VEC(Note *) queue = {0};
    bool ok = search.paths != NULL;
    for (size_t i = 0; ok && (search.paths->work_tree || review_branch(review)) && i < notes->len;
         i++)
        ok =
            !may_have_moved(&notes->at[i]) || vec_push(&queue, &notes->at[i]) || fail_memory(error);
    if (queue.len > 0)
        qsort((void *)queue.at, queue.len, sizeof *queue.at, by_search);
    for (size_t i = 0; ok && i < queue.len && !stop_is_due(review->git.stop); i++) {
        queue.at[i]->was_sought = true;
        if (i > 0 && by_search((const void *)&queue.at[i - 1], (const void *)&queue.at[i]) == 0)
            ok = note_copy_move(queue.at[i], queue.at[i - 1]) || fail_memory(error);
        else
            ok = seek(&search, queue.at[i], error);
    }
    vec_free(&queue);
    buffer_free(&search.branch);
    buffer_free(&search.head);
    path_changes_free(&search.changes);
    path_changes_free(&search.by_commit);
    return ok;
}
