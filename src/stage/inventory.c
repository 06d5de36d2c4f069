/* `git status` says where to look. The diffs then run side by side, and the first that can be long
 * is streamed, so the first screen waits for none of the others. */
#include "stage/inventory.h"

#include "git/scratch.h"
#include "patch/commit.h"
#include "stage/chunks.h"
#include "stage/disk.h"
#include "stage/untracked.h"

#include <pthread.h>

struct Inventory {
    Chunks of[SECTION_COUNT];
};

typedef struct Taking Taking;

/* The making of one section, on a thread of its own or not. */
typedef struct Part {
    Taking *taking;
    Section section;
    bool (*gather)(struct Part *part);
    pthread_t thread;
    bool is_running, is_gathered, ok;
    Error error;
    /* Once it is being written: the chunks that were gathered first, and how many have gone out. */
    bool is_writing;
    size_t waiting, written;
} Part;

struct Taking {
    Git git;
    InventoryRequest request;
    Sink out;
    Sections written; /* whose headings have gone out */
    Inventory *inventory;
    Strings touched;
    const Strings *paths; /* what is looked at; or NULL */
    Status status;
    bool pairs;        /* deleted files with new ones */
    Strings paired;    /* both paths of each such rename */
    bool against_base; /* the conflicts that are being diffed */
    Part parts[SECTION_COUNT];
};

void inventory_free(Inventory *inventory) {
    for (size_t section = 0; inventory && section < SECTION_COUNT; section++)
        chunks_free(&inventory->of[section]);
    free(inventory);
}

static Chunks *chunks_of(const Part *part) {
    return &part->taking->inventory->of[part->section];
}

static bool is_among(const Strings *paths, ChunkText chunk) {
    return !paths || strings_have(paths, chunk.path) || strings_have(paths, chunk.old_path);
}

static bool write_text(Part *part, Slice text) {
    Error heading = {""};
    Sections *written = &part->taking->written;
    bool is_joined =
        part->section == SECTION_UNTRACKED && (*written & section_bit(SECTION_UNSTAGED));
    if (!(*written & section_bit(part->section)))
        error_set(&heading, "%s%s%s\n", *written ? "\n" : "",
                  is_joined ? JOINED_SECTION_MARK : SECTION_MARK, section_title(part->section));
    *written |= section_bit(part->section);
    Sink out = part->taking->out;
    return (sink_write(out, slice_of(heading.text)) && sink_write(out, text)) ||
           fail_with(&part->error, "the changes are no longer wanted");
}

/* Writes the gathered chunks that come before `path`, or with NULL all that are left. */
static bool write_waiting(Part *part, const Slice *path) {
    const Chunks *chunks = chunks_of(part);
    Buffer text = {0};
    bool ok = true;
    for (ChunkText chunk; ok && part->written < part->waiting; part->written++) {
        if (path && slice_compare(slice_of(chunks->list.at[part->written].path), *path) > 0)
            break;
        ok = chunks_read(chunks, part->written, &text, &chunk, &part->error) &&
             write_text(part, chunk.text);
    }
    buffer_free(&text);
    return ok;
}

static bool take_chunk(void *context, ChunkText chunk) {
    Part *part = context;
    const Taking *taking = part->taking;
    bool is_elsewhere =
        part->section == SECTION_UNSTAGED && (!strings_have(&taking->status.unstaged, chunk.path) ||
                                              strings_have(&taking->paired, chunk.path));
    if (is_elsewhere || !is_among(taking->paths, chunk))
        return true;
    return chunks_add(chunks_of(part), chunk, &part->error) &&
           (!part->is_writing ||
            (write_waiting(part, &chunk.path) && write_text(part, chunk.text)));
}

/* A failure of our own, which stops git, is the cause to report. */
static bool finish_cutting(Part *part, Cutter *cutter, bool well, const Error *cause) {
    if (cutter_finish(cutter, well))
        return true;
    return fail_with(part->error.text[0] ? NULL : &part->error, "%s",
                     well || cutter->has_refused ? "out of memory" : cause->text);
}

static bool run_diff(Part *part, DiffKind kind, const Strings *paths,
                     bool (*take)(void *, ChunkText)) {
    const Taking *taking = part->taking;
    Cutter cutter = {.take = take, .context = part};
    Error cause;
    DiffRequest request = {kind, taking->request.context, paths, NULL};
    bool well = git_diff(taking->git, request, cutter_sink(&cutter), &cause);
    return finish_cutting(part, &cutter, well, &cause);
}

/* Adds those of `changed` that are looked at, and that git wrote nothing for. */
static bool list_undiffed(Part *part, const Strings *changed, Strings *out) {
    const Strings *wanted = part->taking->paths;
    const Chunks *chunks = chunks_of(part);
    Strings diffed = {0};
    for (size_t i = 0; i < chunks->list.len; i++) {
        strings_add(&diffed, slice_of(chunks->list.at[i].path));
        strings_add(&diffed, slice_of(chunks->list.at[i].old_path));
    }
    strings_sort(&diffed);
    for (size_t i = 0; i < changed->len; i++) {
        Slice path = slice_of(changed->at[i]);
        if (!strings_have(&diffed, path) && (!wanted || strings_have(wanted, path)))
            strings_add(out, path);
    }
    bool ok = !(changed->failed || diffed.failed || out->failed) || fail_memory(&part->error);
    strings_free(&diffed);
    return ok;
}

/* A textconv can hide a change, and git then writes nothing at all for the file. */
static bool add_silent(Part *part, const Strings *changed) {
    Chunks *chunks = chunks_of(part);
    Strings silent = {0};
    Buffer text = {0};
    bool ok = list_undiffed(part, changed, &silent);
    for (size_t i = 0; ok && i < silent.len; i++) {
        ChunkText chunk;
        ok = chunks_add_header(chunks, silent.at[i], "folded git shows no lines for this change",
                               &part->error) &&
             (!part->is_writing ||
              (chunks_read(chunks, chunks->list.len - 1, &text, &chunk, &part->error) &&
               write_text(part, chunk.text)));
    }
    strings_free(&silent);
    buffer_free(&text);
    return ok;
}

static bool gather_unstaged(Part *part) {
    const Strings *paths = &part->taking->status.unstaged;
    return paths->len == 0 ||
           (run_diff(part, DIFF_UNSTAGED, paths, take_chunk) && add_silent(part, paths));
}

static bool gather_staged(Part *part) {
    const Strings *paths = &part->taking->status.staged;
    return paths->len == 0 || (run_diff(part, DIFF_STAGED, part->taking->paths, take_chunk) &&
                               add_silent(part, paths));
}

static bool take_arrival(void *context, ChunkText chunk) {
    Part *part = context;
    Taking *taking = part->taking;
    if (slice_equal(chunk.path, chunk.old_path))
        return strings_have(&taking->status.intended, chunk.path) ||
               untracked_add_chunk(taking->request.opened, chunk, chunks_of(part), &part->error);
    strings_add(&taking->paired, chunk.path);
    strings_add(&taking->paired, chunk.old_path);
    return !taking->paired.failed &&
           (!is_among(taking->paths, chunk) ||
            chunks_add(&taking->inventory->of[SECTION_UNSTAGED], chunk, &part->error));
}

static bool list_untracked(Part *part, Strings *files) {
    const Strings *listed = &part->taking->status.untracked;
    Strings folders = {.failed = listed->failed};
    for (size_t i = 0; i < listed->len; i++)
        strings_add(slice_ends(slice_of(listed->at[i]), "/") ? &folders : files,
                    slice_of(listed->at[i]));
    strings_sort(&folders);
    bool ok = git_list_untracked(part->taking->git, &folders, files, &part->error);
    strings_sort(files);
    strings_free(&folders);
    return ok;
}

static bool gather_untracked(Part *part) {
    Taking *taking = part->taking;
    const Status *status = &taking->status;
    Strings files = {0};
    Strings shown = {0};
    Untracked untracked = {git_locate(taking->git, NULL)->work_tree, &files, taking->request.opened,
                           status->deleted.len};
    if (taking->pairs)
        strings_add_all(&shown, &status->intended);
    bool ok = list_untracked(part, &files) &&
              untracked_choose(untracked, &shown, chunks_of(part), &part->error);
    if (ok && shown.len > 0) {
        Cutter cutter = {.take = take_arrival, .context = part};
        Error cause;
        bool well = git_diff_arrived(taking->git, &status->deleted, &shown, taking->request.context,
                                     cutter_sink(&cutter), &cause);
        ok = finish_cutting(part, &cutter, well, &cause);
    }
    if (taking->pairs)
        strings_sort(&taking->paired);
    strings_free(&files);
    strings_free(&shown);
    return ok;
}

static bool has_both_sides(const PathState *state) {
    return state->stages[STAGE_OURS].mode && state->stages[STAGE_THEIRS].mode;
}

static const char *remark_on(const PathState *state) {
    bool has_base = state->stages[STAGE_BASE].mode;
    if (has_both_sides(state))
        return has_base ? "remark changed by both" : "remark added by both";
    if (state->stages[STAGE_OURS].mode)
        return has_base ? "remark changed by us, deleted by them" : "remark added by us";
    if (state->stages[STAGE_THEIRS].mode)
        return has_base ? "remark deleted by us, changed by them" : "remark added by them";
    return "remark deleted by both";
}

static bool take_conflict(void *context, ChunkText chunk) {
    Part *part = context;
    char *path = slice_dup(chunk.path);
    if (!path)
        return false;
    const PathState *state = path_listing_find(&part->taking->status.conflicts, path);
    free(path);
    if (!path_state_is_unmerged(state) || has_both_sides(state) == part->taking->against_base)
        return true;
    Buffer text = {0};
    Slice first = slice_cut(&chunk.text, '\n');
    buffer_printf(&text, "%.*s\n%s\n", SLICE_ARGS(first), remark_on(state));
    buffer_add(&text, chunk.text);
    chunk.text = buffer_slice(&text);
    bool ok = !text.failed && take_chunk(part, chunk);
    buffer_free(&text);
    return ok;
}

static bool diff_conflicts(Part *part, bool against_base) {
    const PathListing *conflicts = &part->taking->status.conflicts;
    Strings paths = {0};
    for (size_t i = 0; i < conflicts->len; i++)
        if (has_both_sides(&conflicts->at[i].state) != against_base)
            strings_add(&paths, slice_of(conflicts->at[i].path));
    part->taking->against_base = against_base;
    bool ok = paths.len == 0 || run_diff(part, against_base ? DIFF_AGAINST_BASE : DIFF_UNSTAGED,
                                         &paths, take_conflict);
    strings_free(&paths);
    return ok;
}

/* A file that one side deleted is shown against the common ancestor. Some have no lines to show. */
static bool gather_conflicts(Part *part) {
    const PathListing *conflicts = &part->taking->status.conflicts;
    Strings paths = {0};
    Strings silent = {0};
    for (size_t i = 0; i < conflicts->len; i++)
        strings_add(&paths, slice_of(conflicts->at[i].path));
    bool ok = diff_conflicts(part, false) && diff_conflicts(part, true) &&
              list_undiffed(part, &paths, &silent);
    for (size_t i = 0; ok && i < silent.len; i++)
        ok = chunks_add_header(chunks_of(part), silent.at[i],
                               remark_on(path_listing_find(conflicts, silent.at[i])), &part->error);
    strings_free(&paths);
    strings_free(&silent);
    return ok;
}

static void *gather(void *context) {
    Part *part = context;
    part->ok = part->gather(part);
    return NULL;
}

static void start_gathering(Part *part) {
    part->is_running = pthread_create(&part->thread, NULL, gather, part) == 0;
}

static bool finish_gathering(Part *part) {
    if (part->is_running)
        pthread_join(part->thread, NULL);
    else if (!part->is_gathered)
        gather(part);
    part->is_running = false;
    part->is_gathered = true;
    return part->ok;
}

static bool keep_earlier(Part *part) {
    const Taking *taking = part->taking;
    const Inventory *earlier = taking->request.earlier;
    Buffer text = {0};
    bool ok = true;
    for (size_t i = 0; ok && earlier && i < earlier->of[part->section].list.len; i++) {
        ChunkText chunk;
        ok =
            chunks_read(&earlier->of[part->section], i, &text, &chunk, &part->error) &&
            (is_among(&taking->touched, chunk) || chunks_add(chunks_of(part), chunk, &part->error));
    }
    buffer_free(&text);
    return ok;
}

/* git gives the unstaged and staged files in order, so those can be written as they come. */
static bool write_part(Part *part) {
    bool streams =
        !part->is_running && (part->section == SECTION_UNSTAGED || part->section == SECTION_STAGED);
    if ((!streams && !finish_gathering(part)) || !keep_earlier(part))
        return false;
    chunks_sort(chunks_of(part));
    part->waiting = chunks_of(part)->list.len;
    part->is_writing = true;
    bool is_headed = part->taking->request.headed & section_bit(part->section);
    return finish_gathering(part) && write_waiting(part, NULL) &&
           (!is_headed || write_text(part, SLICE("")));
}

static bool write_parts(Taking *taking, Error *error) {
    static const Section order[] = {SECTION_CONFLICTS, SECTION_UNSTAGED, SECTION_UNTRACKED,
                                    SECTION_STAGED};
    const Status *status = &taking->status;
    Sections wanted = taking->request.wanted;
    Part *untracked = &taking->parts[SECTION_UNTRACKED];
    if (status->untracked.len > 0)
        start_gathering(untracked);
    if (status->staged.len > 0 && (wanted & section_bit(SECTION_STAGED)) &&
        (wanted & section_bit(SECTION_UNSTAGED)) &&
        status->unstaged.len + status->untracked.len > 0)
        start_gathering(&taking->parts[SECTION_STAGED]);
    const Part *failed = taking->pairs && !finish_gathering(untracked) ? untracked : NULL;
    for (size_t i = 0; !failed && i < COUNT_OF(order); i++)
        if ((wanted & section_bit(order[i])) && !write_part(&taking->parts[order[i]]))
            failed = &taking->parts[order[i]];
    for (size_t i = 0; i < SECTION_COUNT; i++)
        if (taking->parts[i].is_running)
            finish_gathering(&taking->parts[i]);
    return !failed || fail_with(error, "%s", failed->error.text);
}

/* Adds the conflicts, which have no ids to show that they are stale. False if everything must be
 * looked at, since files may now pair or fold differently. */
static bool widen_touched(Taking *taking) {
    const Inventory *earlier = taking->request.earlier;
    Strings *touched = &taking->touched;
    strings_add_all(touched, taking->request.touched);
    for (Section section = 0; section < SECTION_COUNT; section++)
        for (size_t i = 0; i < earlier->of[section].list.len; i++) {
            const Chunk *kept = &earlier->of[section].list.at[i];
            ChunkText chunk = {.path = slice_of(kept->path), .old_path = slice_of(kept->old_path)};
            bool is_touched = is_among(taking->request.touched, chunk);
            bool is_rename = !slice_equal(chunk.path, chunk.old_path);
            if (is_touched && (section == SECTION_UNTRACKED || is_rename))
                return false;
            if (section == SECTION_CONFLICTS)
                strings_add(touched, chunk.path);
        }
    strings_sort(touched);
    return !touched->failed;
}

/* git's status leaves out a folder that has taken the name of a tracked file. */
static void add_replacing_folders(Git git, Status *status) {
    Buffer folder = {0};
    for (size_t i = 0; i < status->deleted.len; i++) {
        struct stat now;
        if (!disk_look(git_locate(git, NULL), status->deleted.at[i].path, &now) ||
            !S_ISDIR(now.st_mode))
            continue;
        folder.len = 0;
        buffer_printf(&folder, "%s/", status->deleted.at[i].path);
        strings_add(&status->untracked, buffer_slice(&folder));
    }
    status->untracked.failed |= folder.failed;
    buffer_free(&folder);
}

Inventory *inventory_take(Git git, InventoryRequest request, Sink out, Error *error) {
    static bool (*const gatherers[SECTION_COUNT])(Part *) = {[SECTION_CONFLICTS] = gather_conflicts,
                                                             [SECTION_UNSTAGED] = gather_unstaged,
                                                             [SECTION_UNTRACKED] = gather_untracked,
                                                             [SECTION_STAGED] = gather_staged};
    Taking taking = {
        .git = git, .request = request, .out = out, .inventory = malloc(sizeof(Inventory))};
    if (!taking.inventory) {
        error_set(error, "out of memory");
        return NULL;
    }
    for (Section section = 0; section < SECTION_COUNT; section++) {
        chunks_init(&taking.inventory->of[section]);
        taking.parts[section] =
            (Part){.taking = &taking, .section = section, .gather = gatherers[section]};
    }
    bool is_partial = request.earlier && widen_touched(&taking);
    taking.request.earlier = is_partial ? request.earlier : NULL;
    taking.paths = is_partial ? &taking.touched : request.paths;
    Status *status = &taking.status;
    bool wants_untracked = !is_partial && (request.wanted & section_bit(SECTION_UNTRACKED));
    bool ok = git_status(git, taking.paths, wants_untracked, status, error);
    if (ok && wants_untracked)
        add_replacing_folders(git, status);
    taking.pairs = status->deleted.len > 0 && status->untracked.len + status->intended.len > 0;
    ok = ok && write_parts(&taking, error);
    status_free(status);
    strings_free(&taking.touched);
    strings_free(&taking.paired);
    if (!ok)
        inventory_free(taking.inventory);
    return ok ? taking.inventory : NULL;
}
