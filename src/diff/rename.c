/* Identical renames. Candidates are sorted, never tried against each other, and a file is read
 * only if the other tree has one of its size. */
#include "base/hash.h"
#include "diff/tree.h"

#include <sys/stat.h>

typedef struct {
    TreePair *pair; /* NULL once it is matched or ruled out */
    uint64_t size, hash;
    Slice name; /* its last component, while namesakes are being matched */
} Candidate;

typedef VEC(Candidate) Candidates;

static int order_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_key(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->size != b->size)
        return order_numbers(a->size, b->size);
    if (a->hash != b->hash)
        return order_numbers(a->hash, b->hash);
    return slice_compare(a->name, b->name);
}

static int by_key_then_path(const void *left, const void *right) {
    const TreePair *a = ((const Candidate *)left)->pair;
    const TreePair *b = ((const Candidate *)right)->pair;
    int order = by_key(left, right);
    return order ? order : (a > b) - (a < b);
}

/* Drops those that are settled, and sorts the rest. */
static void arrange(Candidates *list, bool by_name) {
    size_t kept = 0;
    for (size_t i = 0; i < list->len; i++) {
        Candidate candidate = list->at[i];
        if (!candidate.pair)
            continue;
        candidate.name = by_name ? slice_basename(slice_of(candidate.pair->path)) : SLICE("");
        list->at[kept++] = candidate;
    }
    list->len = kept;
    if (kept > 0)
        qsort(list->at, kept, sizeof *list->at, by_key_then_path);
}

static bool gather(Trees *trees, Side side, Candidates *list) {
    for (size_t i = 0; i < trees->pairs.len; i++) {
        TreePair *pair = &trees->pairs.at[i];
        TreeFile file = pair->files[side];
        if (S_ISREG(file.mode) && file.size > 0 && !pair->files[other_side(side)].mode &&
            !vec_push(list, (Candidate){.pair = pair, .size = file.size}))
            return false;
    }
    arrange(list, false);
    return true;
}

/* A file that cannot be read is no rename, and its own section reports the problem. A shortage of
 * memory may be over by then, and the rename would be lost without a word. */
static bool read_candidate(Trees *trees, const Candidate *candidate, Side side) {
    return tree_read(trees, candidate->pair, side, NULL) ||
           (trees->texts[side].failed && report_no_memory(trees->report));
}

static void hash_contents(Trees *trees, Side side, Candidates *list, const Candidates *others) {
    size_t other = 0;
    for (size_t i = 0; i < list->len; i++) {
        Candidate *candidate = &list->at[i];
        while (other < others->len && others->at[other].size < candidate->size)
            other++;
        if (other < others->len && others->at[other].size == candidate->size &&
            read_candidate(trees, candidate, side))
            candidate->hash = hash_bytes(buffer_slice(&trees->texts[side]));
        else
            candidate->pair = NULL;
    }
}

/* Equal hashes are no proof, and a false rename would hide a change. */
static void join_if_same(Trees *trees, Candidate *deleted, Candidate *added) {
    if (!read_candidate(trees, deleted, SIDE_OLD) || !read_candidate(trees, added, SIDE_NEW) ||
        !slice_equal(buffer_slice(&trees->texts[SIDE_OLD]), buffer_slice(&trees->texts[SIDE_NEW])))
        return;
    added->pair->renamed_from = deleted->pair->path;
    added->pair->files[SIDE_OLD] = deleted->pair->files[SIDE_OLD];
    deleted->pair->files[SIDE_OLD] = (TreeFile){0};
    deleted->pair = added->pair = NULL;
}

static void match(Trees *trees, Candidates *deleted, Candidates *added, bool by_name) {
    arrange(deleted, by_name);
    arrange(added, by_name);
    for (size_t from = 0, to = 0; from < deleted->len && to < added->len;) {
        int order = by_key(&deleted->at[from], &added->at[to]);
        if (order == 0)
            join_if_same(trees, &deleted->at[from], &added->at[to]);
        from += order <= 0;
        to += order >= 0;
    }
}

void tree_find_renames(Trees *trees) {
    Candidates deleted = {0};
    Candidates added = {0};
    if (gather(trees, SIDE_OLD, &deleted) && gather(trees, SIDE_NEW, &added)) {
        hash_contents(trees, SIDE_OLD, &deleted, &added);
        hash_contents(trees, SIDE_NEW, &added, &deleted);
        /* Among copies of one content, a file that kept its name is the likeliest source. */
        match(trees, &deleted, &added, true);
        match(trees, &deleted, &added, false);
    } else {
        report_no_memory(trees->report);
    }
    vec_free(&deleted);
    vec_free(&added);
}
