#include "git/revisions.h"

#include "base/limits.h"
#include "git/work.h"

static bool ask(Git git, const char *const args[], Buffer *out) {
    buffer_clear(out);
    bool ok = work_ask(git, args, SLICE(""), LIMIT_SOURCE_BYTES, out);
    while (out->len > 0 && (!ok || out->ptr[out->len - 1] == '\n'))
        out->len--;
    return buffer_text(out)[0] != '\0' && !out->failed;
}

static bool ask_about(Git git, const char *name, const char *option, Buffer *out) {
    buffer_clear(out);
    return name[0] != '-' && name[0] != '^' &&
           ask(git, GIT_ARGS("rev-parse", "--quiet", "--verify", option, name), out);
}

bool git_resolve_commit(Git git, const char *name, Buffer *out) {
    Buffer peeled = {0};
    buffer_printf(&peeled, "%s^{commit}", name);
    bool ok = ask_about(git, buffer_text(&peeled), "--revs-only", out);
    out->failed |= peeled.failed;
    buffer_free(&peeled);
    return ok && git_is_id(buffer_slice(out));
}

bool git_name_ref(Git git, const char *name, Buffer *out) {
    return ask_about(git, name, "--abbrev-ref", out);
}

void git_name_branch(Git git, Buffer *out) {
    /* With --short, a tag of the same name would change the answer. */
    if (!ask(git, GIT_ARGS("symbolic-ref", "--quiet", "HEAD"), out))
        buffer_add_text(out, "HEAD");
    Slice name = buffer_slice(out);
    if (slice_skip(&name, "refs/heads/"))
        memmove(out->ptr, name.ptr, out->len = name.len);
    buffer_text(out);
}

void git_name_user(Git git, Buffer *out) {
    const char *given = getenv("GIT_AUTHOR_NAME");
    const char *login = getenv("USER");
    Error error = {""};
    buffer_clear(out);
    if (given && given[0])
        buffer_add_text(out, given);
    else /* this one needs no repository */
        command_run((GitCommand){.args = GIT_ARGS("config", "user.name")},
                    (Exchange){.out = out, .limit = KIB, .stop = git.stop}, &error);
    out->failed |= error_blames_memory(&error);
    out->len -= slice_ends(buffer_slice(out), "\n");
    if (out->len == 0 && login)
        buffer_add_text(out, login);
    buffer_text(out);
}

#define LOG "log", "--no-show-signature", "--no-color", "--encoding=UTF-8"

bool git_read_message(Git git, const char *commit, Buffer *out) {
    return git_is_id(slice_of(commit)) &&
           ask(git, GIT_ARGS(LOG, "-1", "--format=%B", commit, "--"), out);
}

bool git_read_title(Git git, const char *commit, Buffer *out) {
    return git_is_id(slice_of(commit)) &&
           ask(git, GIT_ARGS(LOG, "-1", "--format=%s", commit, "--"), out);
}

bool git_list_commits(Git git, const char *base, const char *head, Buffer *out) {
    return git_is_id(slice_of(base)) && git_is_id(slice_of(head)) &&
           ask(git, GIT_ARGS(LOG, "--format=%H %s", head, "--not", base, "--"), out);
}

void git_list_past_commits(Git git, const char *base, const char *head, const char *branch,
                           Strings *out) {
    Buffer ref = {0};
    Buffer tips = {0};
    Buffer ids = {0};
    buffer_printf(&ref, "refs/heads/%s", branch);
    if (ask(git, GIT_ARGS("rev-list", "--walk-reflogs", buffer_text(&ref), "--"), &tips))
        buffer_add_byte(&tips, '\n');
    buffer_printf(&tips, "%s\n^%s\n", head, base);
    work_ask(git, GIT_ARGS("rev-list", "--ignore-missing", "--stdin"), buffer_slice(&tips),
             LIMIT_SOURCE_BYTES, &ids);
    for (Slice rest = buffer_slice(&ids); rest.len > 0;)
        strings_add(out, slice_cut(&rest, '\n'));
    strings_sort(out);
    out->failed |= ref.failed || tips.failed || ids.failed;
    buffer_free(&ref);
    buffer_free(&tips);
    buffer_free(&ids);
}

bool git_find_fork(Git git, const char *head, const Strings *others, Buffer *out) {
    const char *args[8] = {"merge-base", "--", head};
    for (size_t i = 0, at = 3; i < others->len && at + 1 < COUNT_OF(args); i++)
        args[at++] = others->at[i];
    return ask(git, args, out);
}

/* Adds `prefix` and `name` together, if that is a branch. */
static void add_if_branch(Git git, const char *kind, const char *prefix, Slice name, Strings *out) {
    Buffer ref = {0};
    Buffer id = {0};
    buffer_printf(&ref, "%s%s%.*s", kind, prefix, SLICE_ARGS(name));
    if (name.len > 0 && git_resolve_commit(git, buffer_text(&ref), &id))
        strings_add(out, slice_from(buffer_slice(&ref), strlen(kind)));
    out->failed |= ref.failed || id.failed;
    buffer_free(&ref);
    buffer_free(&id);
}

void git_list_default_branches(Git git, Strings *out) {
    Buffer remote = {0};
    Buffer configured = {0};
    ask(git, GIT_ARGS("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"), &remote);
    ask(git, GIT_ARGS("config", "init.defaultBranch"), &configured);
    Slice names[] = {buffer_slice(&remote), buffer_slice(&configured), SLICE("main"),
                     SLICE("master"), SLICE("trunk")};
    slice_skip(&names[0], "refs/remotes/origin/");
    for (size_t i = 0; i < COUNT_OF(names) && out->len == 0; i++) {
        if (names[i].len == 0)
            continue;
        add_if_branch(git, "refs/remotes/", "origin/", names[i], out);
        add_if_branch(git, "refs/heads/", "", names[i], out);
    }
    out->failed |= remote.failed || configured.failed;
    buffer_free(&remote);
    buffer_free(&configured);
}

bool git_are_in_line(Git git, const char *a, const char *b, bool *ran_out) {
    Buffer fork = {0};
    bool are = git_is_id(slice_of(a)) && git_is_id(slice_of(b)) &&
               ask(git, GIT_ARGS("merge-base", a, b), &fork) &&
               (slice_starts(buffer_slice(&fork), a) || slice_starts(buffer_slice(&fork), b));
    *ran_out |= fork.failed;
    buffer_free(&fork);
    return are;
}
