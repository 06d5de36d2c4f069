#include "origin/ancestry.h"

#include "base/limits.h"
#include "origin/vouch.h"

/* The search for a version of the file that git can blame. */
typedef struct {
    const Origin *origin;
    const RepoPaths *paths;
    const PatchLine *line;
    const char *blob; /* as the diff abbreviates it; empty if it does not say */
    Buffer path;
    ObjectId commit;
} Quest;

/* Whether `revision` has the blob at the quest's path. */
static bool has_blob(Quest *quest, const char *revision) {
    ObjectId found;
    return git_look_up(quest->origin->git, &found, NULL, "%s:%s", revision,
                       buffer_text(&quest->path)) &&
           found.text[0] && slice_starts(slice_of(found.text), quest->blob);
}

static bool try_commit(Quest *quest, const char *name, const char *suffix) {
    ObjectId commit;
    if (!name[0] ||
        !git_look_up(quest->origin->git, &commit, NULL, "%s%s^{commit}", name, suffix) ||
        !commit.text[0] || !has_blob(quest, commit.text))
        return false;
    quest->commit = commit;
    return true;
}

static bool try_own_commit(Quest *quest) {
    const Buffer *commit = &quest->line->patch.commit;
    return git_is_id(buffer_slice(commit)) &&
           try_commit(quest, commit->ptr, quest->line->side == SIDE_OLD ? "^" : "");
}

static bool try_head(Quest *quest) {
    return quest->blob[0] && try_commit(quest, "HEAD", "");
}

/* What is only staged is in no commit, and the whole history would be walked to learn that. */
static bool try_history(Quest *quest) {
    Git git = quest->origin->git;
    ObjectId blob;
    if (!quest->blob[0] || !git_look_up(git, &blob, NULL, "%s^{blob}", quest->blob) ||
        !blob.text[0] || has_blob(quest, ":0"))
        return false;
    ObjectId commit = git_commit_changing_blob(git, &blob, buffer_text(&quest->path));
    return try_commit(quest, commit.text, "") || try_commit(quest, commit.text, "^");
}

static bool find_commit(Quest *quest) {
    static bool (*const attempts[])(Quest *) = {try_own_commit, try_head, try_history};
    Slice named = file_patch_path(&quest->line->patch, quest->line->side);
    size_t readings = quest->origin->compared ? 0 : quest->origin->is_trusted ? 1 : MOST_READINGS;
    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        for (size_t which = 0; which < readings; which++)
            if (vouch_reading(quest->paths, named, which, &quest->path) && attempts[i](quest))
                return true;
    return false;
}

static bool find_in_work_tree(Quest *quest, Error *error) {
    const FilePatch *patch = &quest->line->patch;
    const Origin *origin = quest->origin;
    if (!quest->paths->work_tree)
        return fail_with(error, "this repository lacks that version of the file");
    if (origin->is_trusted)
        return vouch_reading(quest->paths, file_patch_path(patch, quest->line->side), 0,
                             &quest->path);
    if (!origin->compared)
        return vouch_for_path(origin->git, quest->paths, patch, &quest->path) ||
               fail_with(error, "this repository lacks that version of %.*s",
                         SLICE_ARGS(file_patch_path(patch, quest->line->side)));
    char *real = origin_find_file(origin, patch, error);
    Slice inside = slice_of(real);
    bool ok = real && ((slice_skip(&inside, quest->paths->work_tree) && slice_skip(&inside, "/")) ||
                       fail_with(error, "%s is outside this repository", real));
    buffer_clear(&quest->path);
    buffer_add(&quest->path, inside);
    free(real);
    return ok;
}

/* The version is in no commit, so git is given its text, as if that were in the work tree. */
static bool blame_text(Quest *quest, BlameQuestion question, Blame *blame, Error *error) {
    if (!find_in_work_tree(quest, error))
        return false;
    quest->blob = "";
    if (!has_blob(quest, "HEAD"))
        return true;
    FileText *text =
        origin_read_text(quest->origin, &quest->line->patch, LIMIT_SOURCE_BYTES, error);
    if (!text)
        return false;
    Slice contents = buffer_slice(&text->sides[quest->line->side].text);
    question.path = buffer_text(&quest->path);
    question.contents = &contents;
    bool ok = git_blame(quest->origin->git, question, blame, error);
    file_text_release(text);
    return ok;
}

/* A line that is not committed is no failure here. */
static bool trace(const Origin *origin, const PatchLine *line, bool ignores_space, Blame *blame,
                  Error *error) {
    const HeaderFacts *facts = &line->patch.facts;
    const char *blob = line->side == SIDE_OLD ? facts->old_id : facts->new_id;
    Quest quest = {.origin = origin,
                   .paths = git_locate(origin->git, error),
                   .line = line,
                   .blob = git_is_id(slice_of(blob)) ? blob : ""};
    if (!quest.paths || !quest.paths->git_dir)
        return quest.paths && fail_with(error, "this is no git repository");
    bool is_committed = find_commit(&quest);
    BlameQuestion question = {buffer_text(&quest.path), line->number, quest.commit, NULL,
                              ignores_space};
    bool ok = is_committed ? git_blame(origin->git, question, blame, error)
                           : blame_text(&quest, question, blame, error);
    ok = quest.path.failed ? fail_memory(error) : ok;
    buffer_free(&quest.path);
    return ok;
}

bool ancestry_trace(const Origin *origin, const Descent *descent, Blame *blame, Error *error) {
    const FilePatch *patch = &descent->line.patch;
    Slice named = buffer_slice(&patch->commit);
    ObjectId own = {""};
    Error lack = {""};
    bool lacks_own = git_is_id(named) && !git_find_commit(origin->git, named, &own, &lack);
    bool is_own = descent->is_added && own.text[0] && !(patch->file.flags & FILE_COMBINED);
    bool ok = is_own || trace(origin, &descent->line, descent->ignores_space, blame, error);
    if (ok && !blame->commit.text[0] && descent->forerunner.number > 0 && !lacks_own)
        ok = trace(origin, &descent->forerunner, descent->ignores_space, blame, error);
    if (ok && blame->commit.text[0])
        return true;
    if (lacks_own)
        return fail_with(error, "%s", lack.text);
    if (ok && is_own)
        return fail_with(error, "commit %.12s added this line, which has no earlier history",
                         own.text);
    return ok && fail_with(error, "this line is not committed yet");
}
