#include "source/review.h"

#include "forge/heading.h"
#include "forge/pull.h"
#include "io/file.h"
#include "review/opening.h"
#include "review/progress.h"
#include "source/file.h"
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
    Snapshot *prepared;
    int fd; /* of its diff */
} ReviewSource;

static void drop_prepared(ReviewSource *review) {
    snapshot_release(review->prepared);
    review->prepared = NULL;
    file_close(&review->fd);
}

typedef struct {
    int fd, cause;
} Spool;

static bool spool_write(void *context, Slice bytes) {
    Spool *spool = context;
    if (!spool->cause && !file_write_all(spool->fd, bytes))
        spool->cause = errno;
    return !spool->cause;
}

static bool write_diff(ReviewSource *review, Git git, Error *error) {
    const Snapshot *snapshot = review->prepared;
    bool is_since = snapshot->lens == LENS_SINCE && snapshot->since.tree[0];
    AnnexDiff diff = {is_since ? snapshot->since.tree : snapshot->base, snapshot->tip,
                      snapshot->lens == LENS_COMMITS, review->context, review->space};
    Buffer path = {0};
    Buffer preface = {0};
    buffer_printf(&path, "%s/diff", snapshot->annex.folder.ptr);
    Review access = {review->source.database, git, NULL};
    PrefaceStyle style = {review->is_viewed, review->is_ascii, review->is_drawn};
    bool ok = (!(review->is_viewed || snapshot->lens == LENS_SINCE) ||
               heading_add(&access, review->prepared, style, &preface, error)) &&
              (!(path.failed || preface.failed) || fail_memory(error));
    review->fd = ok ? open(path.ptr, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    Spool spool = {review->fd, ok && review->fd < 0 ? errno : 0};
    ok = ok && spool_write(&spool, buffer_slice(&preface)) && unlink(path.ptr) == 0 &&
         annex_diff(&snapshot->annex, git, diff, (Sink){spool_write, &spool}, error) &&
         lseek(review->fd, 0, SEEK_SET) == 0;
    if (spool.cause)
        ok = fail_with(error, "cannot write %s: %s", path.ptr, strerror(spool.cause));
    buffer_free(&path);
    buffer_free(&preface);
    return ok;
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
    if (!review->prepared->is_patch)
        return write_diff(review, git, error);
    const char *path = review->prepared->head_name.ptr;
    review->fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    return review->fd >= 0 || fail_with(error, "%s: %s", path, strerror(errno));
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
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

static bool judge(Source *source, SourceRun *run, Yield yield, Error *error) {
    (void)source, (void)run, (void)yield, (void)error;
    return true;
}

static bool add_folders(const Source *source, Git git, Folders *folders) {
    (void)source;
    const RepoPaths *paths = git_locate(git, NULL);
    return paths && paths->work_tree && folders_add_repository(folders, paths);
}

static void release(Source *source) {
    drop_prepared((ReviewSource *)source);
    database_free(source->database);
}

#define OPERATIONS                                                                                 \
    .prepare = prepare, .start = start, .judge = judge, .pass_through = source_copy_through,       \
    .can_reload = source_always, .release = release

/* The first reading says which kind it is. */
static bool prepare_first(Source *source, Git git, Error *error) {
    static const SourceType of_patch = {OPERATIONS};
    static const SourceType of_branch = {OPERATIONS, .add_folders = add_folders, .shows_disk = true,
                                         .is_trusted = true};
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
