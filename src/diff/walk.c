/* Goes down both trees together, so that what one side hides is never taken for a deletion. */
#include "diff/folder.h"
#include "diff/tree.h"

#include <search.h>

typedef struct {
    Identity folder;
    size_t count;
} Visits;

typedef struct {
    Buffer path;             /* the root, then "/NAME" for each level */
    VEC(Identity) ancestors; /* the folders that hold the place reached, above the root too */
    void *visits;            /* a tsearch tree of Visits: the folders entered through links */
} Trail;

typedef struct {
    Trees *trees;
    Trail trails[SIDE_COUNT];
    size_t depth;
} Walk;

static bool complain(Walk *walk, int side, const char *cause) {
    return report_problem(walk->trees->report, buffer_text(&walk->trails[side].path), cause);
}

static int by_folder(const void *a, const void *b) {
    Identity x = ((const Visits *)a)->folder;
    Identity y = ((const Visits *)b)->folder;
    if (x.device != y.device)
        return x.device < y.device ? -1 : 1;
    return (x.inode > y.inode) - (x.inode < y.inode);
}

/* How often links have led to `folder`, this time included; 0 when memory runs out. */
static size_t count_visit(Trail *trail, Identity folder) {
    Visits *fresh = malloc(sizeof *fresh);
    if (!fresh)
        return 0;
    *fresh = (Visits){folder, 0};
    Visits **found = tsearch(fresh, &trail->visits, by_folder);
    if (!found || *found != fresh)
        free(fresh);
    return found ? ++(*found)->count : 0;
}

static bool is_ancestor(const Trail *trail, Identity folder) {
    for (size_t i = 0; i < trail->ancestors.len; i++)
        if (identity_equal(trail->ancestors.at[i], folder))
            return true;
    return false;
}

static bool trail_start(Trail *trail, const char *root) {
    buffer_add_text(&trail->path, root);
    bool ok = true;
    for (struct stat status; ok && stat(buffer_text(&trail->path), &status) == 0 &&
                             !is_ancestor(trail, identity_of(&status));) {
        ok = vec_push(&trail->ancestors, identity_of(&status));
        buffer_add_text(&trail->path, "/..");
    }
    trail->path.len = min_size(trail->path.len, strlen(root));
    return ok && !trail->path.failed;
}

static void trail_free(Trail *trail) {
    while (trail->visits) {
        Visits *top = *(Visits **)trail->visits;
        tdelete(top, &trail->visits, by_folder);
        free(top);
    }
    vec_free(&trail->ancestors);
    buffer_free(&trail->path);
}

static bool may_enter(Walk *walk, int side, const FolderEntry *entry) {
    Trail *trail = &walk->trails[side];
    Error cause;
    if (is_ancestor(trail, entry->identity))
        return complain(walk, side, "this folder is inside itself");
    if (walk->depth == LIMIT_TREE_DEPTH) {
        error_set(&cause, "deeper than the limit of %d folders", LIMIT_TREE_DEPTH);
        return complain(walk, side, cause.text);
    }
    size_t visits = entry->linked ? count_visit(trail, entry->identity) : 1;
    if (visits > LIMIT_LINKED_VISITS) {
        error_set(&cause, "links have led to this folder %d times already", LIMIT_LINKED_VISITS);
        return complain(walk, side, cause.text);
    }
    return (visits > 0 && vec_push(&trail->ancestors, entry->identity)) ||
           report_no_memory(walk->trees->report);
}

static void walk_folders(Walk *walk, const bool present[SIDE_COUNT]);

static void descend(Walk *walk, const FolderEntry entries[SIDE_COUNT]) {
    bool present[SIDE_COUNT];
    size_t ancestors[SIDE_COUNT];
    bool ok = true;
    for (int side = 0; side < SIDE_COUNT; side++) {
        ancestors[side] = walk->trails[side].ancestors.len;
        present[side] = S_ISDIR(entries[side].mode);
        ok = ok && (!present[side] || may_enter(walk, side, &entries[side]));
    }
    walk->depth++;
    if (ok)
        walk_folders(walk, present);
    walk->depth--;
    for (int side = 0; side < SIDE_COUNT; side++)
        walk->trails[side].ancestors.len = ancestors[side];
}

static void add_pair(Walk *walk, const FolderEntry entries[SIDE_COUNT]) {
    Trees *trees = walk->trees;
    TreePair pair = {0};
    for (int side = 0; side < SIDE_COUNT; side++)
        if (!S_ISDIR(entries[side].mode))
            pair.files[side] = (TreeFile){entries[side].mode, entries[side].size};
    if (!pair.files[SIDE_OLD].mode && !pair.files[SIDE_NEW].mode)
        return;
    Slice path = buffer_slice(&walk->trails[SIDE_OLD].path);
    pair.path = slice_dup(slice_from(path, strlen(trees->roots[SIDE_OLD]) + 1));
    if (!pair.path || !vec_push(&trees->pairs, pair)) {
        free(pair.path);
        report_no_memory(trees->report);
    }
}

/* Takes one name, which the trails end with. The entry of a side that lacks it is zeroed. */
static void visit(Walk *walk, FolderEntry entries[SIDE_COUNT]) {
    bool ok = true;
    for (int side = 0; side < SIDE_COUNT; side++) {
        FolderEntry *entry = &entries[side];
        if (walk->trails[side].path.failed)
            ok = report_no_memory(walk->trees->report);
        else if (entry->failure)
            ok = complain(walk, side, strerror(entry->failure));
        else if (entry->linked && is_ancestor(&walk->trails[side], entry->identity))
            *entry = (FolderEntry){.mode = S_IFLNK, .identity = entry->identity};
    }
    bool is_one_file = entries[SIDE_OLD].mode == entries[SIDE_NEW].mode &&
                       !S_ISLNK(entries[SIDE_OLD].mode) &&
                       identity_equal(entries[SIDE_OLD].identity, entries[SIDE_NEW].identity);
    if (!ok || is_one_file)
        return;
    add_pair(walk, entries);
    if (S_ISDIR(entries[SIDE_OLD].mode) || S_ISDIR(entries[SIDE_NEW].mode))
        descend(walk, entries);
}

/* The first name that either folder has left, or NULL. */
static const char *next_name(const Folder folders[SIDE_COUNT], const size_t next[SIDE_COUNT]) {
    const char *first = NULL;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (next[side] < folders[side].len &&
            (!first || strcmp(folders[side].at[next[side]].name, first) < 0))
            first = folders[side].at[next[side]].name;
    return first;
}

static void merge_folders(Walk *walk, const Folder folders[SIDE_COUNT]) {
    size_t next[SIDE_COUNT] = {0};
    for (const char *name;
         !walk->trees->report->writer.stopped && (name = next_name(folders, next));) {
        FolderEntry entries[SIDE_COUNT] = {0};
        size_t lengths[SIDE_COUNT];
        for (int side = 0; side < SIDE_COUNT; side++) {
            const Folder *folder = &folders[side];
            if (next[side] < folder->len && strcmp(folder->at[next[side]].name, name) == 0)
                entries[side] = folder->at[next[side]++];
            Buffer *path = &walk->trails[side].path;
            lengths[side] = path->len;
            buffer_add_byte(path, '/');
            buffer_add_text(path, name);
        }
        visit(walk, entries);
        for (int side = 0; side < SIDE_COUNT; side++)
            walk->trails[side].path.len = lengths[side];
    }
}

static void walk_folders(Walk *walk, const bool present[SIDE_COUNT]) {
    Folder folders[SIDE_COUNT] = {0};
    bool ok = true;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const char *path = buffer_text(&walk->trails[side].path);
        int failure = present[side] ? folder_list(path, &folders[side]) : 0;
        if (failure)
            ok = complain(walk, side, strerror(failure));
    }
    if (ok)
        merge_folders(walk, folders);
    for (int side = 0; side < SIDE_COUNT; side++)
        folder_free(&folders[side]);
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const TreePair *)a)->path, ((const TreePair *)b)->path);
}

void tree_walk(Trees *trees) {
    Walk walk = {.trees = trees};
    if (trail_start(&walk.trails[SIDE_OLD], trees->roots[SIDE_OLD]) &&
        trail_start(&walk.trails[SIDE_NEW], trees->roots[SIDE_NEW]))
        walk_folders(&walk, (const bool[]){true, true});
    else
        report_no_memory(trees->report);
    for (int side = 0; side < SIDE_COUNT; side++)
        trail_free(&walk.trails[side]);
    if (trees->pairs.len > 0)
        qsort(trees->pairs.at, trees->pairs.len, sizeof *trees->pairs.at, by_path);
}
