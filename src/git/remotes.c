#include "git/remotes.h"

#include "base/limits.h"
#include "git/work.h"

static bool read_answer(Git git, const char *const args[], Buffer *out) {
    out->len = 0;
    bool ok = work_ask(git, args, SLICE(""), LIMIT_CONFIG_BYTES, out);
    out->len = ok ? out->len - slice_ends(buffer_slice(out), "\n") : 0;
    return buffer_text(out)[0] != '\0';
}

void git_list_remotes(Git git, Strings *out) {
    Buffer names = {0};
    read_answer(git, GIT_ARGS("remote"), &names);
    for (Slice rest = buffer_slice(&names); rest.len > 0;)
        strings_add(out, slice_cut(&rest, '\n'));
    out->failed |= names.failed;
    buffer_free(&names);
}

bool git_read_remote(Git git, const char *remote, bool is_rewritten, Buffer *out) {
    if (is_rewritten)
        return read_answer(git, GIT_ARGS("remote", "get-url", "--", remote), out);
    Buffer key = {0};
    buffer_printf(&key, "remote.%s.url", remote);
    /* Of several, git fetches from the first. */
    bool ok = read_answer(git, GIT_ARGS("config", "--get-all", buffer_text(&key)), out);
    out->len = min_size(out->len, slice_find_byte(buffer_slice(out), '\n'));
    buffer_text(out);
    out->failed |= key.failed;
    buffer_free(&key);
    return ok;
}

bool git_fetch(Git git, Fetch fetch, Error *error) {
    /* ssh would open the terminal for a passphrase, and be stopped for good. */
    static const char *const silent[] = {"GIT_TERMINAL_PROMPT=0", "SSH_ASKPASS_REQUIRE=force",
                                         "SSH_ASKPASS=false", NULL};
    GitCommand command = {.paths = git_locate(git, error),
                          .args = GIT_ARGS("-c", "fetch.writeCommitGraph=false", "fetch", "--quiet",
                                           "--no-tags", "--no-prune", "--no-write-fetch-head",
                                           "--no-recurse-submodules", "--no-auto-gc",
                                           "--refmap=", "--", fetch.remote, fetch.what),
                          .may_fetch = true,
                          .variables = fetch.may_ask ? NULL : silent};
    pid_t pid;
    if (!command.paths)
        return false;
    if (!fetch.may_ask)
        return command_run(command, (Exchange){.stop = git.stop, .is_patient = true}, error) == 0;
    return command_start(command, (ChildStreams){CHILD_NULL, CHILD_NULL, CHILD_INHERIT}, &pid,
                         error) &&
           child_wait(pid, "git fetch", error) == 0;
}

bool git_set_ref(Git git, const char *ref, const char *id, Error *error) {
    return git_run(git, GIT_ARGS("update-ref", "--", ref, id), SLICE(""), 0, NULL, error);
}
