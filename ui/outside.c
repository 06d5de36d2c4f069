#include "outside.h"

#include "base/limits.h"
#include "io/child.h"
#include "io/file.h"
#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <wordexp.h>

/* Terminals drop longer clipboard sequences, some of them noisily. */
#define LONGEST_OSC_52 (512 * KIB)
enum { MOST_EDITOR_WORDS = 32 };

static bool is_among(Slice name, const char *names) {
    for (Slice rest = slice_of(names); rest.len > 0;)
        if (slice_equal(slice_cut(&rest, ' '), name))
            return true;
    return false;
}

/* Most editors take "+LINE PATH"; some newer ones want "PATH:LINE". */
static void add_place(const char **argv, const char *path, size_t line, Buffer *word) {
    Slice name = slice_basename(slice_of(argv[0]));
    bool wants_goto = is_among(name, "code code-insiders codium cursor");
    bool joins = line > 0 && (wants_goto || is_among(name, "subl zed hx helix"));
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
bool editor_run(App *app, const char *path, size_t line, Error *error) {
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

static void add_base64(Buffer *out, Slice bytes) {
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t at = 0; at < bytes.len; at += 3) {
        size_t len = min_size(bytes.len - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (i < len ? (unsigned char)bytes.ptr[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buffer_add_byte(out, digits[i <= len ? group >> (18 - 6 * i) & 63 : 64]);
    }
}

static bool pipe_to(const char *variable, const char *const argv[], Slice text) {
    return (!variable || getenv(variable)) && child_run(argv, text, 0, NULL, NULL);
}

/* OSC 52 is the only way over SSH, but nothing acknowledges it, and tmux and some terminals ignore
 * it. So the local ways are tried as well. */
bool clipboard_set(Slice text) {
    Buffer sequence = {0};
    if (text.len <= LONGEST_OSC_52) {
        buffer_add_text(&sequence, "\033]52;c;");
        add_base64(&sequence, text);
        buffer_add_text(&sequence, "\a");
    }
    bool sent = sequence.len > 0 && !sequence.failed &&
                file_write_all(STDOUT_FILENO, buffer_slice(&sequence));
    buffer_free(&sequence);
    sent |= pipe_to("TMUX", (const char *const[]){"tmux", "load-buffer", "-w", "-", NULL}, text) ||
            pipe_to("TMUX", (const char *const[]){"tmux", "load-buffer", "-", NULL}, text);
    sent |=
        pipe_to("WAYLAND_DISPLAY", (const char *const[]){"wl-copy", NULL}, text) ||
        pipe_to("DISPLAY", (const char *const[]){"xclip", "-selection", "clipboard", NULL}, text) ||
        pipe_to("DISPLAY", (const char *const[]){"xsel", "--input", "--clipboard", NULL}, text) ||
        pipe_to(NULL, (const char *const[]){"pbcopy", NULL}, text);
    return sent;
}
