#include "panes/editor.h"

#include "base/limits.h"
#include "io/child.h"
#include "io/file.h"
#include "panes/reload.h"
#include "term/signals.h"
#include "view/move/locate.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <wordexp.h>

enum { MOST_EDITOR_WORDS = 32 };

/* Most editors take "+LINE PATH"; some newer ones want "PATH:LINE". */
static void add_place(const char **argv, const char *path, size_t line, Buffer *word) {
    Slice name = slice_basename(slice_of(argv[0]));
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

static bool run_on_terminal(App *app, const char *const argv[], Error *error) {
    int tty = open("/dev/tty", O_RDWR | O_CLOEXEC);
    screen_leave(app->screen);
    signals_yield_terminal(true);
    pid_t pid;
    ChildStreams streams = {tty >= 0 ? tty : app->tty.fd, CHILD_INHERIT, STDOUT_FILENO};
    bool ok = child_start(argv, streams, &pid, error) && child_wait(pid, argv[0], error) == 0;
    signals_yield_terminal(false);
    if (tty >= 0)
        close(tty);
    app_resume_screen(app);
    return ok;
}

/* The user's setting is split into words here, so that no shell ever sees the path. */
static bool editor_run(App *app, const char *path, size_t line, Error *error) {
    const char *editor = getenv("VISUAL");
    editor = editor && editor[0] ? editor : getenv("EDITOR");
    editor = editor && editor[0] ? editor : "vi";
    wordexp_t words = {0};
    if (wordexp(editor, &words, WRDE_NOCMD) != 0)
        return fail_with(error, "the editor setting '%s' is more than a program and its options",
                         editor);
    const char *argv[MOST_EDITOR_WORDS + 3] = {0};
    Buffer word = {0};
    for (size_t i = 0; i < min_size(words.we_wordc, MOST_EDITOR_WORDS); i++)
        argv[i] = words.we_wordv[i];
    if (argv[0])
        add_place(argv, path, line, &word);
    bool ok = argv[0] ? run_on_terminal(app, argv, error)
                      : fail_with(error, "the editor setting is blank");
    buffer_free(&word);
    wordfree(&words);
    return ok;
}

bool editor_edit_text(App *app, Buffer *text, Error *error) {
    const char *folder = getenv("TMPDIR");
    Buffer path = {0};
    buffer_printf(&path, "%s/twain-note-XXXXXX", folder && folder[0] == '/' ? folder : "/tmp");
    int fd = path.failed ? -1 : mkstemp(path.ptr);
    Buffer edited = {0};
    bool ok = (fd >= 0 && file_write_all(fd, buffer_slice(text))) ||
              fail_with(error, "cannot make a file for the editor: %s", strerror(errno));
    if (fd >= 0) {
        close(fd);
        ok = ok && editor_run(app, path.ptr, 0, error);
        /* What was saved is kept even if the editor then failed. */
        if (file_read(path.ptr, LIMIT_COPY_BYTES, &edited, ok ? error : NULL) &&
            (ok || edited.len > 0)) {
            buffer_clear(text);
            buffer_add(text, slice_trim(buffer_slice(&edited)));
        } else {
            ok = false;
        }
        unlink(path.ptr);
    }
    buffer_free(&edited);
    buffer_free(&path);
    return ok;
}

void editor_open_current_line(App *app) {
    View *view = app_view(app);
    Item item;
    Error error;
    if (!app_file_item(app, &item))
        return;
    char *found = origin_locate(&app->input->origin, SIDE_NEW,
                                outline_path(view->outline, view_file(view, item.file)), &error);
    char *path =
        found ? realpath(found, NULL) : NULL; /* absolute, so it cannot pass for an option */
    if (found && !path)
        error_set(&error, "%s: %s", found, strerror(errno));
    if (!path || !editor_run(app, path,
                             locate_on_disk(view, item.file, locate_new_number(view, &item), path),
                             &error)) {
        error_set(&error, "cannot edit: %s", error.text);
        app_warn(app, error.text);
    } else if (app->input->kind == INPUT_COMPARE || app->input->is_uncommitted) {
        reload_start(app, true);
    }
    free(found);
    free(path);
}
