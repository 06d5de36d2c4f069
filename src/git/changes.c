#include "git/changes.h"

#include "git/work.h"

#include <stdio.h>

void status_free(Status *status) {
    strings_free(&status->unstaged);
    path_listing_free(&status->deleted);
    strings_free(&status->staged);
    strings_free(&status->intended);
    strings_free(&status->untracked);
    path_listing_free(&status->conflicts);
}

static void cut_fields(Slice *record, Slice *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        fields[i] = slice_cut(record, ' ');
}

static bool take_change(Slice record, Status *out) {
    enum { STATE, SUBMODULE, HEAD_MODE, INDEX_MODE, DISK_MODE, HEAD_ID, INDEX_ID, FIELDS };
    Slice fields[FIELDS];
    cut_fields(&record, fields, FIELDS);
    if (!slice_starts(fields[STATE], "."))
        strings_add(&out->staged, record);
    if (!slice_ends(fields[STATE], "."))
        strings_add(&out->unstaged, record);
    if (slice_ends(fields[STATE], "A"))
        strings_add(&out->intended, record);
    return !slice_ends(fields[STATE], "D") || !git_is_id(fields[INDEX_ID]) ||
           path_listing_add(&out->deleted, record, fields[INDEX_MODE], fields[INDEX_ID],
                            STAGE_MERGED);
}

static bool take_conflict(Slice record, Status *out) {
    enum { MODES = 2, IDS = 6, FIELDS = 9 };
    static const Stage stages[] = {STAGE_BASE, STAGE_OURS, STAGE_THEIRS};
    Slice fields[FIELDS];
    cut_fields(&record, fields, FIELDS);
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(stages); i++)
        ok = !git_is_id(fields[IDS + i]) ||
             path_listing_add(&out->conflicts, record, fields[MODES + i], fields[IDS + i],
                              stages[i]);
    return ok;
}

bool git_status(Git git, const Strings *paths, bool wants_untracked, Status *out, Error *error) {
    GitCommand command = {.args = GIT_ARGS("status", "--porcelain=v2", "-z", "--no-renames",
                                           wants_untracked ? NULL : "-uno"),
                          .pathspec = paths};
    Buffer text = {0};
    bool ok = work_run(git, command, (Exchange){.out = &text}, error);
    for (Slice rest = buffer_slice(&text); ok && rest.len > 0;) {
        Slice record = slice_cut(&rest, '\0');
        if (slice_skip(&record, "1 "))
            ok = take_change(record, out) || fail_memory(error);
        else if (slice_skip(&record, "u "))
            ok = take_conflict(record, out) || fail_memory(error);
        else if (slice_skip(&record, "? "))
            strings_add(&out->untracked, record);
    }
    buffer_free(&text);
    return ok && (!(out->unstaged.failed || out->staged.failed || out->intended.failed ||
                    out->untracked.failed) ||
                  fail_memory(error));
}

bool git_list_untracked(Git git, const Strings *paths, Strings *out, Error *error) {
    GitCommand command = {.args = GIT_ARGS("ls-files", "-z", "--others", "--exclude-standard"),
                          .pathspec = paths};
    Buffer text = {0};
    bool ok = (paths->len == 0 && !paths->failed) ||
              work_run(git, command, (Exchange){.out = &text}, error);
    for (Slice rest = buffer_slice(&text); ok && rest.len > 0;) {
        Slice path = slice_cut(&rest, '\0');
        if (strings_cover(paths, path))
            strings_add(out, path);
    }
    buffer_free(&text);
    return ok && (!out->failed || fail_memory(error));
}

bool git_diff(Git git, DiffRequest request, Sink sink, Error *error) {
    static const char *const choices[][2] = {[DIFF_UNSTAGED] = {"--no-renames", "--patch"},
                                             [DIFF_AGAINST_BASE] = {"--no-renames", "--base"},
                                             [DIFF_STAGED] = {"-M", "--cached"},
                                             [DIFF_ARRIVED] = {"-M", "--diff-filter=AR"}};
    char context[24];
    snprintf(context, sizeof context, "-U%zu", request.context);
    GitCommand command = {
        .args = GIT_ARGS("-c", "diff.relative=false", "-c", "diff.suppressBlankEmpty=false", "-c",
                         "core.quotePath=true", "-c", "core.safecrlf=false", "diff", "--no-color",
                         "--no-ext-diff", "--full-index", "--src-prefix=a/", "--dst-prefix=b/",
                         "--submodule=short", "-O/dev/null", choices[request.kind][0],
                         choices[request.kind][1], request.context == NONE ? NULL : context),
        .sets_context = request.context != NONE,
        .pathspec = request.paths,
        .variables = GIT_ARGS(request.index)};
    return work_run(git, command, (Exchange){.sink = sink}, error);
}
