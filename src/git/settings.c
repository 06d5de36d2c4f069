#include "git/settings.h"

#include "base/limits.h"
#include "base/require.h"
#include "git/command.h"

#include <stdlib.h>
#include <strings.h>

bool git_read_setting(Git git, const char *name, Buffer *value) {
    buffer_clear(value);
    REQUIRE(git_may_wait(git));
    GitCommand command = {.args = GIT_ARGS("config", "--null", "--get", name)};
    Error error = {""};
    bool is_set =
        command_run(command, (Exchange){.out = value, .limit = MIB, .stop = git.stop}, &error) == 0;
    value->failed |= !is_set && error_blames_memory(&error);
    value->len = is_set ? strlen(buffer_text(value)) : 0;
    return is_set;
}

void git_editor(Git git, Buffer *editor) {
    buffer_clear(editor);
    buffer_add_text(editor, getenv("GIT_EDITOR"));
    if (editor->len == 0)
        git_read_setting(git, "core.editor", editor);
    const char *others[] = {getenv("VISUAL"), getenv("EDITOR"), "vi"};
    for (size_t i = 0; editor->len == 0 && i < COUNT_OF(others); i++)
        buffer_add_text(editor, others[i]);
}

static bool is_among(const char *value, const char *const *words) {
    while (*words && strcasecmp(*words, value) != 0)
        words++;
    return *words != NULL;
}

static mode_t mode_named(const char *value) {
    if (is_among(value, (const char *[]){"group", "true", "yes", "on", "1", "", NULL}))
        return 0660;
    if (is_among(value, (const char *[]){"all", "world", "everybody", "2", NULL}))
        return 0664;
    mode_t mode = (mode_t)strtoul(value, NULL, 8) & 0666;
    return mode & 0066 ? mode | 0600 : 0;
}

mode_t git_shared_mode(Git git) {
    Buffer value = {0};
    mode_t mode = git_read_setting(git, "core.sharedRepository", &value)
                      ? mode_named(buffer_text(&value))
                      : 0;
    buffer_free(&value);
    return mode;
}
