#include "source/review.h"

#include "cli/report.h"
#include "forge/heading.h"
#include "forge/pull.h"
#include "io/file.h"
#include "review/opening.h"
#include "review/progress.h"
#include "source/file.h"
#include "source/production.h"
#include "source/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Owns the database, and what was prepared until a run takes it. */
typedef struct {
    Source source;
    const char *range, *name;
    atomic_size_t lens, round;
    size_t context;
    SpaceMode space;
    bool is_viewed, is_ascii, is_drawn;
    Repo *repo; /* held */
    Snapshot *prepared;
    Buffer preface;
    int fd; /* of a patch file */
} ReviewSource;

static void drop_prepared(ReviewSource *review) {
    snapshot_release(review->prepared);
    review->prepared = NULL;
    buffer_free(&review->preface);
    file_close(&review->fd);
}

static bool prepare(Source *source, Git git, Error *error) {
    ReviewSource *review = (ReviewSource *)source;
    Review access = {source->database, git, NULL};
    ReviewChoice choice = {review->range, review->name, (Lens)review->lens, review->round,
                           .skips_since = !review->is_viewed && review->lens != LENS_SINCE};
    drop_prepared(review);
    access.snapshot = review->prepared = review_open(&access, choice, error);
    if (!review->prepared)
        return false;
    /* A review can be read where nothing can be written. The first note or mark will say so. */
    if (review->is_viewed)
        review->prepared->is_recorded = review_record(&access, NULL);
    if (review->is_viewed && !review->prepared->is_patch)
        progress_mend(&access, NULL);
    PrefaceStyle style = {review->is_viewed, review->is_ascii, review->is_drawn};
    if (!review->prepared->is_patch)
        return !(review->is_viewed || review->prepared->lens == LENS_SINCE) ||
               (heading_add(&access, review->prepared, style, &review->preface, error) &&
                (!review->preface.failed || fail_memory(error)));
    const char *path = review->prepared->head_name.ptr;
    review->fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    return review->fd >= 0 || fail_with(error, "%s: %s", path, strerror(errno));
}

static bool start_patch(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    (void)gathers_errors;
    ReviewSource *review = (ReviewSource *)source;
    struct stat status;
    run->fd = review->fd;
    run->snapshot = review->prepared;
    review->fd = -1;
    review->prepared = NULL;
    if (fstat(run->fd, &status) != 0)
        return fail_with(error, "cannot read the review: %s", strerror(errno));
    run->size = (uint64_t)status.st_size;
    return true;
}

static bool judge_patch(Source *source, SourceRun *run, RunOutput output, Error *error) {
    (void)source, (void)run, (void)output, (void)error;
    return true;
}

/* The preface goes out with git's first bytes, so that it is not a frame of its own. */
typedef struct {
    const Buffer *preface; /* NULL once it is written */
    int fd;
    bool is_unread;
} Outlet;

static bool pour(void *context, Slice bytes) {
    Outlet *outlet = context;
    outlet->is_unread =
        (outlet->preface && !file_write_all(outlet->fd, buffer_slice(outlet->preface))) ||
        !file_write_all(outlet->fd, bytes);
    outlet->preface = NULL;
    return !outlet->is_unread;
}

static bool write_diff(const ReviewSource *review, const Snapshot *snapshot, const Stop *stop,
                       Sink sink, Error *error) {
    bool is_since = snapshot->lens == LENS_SINCE && snapshot->since.tree[0];
    AnnexDiff diff = {is_since ? snapshot->since.tree : snapshot->base, snapshot->tip,
                      snapshot->lens == LENS_COMMITS, review->context, review->space};
    return annex_diff(&snapshot->annex, (Git){review->repo, stop}, diff, sink, error);
}

/* Holds the snapshot, and owns the preface. */
typedef struct {
    Production production;
    Snapshot *snapshot;
    Buffer preface;
} BranchRun;

static bool produce(Production *production) {
    BranchRun *own = (BranchRun *)production;
    Outlet outlet = {&own->preface, production->ends.out, false};
    Error error;
    bool ok = write_diff((ReviewSource *)production->source, own->snapshot, &production->stop,
                         (Sink){pour, &outlet}, &error) &&
              pour(&outlet, SLICE(""));
    if (!ok && !outlet.is_unread && !stop_is_due(&production->stop))
        report_to(production->ends.err, error.text);
    return ok;
}

static void release_run(Production *production) {
    snapshot_release(((BranchRun *)production)->snapshot);
    buffer_free(&((BranchRun *)production)->preface);
}

static bool start_branch(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    ReviewSource *review = (ReviewSource *)source;
    BranchRun *own = calloc(1, sizeof *own);
    if (!own)
        return fail_memory(error);
    own->production.produce = produce;
    own->production.release = release_run;
    own->snapshot = snapshot_hold(review->prepared);
    own->preface = review->preface;
    run->snapshot = review->prepared;
    review->prepared = NULL;
    review->preface = (Buffer){0};
    return production_start(&own->production, source, gathers_errors, run, error);
}

static bool put_out(void *has_failed, Slice bytes) {
    return !(*(bool *)has_failed = !output(bytes));
}

static int pass_branch_through(Source *source) {
    const ReviewSource *review = (ReviewSource *)source;
    bool has_failed = !output(buffer_slice(&review->preface));
    Error error;
    if (!has_failed &&
        write_diff(review, review->prepared, NULL, (Sink){put_out, &has_failed}, &error))
        return 0;
    return has_failed ? EXIT_TROUBLE : report(error.text);
}

static bool add_folders(const Source *source, Git git, Folders *folders) {
    (void)source;
    const RepoPaths *paths = git_locate(git, NULL);
    return paths && paths->work_tree && folders_add_repository(folders, paths);
}

static void release(Source *source) {
    drop_prepared((ReviewSource *)source);
    repo_free(((ReviewSource *)source)->repo);
    database_free(source->database);
}

#define OPERATIONS .prepare = prepare, .can_reload = source_always, .release = release

/* The first reading says which kind it is. */
static bool prepare_first(Source *source, Git git, Error *error) {
    static const SourceType of_patch = {OPERATIONS, .start = start_patch, .judge = judge_patch,
                                        .pass_through = source_copy_through};
    static const SourceType of_branch = {OPERATIONS,
                                         .start = start_branch,
                                         .judge = production_judge,
                                         .abandon = production_abandon,
                                         .pass_through = pass_branch_through,
                                         .must_tidy = true,
                                         .add_folders = add_folders,
                                         .shows_disk = true,
                                         .is_trusted = true};
    ((ReviewSource *)source)->repo = repo_hold(git.repo);
    if (!prepare(source, git, error))
        return false;
    source->type = ((ReviewSource *)source)->prepared->is_patch ? &of_patch : &of_branch;
    return true;
}

Source *review_source_new(const Options *options, bool is_viewed, Error *error) {
    static const SourceType type = {.prepare = prepare_first, .release = release};
    ReviewSource *review = source_new(&type, sizeof *review, "the review", error);
    if (!review)
        return NULL;
    review->fd = -1;
    review->range = options->range;
    review->name = options->review_name;
    review->lens = options->since       ? LENS_SINCE
                   : options->by_commit ? LENS_COMMITS
                   : is_viewed          ? LENS_AS_LEFT
                                        : LENS_WHOLE;
    review->round = options->round;
    review->context = options->context;
    /* The viewer ignores white space by itself, and can stop doing so. */
    review->space = is_viewed ? SPACE_EXACT : (SpaceMode)options->space;
    review->is_viewed = is_viewed;
    /* A diff that leaves white space out may lack the very place of a conflict. */
    review->is_drawn =
        is_viewed || (options->purpose == PURPOSE_PRINT && review->space == SPACE_EXACT);
    review->is_ascii = options->ascii;
    if ((review->source.database = database_new()))
        return &review->source;
    source_release(&review->source);
    error_set(error, "out of memory");
    return NULL;
}

void review_source_choose(Source *source, Lens lens, size_t round) {
    ((ReviewSource *)source)->round = round;
    ((ReviewSource *)source)->lens = lens;
}

bool review_source_fetch(Source *source, Git git, const Snapshot *shown, Error *news,
                         Error *error) {
    Session session = {{source->database, git, NULL}, error, .name = shown->name.ptr};
    const char *said = pull_refresh(&session, shown->head);
    error_set(news, "%s", said ? said : "");
    session_free(&session);
    return !session.failed;
}
