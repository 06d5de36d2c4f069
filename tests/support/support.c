#include "support/support.h"

#include "io/file.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void assert_slice_at(Slice actual, const char *expected, const char *file, int line) {
    if (slice_is(actual, expected))
        return;
    print_error("expected:\n%s\nbut got:\n%.*s\n", expected, SLICE_ARGS(actual));
    _fail(file, line);
}

void assert_holds_at(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part, text);
    _fail(file, line);
}

size_t random_below(Random *random, size_t bound) {
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return (size_t)((mixed ^ (mixed >> 31)) % bound);
}

static void isolate_environment(const char *home) {
    static const char *const unset[] = {
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_PAGER",
        "GIT_EDITOR",
        "GIT_PREFIX",
        "GIT_CONFIG_PARAMETERS",
        "PAGER",
        "NO_COLOR",
        "COLORTERM",
        "COLORFGBG",
        "COLUMNS",
        "LINES",
        "VISUAL",
        "EDITOR",
        "TMUX",
        "XDG_CONFIG_HOME",
        "XDG_STATE_HOME",
        "LESS",
        "LESSSECURE",
        "LESSHISTFILE",
        "WAYLAND_DISPLAY",
        "DISPLAY",
        "XDG_CACHE_HOME",
        "STY",
        "SSH_CONNECTION",
    };
    for (size_t i = 0; i < COUNT_OF(unset); i++)
        unsetenv(unset[i]);
    setenv("HOME", home, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    /* Otherwise each commit starts a second git. */
    setenv("GIT_CONFIG_COUNT", "1", 1);
    setenv("GIT_CONFIG_KEY_0", "maintenance.auto", 1);
    setenv("GIT_CONFIG_VALUE_0", "false", 1);
    setenv("GIT_AUTHOR_NAME", "Test", 1);
    setenv("GIT_COMMITTER_NAME", "Test", 1);
    setenv("GIT_AUTHOR_EMAIL", "test@example.com", 1);
    setenv("GIT_COMMITTER_EMAIL", "test@example.com", 1);
    setlocale(LC_CTYPE, "C.UTF-8");
}

int scratch_enter(void **state) {
    char root[] = "/tmp/twain-test-XXXXXX";
    if (!mkdtemp(root) || chdir(root) != 0 || mkdir("home", 0777) != 0 || mkdir("work", 0777) != 0)
        return -1;
    char home[sizeof root + 8];
    snprintf(home, sizeof home, "%s/home", root);
    isolate_environment(home);
    *state = strdup(root);
    return chdir("work");
}

int scratch_leave(void **state) {
    char *root = *state;
    int status =
        chdir("/") | shell(NULL, "d=%s; rm -rf $d 2>&1 || { chmod -R u+rwX $d; rm -rf $d; }", root);
    free(root);
    return status;
}

void write_file(const char *path, Slice bytes) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(file_write_all(fileno(file), bytes));
    assert_int_equal(fclose(file), 0);
}

int shell(Buffer *out, const char *format, ...) {
    char *command = NULL;
    va_list args;
    va_start(args, format);
    int len = vasprintf(&command, format, args);
    va_end(args);
    assert_true(len >= 0);
    FILE *pipe = popen(command, "r");
    free(command);
    assert_non_null(pipe);
    Buffer discarded = {0};
    out = out ? out : &discarded;
    buffer_clear(out);
    assert_true(file_read_fd(fileno(pipe), "output", SIZE_MAX - 1, out, NULL));
    buffer_free(&discarded);
    int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

const char *output_of(const char *command) {
    static Buffer output;
    int status = shell(&output, "%s", command);
    if (status != 0)
        fail_msg("status %d from: %s\n%s", status, command, buffer_text(&output));
    return buffer_text(&output);
}
