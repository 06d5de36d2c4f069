#include "app/editor.h"

#include "app/terminal.h"
#include "base/limits.h"
#include "git/settings.h"
#include "io/file.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 8, SHELL_CANNOT_EXECUTE = 126, SHELL_CANNOT_FIND = 127 };

bool editor_find(const Config *config, Git git, Buffer *command, Error *error) {
    buffer_clear(command);
    buffer_add_text(command, config->options.editor);
    if (command->len == 0)
        git_editor(git, command);
    return !command->failed || fail_memory(error);
}

/* The command's first word, without quotes. */
static Slice program_of(const char *command) {
    Slice rest = slice_trim(slice_of(command));
    const char *end = slice_skip(&rest, "\"") ? "\"" : slice_skip(&rest, "'") ? "'" : " ";
    return slice_cut(&rest, end[0]);
}

/* Most editors take "+LINE PATH"; some newer ones want "PATH:LINE". */
static void add_place(const char **argv, Slice program, const char *path, size_t line,
                      Buffer *word) {
    Slice name = slice_basename(program);
    bool wants_goto = slice_index_in(name, "code code-insiders codium cursor", ' ') != NONE;
    bool joins = line > 0 && (wants_goto || slice_index_in(name, "subl zed hx helix", ' ') != NONE);
    while (*argv)
        argv++;
    if (joins && wants_goto)
        *argv++ = "--goto";
    if (line > 0) {
        buffer_printf(word, "%s%s%zu", joins ? path : "", joins ? ":" : "+", line);
        *argv++ = buffer_text(word);
    }
    if (!joins)
        *argv = path;
}

static bool run_on_terminal(App *app, const char *const argv[], Slice program, Error *error) {
    Error name;
    error_set(&name, "%.*s", SLICE_ARGS(program));
    int status =
        terminal_hand_over(app, (Handover){.name = name.text, .program = {.argv = argv}}, error);
    if (status == SHELL_CANNOT_EXECUTE || status == SHELL_CANNOT_FIND)
        error_set(error, "cannot run %s", name.text);
    return status == 0;
}

/* The setting is shell text, as it is to git. The path is an argument, which no shell parses.
 * With `exec`, no shell stays behind to die of a Ctrl-C that the editor takes in its stride. */
bool editor_run(App *app, const char *command, const char *path, size_t line, Error *error) {
    Slice program = program_of(command);
    if (program.len == 0)
        return fail_with(error, "the editor setting is blank");
    bool is_simple = !strpbrk(command, "|&;(){}\n") && slice_find_byte(program, '=') == NONE &&
                     !slice_is(program, ":") && !slice_is(program, "exec");
    Buffer script = {0};
    Buffer word = {0};
    buffer_printf(&script, "%s%s \"$@\"", is_simple ? "exec " : "", command);
    const char *argv[MOST_ARGUMENTS] = {"/bin/sh", "-c", buffer_text(&script), "twain"};
    add_place(argv, program, path, line, &word);
    bool ok = script.failed || word.failed ? fail_memory(error)
                                           : run_on_terminal(app, argv, program, error);
    buffer_free(&script);
    buffer_free(&word);
    return ok;
}

bool editor_edit_code(App *app, const char *command, Buffer *text, Error *error) {
    const char *folder = getenv("TMPDIR");
    Buffer path = {0};
    buffer_printf(&path, "%s/twain-note-XXXXXX", folder && folder[0] == '/' ? folder : "/tmp");
    int fd = path.failed ? -1 : mkstemp(path.ptr);
    bool is_made = fd >= 0;
    bool ok = (is_made && file_write_all(fd, buffer_slice(text))) ||
              fail_with(error, "cannot make a file for the editor: %s", strerror(errno));
    file_close(&fd);
    Buffer edited = {0};
    bool has_run = ok;
    ok = ok && editor_run(app, command, path.ptr, 0, error);
    /* What was saved is kept even if the editor then failed, and if we cannot read it. */
    bool is_read = has_run && file_read(path.ptr, LIMIT_COPY_BYTES, &edited, ok ? error : NULL);
    if (is_read && (ok || edited.len > 0)) {
        buffer_free(text);
        *text = edited;
    } else {
        buffer_free(&edited);
    }
    if (is_made && (is_read || !has_run))
        unlink(path.ptr);
    buffer_free(&path);
    return ok && is_read;
}

bool editor_edit_text(App *app, const char *command, Buffer *text, Error *error) {
    bool ok = editor_edit_code(app, command, text, error);
    Slice trimmed = slice_trim(buffer_slice(text));
    if (trimmed.len > 0)
        memmove(text->ptr, trimmed.ptr, trimmed.len);
    text->len = trimmed.len;
    return ok;
}
