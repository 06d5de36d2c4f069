#include "app/past_searches.h"

#include "base/limits.h"
#include "io/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* A file that outgrows this loses its older half. */
#define LARGEST_FILE (32 * KIB)

static bool find_file(const Options *options, Buffer *path) {
    Slice choice = slice_of(getenv("LESSHISTFILE"));
    if (options->is_secure || slice_is(choice, "-") || slice_is(choice, "/dev/null"))
        return false;
    char *folder = path_xdg("XDG_STATE_HOME", ".local/state");
    if (folder)
        buffer_printf(path, "%s/searches", folder);
    free(folder);
    return path->len > 0 && !path->failed;
}

void past_searches_load(const Options *options, History *history) {
    Buffer path = {0};
    Buffer text = {0};
    if (find_file(options, &path) && file_read(buffer_text(&path), MIB, &text, NULL))
        for (Slice rest = buffer_slice(&text); rest.len > 0;)
            history_add(history, slice_head(slice_cut(&rest, '\n'), LIMIT_PATTERN_BYTES));
    buffer_free(&path);
    buffer_free(&text);
}

static void drop_older_half(const char *path) {
    Buffer text = {0};
    Buffer fresh = {0};
    buffer_printf(&fresh, "%s.%ld", path, (long)getpid());
    file_read(path, MIB, &text, NULL);
    Slice newer = slice_from(buffer_slice(&text), sub_size(text.len, LARGEST_FILE / 2));
    slice_cut(&newer, '\n');
    if (!fresh.failed && !text.failed &&
        !(file_write(buffer_text(&fresh), newer, NULL) && rename(buffer_text(&fresh), path) == 0))
        unlink(buffer_text(&fresh));
    buffer_free(&text);
    buffer_free(&fresh);
}

/* Under sudo, the home may still be the user's, where root must leave nothing of its own. */
static bool is_at_home(void) {
    const char *home = getenv("HOME");
    struct stat status;
    return !home || (stat(home, &status) == 0 && status.st_uid == geteuid());
}

void past_searches_add(const Options *options, Slice pattern) {
    Buffer path = {0};
    Buffer line = {0};
    buffer_add(&line, pattern);
    buffer_add_byte(&line, '\n');
    int fd = -1;
    if (!line.failed && find_file(options, &path) && is_at_home() &&
        folder_make_way(buffer_text(&path), 0700))
        fd = open(buffer_text(&path),
                  O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
    if (fd >= 0 && file_write_all(fd, buffer_slice(&line)) &&
        lseek(fd, 0, SEEK_CUR) > (off_t)LARGEST_FILE)
        drop_older_half(buffer_text(&path));
    file_close(&fd);
    buffer_free(&path);
    buffer_free(&line);
}
