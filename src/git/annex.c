#include "git/annex.h"

#include "base/limits.h"
#include "git/index.h"
#include "git/work.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Each of these would write to the repository, run the user's programs, or refuse a file. */
#define ISOLATED                                                                                   \
    "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", \
        "-c", "core.safecrlf=false"

static void add_objects_path(const RepoPaths *paths, Buffer *lines) {
    const char *named = getenv("GIT_OBJECT_DIRECTORY");
    if (named && named[0] != '/' && paths->work_tree)
        buffer_printf(lines, "%s/", paths->work_tree);
    buffer_printf(lines, "%s%s\n", named ? named : paths->common_dir, named ? "" : "/objects");
}

bool annex_open(Annex *annex, Git git, const char *kept, Error *error) {
    const RepoPaths *paths = git_locate(git, error);
    if (!paths || !folder_make_temporary(&annex->folder, error))
        return false;
    janitor_start(&annex->janitor, annex->folder.ptr);
    Buffer path = {0};
    Buffer others = {0};
    buffer_printf(&annex->objects, "GIT_OBJECT_DIRECTORY=%s", annex->folder.ptr);
    buffer_printf(&annex->index, "GIT_INDEX_FILE=%s/index", annex->folder.ptr);
    buffer_printf(&path, "%s/info/alternates", annex->folder.ptr);
    add_objects_path(paths, &others);
    if (access(kept, R_OK) == 0)
        buffer_printf(&others, "%s\n", kept);
    bool ok = (!(annex->objects.failed || annex->index.failed || path.failed || others.failed) ||
               fail_memory(error)) &&
              (folder_make_way(path.ptr, 0700) ||
               fail_with(error, "%s: %s", path.ptr, strerror(errno))) &&
              file_write(path.ptr, buffer_slice(&others), error);
    buffer_free(&path);
    buffer_free(&others);
    return ok;
}

void annex_close(Annex *annex) {
    if (annex->folder.len > 0)
        folder_remove(annex->folder.ptr);
    janitor_dismiss(&annex->janitor);
    buffer_free(&annex->folder);
    buffer_free(&annex->objects);
    buffer_free(&annex->index);
}

/* Returns git's status, as command_run does. Unlike work_run, it needs no work tree. */
static int run(const Annex *annex, Git git, GitCommand command, Exchange exchange, Error *error) {
    const char *const in_annex[] = {annex->objects.ptr, NULL};
    command.paths = git_locate(git, error);
    command.variables = command.variables ? command.variables : in_annex;
    exchange.stop = git.stop;
    exchange.is_patient = true;
    exchange.limit = exchange.limit ? exchange.limit : LIMIT_COMPARED_BYTES;
    return command.paths ? command_run(command, exchange, error) : CHILD_GIVEN_UP;
}

static bool ask(const Annex *annex, Git git, const char *const args[], Slice input, Buffer *out,
                Error *error) {
    return run(annex, git, (GitCommand){.args = args}, (Exchange){.input = input, .out = out},
               error) == 0;
}

static int run_on_index(const Annex *annex, Git git, const char *const args[], Slice input,
                        Buffer *out, Error *error) {
    GitCommand command = {.args = args,
                          .variables = GIT_ARGS(annex->objects.ptr, annex->index.ptr)};
    return run(annex, git, command, (Exchange){.input = input, .out = out}, error);
}

static void copy_id(char id[GIT_ID_BYTES], Slice text) {
    snprintf(id, GIT_ID_BYTES, "%.*s", SLICE_ARGS(git_is_id(text) ? text : SLICE("")));
}

/* Frees `said`. */
static bool take_id(bool ok, Buffer *said, char id[GIT_ID_BYTES], Error *error) {
    Slice rest = buffer_slice(said);
    copy_id(id, slice_cut(&rest, '\n'));
    buffer_free(said);
    return ok && (id[0] || fail_with(error, "git gave no object's id"));
}

/* ":MODE MODE ID ID STATUS", and then one path or two. */
static bool take_change(Slice *rest, TreeChanges *out) {
    TreeChange change = {0};
    Slice record = slice_from(slice_cut(rest, '\0'), 1);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        change.entries[side].mode = (unsigned)strtoul(slice_cut(&record, ' ').ptr, NULL, 8);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        copy_id(change.entries[side].id, slice_cut(&record, ' '));
    Slice path = slice_cut(rest, '\0');
    bool has_two = slice_starts(record, "R") || slice_starts(record, "C");
    change.paths[SIDE_OLD] = slice_dup(path);
    change.paths[SIDE_NEW] = slice_dup(has_two ? slice_cut(rest, '\0') : path);
    if (change.paths[SIDE_OLD] && change.paths[SIDE_NEW] && vec_push(out, change))
        return true;
    tree_change_free(&change);
    return false;
}

bool annex_compare(const Annex *annex, Git git, const char *from, const char *to, bool breaks,
                   TreeChanges *out, Error *error) {
    Buffer text = {0};
    bool ok = ask(annex, git,
                  GIT_ARGS("diff-tree", "-r", "-z", "-M", breaks ? "-B" : "--raw", from, to, "--"),
                  SLICE(""), &text, error);
    for (Slice rest = buffer_slice(&text); ok && rest.len > 0;)
        ok = take_change(&rest, out) || fail_memory(error);
    tree_changes_sort(out, SIDE_NEW);
    buffer_free(&text);
    return ok;
}

bool annex_read(const Annex *annex, Git git, const char *tree, const char *path, Buffer *out,
                bool *exists, Error *error) {
    Buffer name = {0};
    buffer_printf(&name, "%s%s%s", tree, path ? ":" : "", path ? path : "");
    if (name.failed)
        return fail_memory(error);
    int status = run(annex, git, (GitCommand){.args = GIT_ARGS("cat-file", "blob", name.ptr)},
                     (Exchange){.out = out, .limit = LIMIT_SOURCE_BYTES}, error);
    buffer_free(&name);
    *exists = status == 0;
    return status >= 0;
}

static bool ask_of_each(const Annex *annex, Git git, const char *const args[], const Strings *ids,
                        Exchange exchange, Error *error) {
    Buffer input = {.failed = ids->failed};
    for (size_t i = 0; i < ids->len; i++)
        buffer_printf(&input, "%s\n", ids->at[i]);
    exchange.input = buffer_slice(&input);
    bool ok = (!input.failed || fail_memory(error)) &&
              (ids->len == 0 || run(annex, git, (GitCommand){.args = args}, exchange, error) == 0);
    buffer_free(&input);
    return ok;
}

/* The answers of `git cat-file --batch`: "ID TYPE SIZE", a line of so many bytes; or "ID missing".
 */
typedef struct {
    BlobTaker *take;
    void *context;
    Buffer held;    /* of the heading, and then of the contents */
    size_t awaited; /* bytes of them; 0 within a heading */
    bool is_wanted;
} BlobStream;

static bool end_heading(BlobStream *stream) {
    Slice heading = buffer_slice(&stream->held);
    size_t size = 0;
    slice_cut(&heading, ' ');
    stream->is_wanted = slice_is(slice_cut(&heading, ' '), "blob");
    stream->held.len = 0;
    if (!slice_take_number(&heading, SIZE_MAX / 2, &size))
        return stream->take(stream->context, NULL);
    stream->is_wanted &= size <= LIMIT_SOURCE_BYTES;
    stream->awaited = size + strlen("\n");
    return true;
}

static bool end_contents(BlobStream *stream) {
    Slice contents = slice_head(buffer_slice(&stream->held), sub_size(stream->held.len, 1));
    stream->held.len = 0;
    return stream->take(stream->context, stream->is_wanted ? &contents : NULL);
}

static bool take_answers(void *context, Slice bytes) {
    BlobStream *stream = context;
    bool ok = true;
    while (ok && bytes.len > 0) {
        bool is_heading = stream->awaited == 0;
        Slice part = is_heading ? slice_head(bytes, slice_find_byte(bytes, '\n'))
                                : slice_head(bytes, stream->awaited);
        bool ends = is_heading ? part.len < bytes.len : (stream->awaited -= part.len) == 0;
        if (is_heading || stream->is_wanted)
            buffer_add(&stream->held, part);
        bytes = slice_from(bytes, part.len + (is_heading && ends));
        ok = !stream->held.failed && (!ends || (is_heading ? end_heading : end_contents)(stream));
    }
    return ok;
}

bool annex_read_each(const Annex *annex, Git git, const Strings *ids, BlobTaker *take,
                     void *context, Error *error) {
    BlobStream stream = {.take = take, .context = context};
    Buffer passing = {0};
    bool ok = ask_of_each(annex, git, GIT_ARGS("cat-file", "--batch", "--buffer"), ids,
                          (Exchange){.out = &passing, .sink = {take_answers, &stream}}, error);
    if (stream.held.failed)
        ok = fail_memory(error);
    buffer_free(&stream.held);
    buffer_free(&passing);
    return ok;
}

bool annex_list_missing(const Annex *annex, Git git, const Strings *ids, Strings *out,
                        Error *error) {
    Buffer text = {0};
    bool ok = ask_of_each(annex, git, GIT_ARGS("cat-file", "--batch-check"), ids,
                          (Exchange){.out = &text}, error) &&
              work_take_missing(buffer_slice(&text), out, error);
    buffer_free(&text);
    return ok;
}

static const char *index_path(const Annex *annex) {
    return strchr(annex->index.ptr, '=') + 1;
}

/* The copy keeps the original's time, by which git knows the entries that it cannot trust. */
static bool copy_index(const Annex *annex, const RepoPaths *paths, Error *error) {
    Buffer path = {0};
    Buffer bytes = {0};
    struct stat status;
    git_add_index_path(paths, &path);
    bool ok = !path.failed || fail_memory(error);
    if (ok && stat(path.ptr, &status) == 0) {
        struct timespec times[] = {{.tv_sec = status.st_mtime}, {.tv_sec = status.st_mtime}};
        ok = file_read(path.ptr, LIMIT_COMPARED_BYTES, &bytes, error) &&
             file_write(index_path(annex), buffer_slice(&bytes), error);
        utimensat(AT_FDCWD, index_path(annex), times, 0);
    }
    buffer_free(&path);
    buffer_free(&bytes);
    return ok;
}

static bool write_tree(const Annex *annex, Git git, char id[GIT_ID_BYTES], Error *error) {
    Buffer said = {0};
    int status = run_on_index(annex, git, GIT_ARGS(ISOLATED, "write-tree", "--missing-ok"),
                              SLICE(""), &said, error);
    return take_id(status == 0, &said, id, error);
}

/* It has the time of its parent, so the same work always makes the same commit. */
static bool commit_tree(const Annex *annex, Git git, const char *head, const char *tree, Slice time,
                        char tip[GIT_ID_BYTES], Error *error) {
    Buffer commit = {0};
    Buffer said = {0};
    buffer_printf(&commit,
                  "tree %s\nparent %s\nauthor work tree <> %.*s\ncommitter work tree <> %.*s\n\n"
                  "Uncommitted work\n",
                  tree, head, SLICE_ARGS(time), SLICE_ARGS(time));
    bool ok = (!commit.failed || fail_memory(error)) &&
              ask(annex, git, GIT_ARGS("hash-object", "-t", "commit", "-w", "--stdin"),
                  buffer_slice(&commit), &said, error);
    buffer_free(&commit);
    return take_id(ok, &said, tip, error);
}

bool annex_commit_work_tree(const Annex *annex, Git git, const char *head, char tip[GIT_ID_BYTES],
                            Error *error) {
    const RepoPaths *paths = git_work_tree(git, error);
    if (!paths || !copy_index(annex, paths, error))
        return false;
    /* 1 says that something was left out, such as a nested repository with no commit. */
    int status = run_on_index(annex, git, GIT_ARGS(ISOLATED, "add", "-A", "--ignore-errors"),
                              SLICE(""), NULL, error);
    char tree[GIT_ID_BYTES];
    Buffer facts = {0};
    bool ok = (status == 0 || status == 1) && write_tree(annex, git, tree, error) &&
              ask(annex, git,
                  GIT_ARGS("log", "-1", "--no-show-signature", "--date=raw", "--format=%T %cd",
                           head, "--"),
                  SLICE(""), &facts, error);
    Slice rest = slice_trim(buffer_slice(&facts));
    copy_id(tip, slice_of(head));
    ok = ok && (slice_is(slice_cut(&rest, ' '), tree) ||
                commit_tree(annex, git, head, tree, rest, tip, error));
    buffer_free(&facts);
    return ok;
}

bool annex_draft_blob(const Annex *annex, Slice bytes, Strings *drafts, Error *error) {
    Buffer path = {0};
    buffer_printf(&path, "%s/draft-%zu", annex->folder.ptr, drafts->len);
    strings_add(drafts, buffer_slice(&path));
    bool ok = (!(path.failed || drafts->failed) || fail_memory(error)) &&
              file_write(path.ptr, bytes, error);
    buffer_free(&path);
    return ok;
}

bool annex_store_drafts(const Annex *annex, Git git, const Strings *drafts, Strings *ids,
                        Error *error) {
    Buffer said = {0};
    bool ok =
        ask_of_each(annex, git, GIT_ARGS("hash-object", "-w", "--no-filters", "--stdin-paths"),
                    drafts, (Exchange){.out = &said}, error);
    for (Slice rest = buffer_slice(&said); rest.len > 0;)
        strings_add(ids, slice_cut(&rest, '\n'));
    buffer_free(&said);
    return ok && (!ids->failed || fail_memory(error)) &&
           (ids->len == drafts->len || fail_with(error, "git gave no object's id"));
}

void annex_add_edit(Buffer *edits, const char *path, const GitEntry *entry, const char *like) {
    buffer_printf(edits, "%o %s\t", entry->mode, entry->mode ? entry->id : like);
    buffer_add_field(edits, path);
}

bool annex_edit_tree(const Annex *annex, Git git, const char *tree, Slice edits,
                     char out[GIT_ID_BYTES], Error *error) {
    unlink(index_path(annex));
    return (!tree ||
            run_on_index(annex, git,
                         GIT_ARGS(ISOLATED, "-c", "core.sparseCheckout=false", "read-tree", tree),
                         SLICE(""), NULL, error) == 0) &&
           run_on_index(annex, git, GIT_ARGS(ISOLATED, "update-index", "-z", "--index-info"), edits,
                        NULL, error) == 0 &&
           write_tree(annex, git, out, error);
}

bool annex_has_kept(const char *kept, const char *id) {
    char path[PATH_MAX];
    return strlen(id) > 2 &&
           snprintf(path, sizeof path, "%s/%.2s/%s", kept, id, id + 2) < PATH_MAX &&
           access(path, F_OK) == 0;
}

bool annex_keep(const Annex *annex, Git git, const Strings *ids, const char *kept, Error *error) {
    Buffer pack = {0};
    Buffer objects = {0};
    buffer_printf(&objects, "GIT_OBJECT_DIRECTORY=%s/", kept);
    GitCommand unpack = {.args = GIT_ARGS("-c", "core.fsync=loose-object", "-c",
                                          "core.fsyncMethod=batch", "unpack-objects", "-q"),
                         .variables = GIT_ARGS(objects.ptr, "GIT_ALTERNATE_OBJECT_DIRECTORIES=")};
    bool ok = (!objects.failed || fail_memory(error)) &&
              ask_of_each(annex, git, GIT_ARGS("pack-objects", "-q", "--window=0", "--stdout"), ids,
                          (Exchange){.out = &pack}, error);
    if (ok && pack.len > 0)
        ok = (folder_make_way(strchr(objects.ptr, '=') + 1, 0700) ||
              fail_with(error, "cannot create %s: %s", kept, strerror(errno))) &&
             run(annex, git, unpack, (Exchange){.input = buffer_slice(&pack)}, error) == 0;
    buffer_free(&pack);
    buffer_free(&objects);
    return ok;
}

bool annex_diff(const Annex *annex, Git git, AnnexDiff diff, Sink sink, Error *error) {
    static const char *const log[] = {"log",
                                      "--reverse",
                                      "--topo-order",
                                      "--pretty=medium",
                                      "--no-show-signature",
                                      "--no-notes",
                                      "--no-decorate",
                                      NULL};
    static const char *const form[] = {"-p",
                                       "-M",
                                       "--no-color",
                                       "--no-ext-diff",
                                       "--src-prefix=a/",
                                       "--dst-prefix=b/",
                                       "--submodule=short",
                                       NULL};
    const char *args[32] = {"-c", "diff.relative=false"};
    size_t count = 2;
    for (const char *const *word = diff.by_commit ? log : GIT_ARGS("diff"); *word; word++)
        args[count++] = *word;
    for (const char *const *word = form; *word; word++)
        args[count++] = *word;
    char context[24];
    char range[2 * GIT_ID_BYTES + 2];
    snprintf(context, sizeof context, "-U%zu", diff.context);
    snprintf(range, sizeof range, "%s..%s", diff.from, diff.to);
    if (diff.context != NONE)
        args[count++] = context;
    if (diff.space != SPACE_EXACT)
        args[count++] = diff.space == SPACE_IGNORE_ALL ? "-w" : "-b";
    args[count++] = range;
    args[count] = "--";
    Buffer passing = {0};
    int status = run(annex, git, (GitCommand){.args = args, .sets_context = diff.context != NONE},
                     (Exchange){.out = &passing, .sink = sink}, error);
    buffer_free(&passing);
    return status == 0;
}
