#include "source/work_tree.h"

#include "cli/report.h"
#include "io/file.h"
#include "source/production.h"
#include "source/watch.h"
#include "stage/inventory.h"

#include <pthread.h>

typedef struct {
    Source source;
    Repo *repo;
    InventoryRequest request;
    Strings paths;
    Strings opened, touched; /* for the loop's thread only */

    pthread_mutex_t handing_over;
    size_t runs;
    Inventory *latest; /* of the latest run, if that came to its end */
} WorkTree;

/* Owns the lists and the earlier inventory. */
typedef struct {
    Production production;
    size_t number;
    InventoryRequest request;
    Strings opened, touched;
    Inventory *earlier;
} TreeRun;

static bool write_text(void *context, Slice bytes) {
    return file_write_all(*(int *)context, bytes);
}

static bool produce(Production *production) {
    TreeRun *run = (TreeRun *)production;
    WorkTree *tree = (WorkTree *)production->source;
    Error error;
    Inventory *taken = inventory_take((Git){tree->repo, &production->stop}, run->request,
                                      (Sink){write_text, &production->ends.out}, &error);
    if (!taken) {
        if (!stop_is_due(&production->stop))
            report_to(production->ends.err, error.text);
        return false;
    }
    pthread_mutex_lock(&tree->handing_over);
    bool is_latest = run->number == tree->runs;
    if (is_latest)
        tree->latest = taken;
    pthread_mutex_unlock(&tree->handing_over);
    inventory_free(is_latest ? NULL : taken);
    return true;
}

static void release_run(Production *production) {
    TreeRun *run = (TreeRun *)production;
    strings_free(&run->opened);
    strings_free(&run->touched);
    inventory_free(run->earlier);
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    WorkTree *tree = (WorkTree *)source;
    TreeRun *own = calloc(1, sizeof *own);
    if (!own)
        return fail_memory(error);
    own->production.produce = produce;
    own->production.release = release_run;
    pthread_mutex_lock(&tree->handing_over);
    own->number = ++tree->runs;
    own->earlier = tree->latest;
    tree->latest = NULL;
    pthread_mutex_unlock(&tree->handing_over);
    own->touched = tree->touched;
    tree->touched = (Strings){0};
    strings_add_all(&own->opened, &tree->opened);
    strings_sort(&own->opened);
    strings_sort(&own->touched);
    own->request = tree->request;
    own->request.opened = &own->opened;
    own->request.touched = &own->touched;
    own->request.earlier = own->touched.len > 0 ? own->earlier : NULL;
    return production_start(&own->production, source, gathers_errors, run, error);
}

static void release(Source *source) {
    WorkTree *tree = (WorkTree *)source;
    strings_free(&tree->paths);
    strings_free(&tree->opened);
    strings_free(&tree->touched);
    inventory_free(tree->latest);
    pthread_mutex_destroy(&tree->handing_over);
    repo_free(tree->repo);
}

Source *work_tree_source_new(Repo *repo, Sections wanted, const Strings *paths, size_t context,
                             Error *error) {
    static const SourceType type = {.start = start,
                                    .judge = production_judge,
                                    .abandon = production_abandon,
                                    .can_reload = source_always,
                                    .add_folders = folders_add_work_tree,
                                    .release = release,
                                    .shows_disk = true,
                                    .is_trusted = true,
                                    .has_sections = true,
                                    .must_tidy = true,
                                    .if_empty = "no uncommitted changes"};
    WorkTree *tree = source_new(&type, sizeof *tree, "git", error);
    if (!tree)
        return NULL;
    tree->repo = repo_hold(repo);
    tree->request = (InventoryRequest){
        .wanted = wanted, .context = context, .paths = paths ? &tree->paths : NULL};
    pthread_mutex_init(&tree->handing_over, NULL);
    if (paths)
        strings_add_all(&tree->paths, paths);
    return &tree->source;
}

void work_tree_touch(Source *source, const Strings *paths) {
    strings_add_all(&((WorkTree *)source)->touched, paths);
}

void work_tree_keep_heading(Source *source, Section section) {
    ((WorkTree *)source)->request.headed = section == NO_SECTION ? 0 : section_bit(section);
}

void work_tree_unfold(Source *source, Slice path) {
    strings_add(&((WorkTree *)source)->opened, path);
}
