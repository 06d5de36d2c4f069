/* Each device has a file of one line, such as "1767225600.250000000 light 24bit". */
#include "term/answers.h"

#include "io/file.h"
#include "term/device.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { LONGEST_RECORD = 100 };

static const char *const backgrounds[] = {
    [BACKGROUND_AUTO] = "unknown", [BACKGROUND_DARK] = "dark", [BACKGROUND_LIGHT] = "light"};
static const char *const depths[] = {
    [DEPTH_AUTO] = "unknown", [DEPTH_24BIT] = "24bit", [DEPTH_256] = "256"};

typedef struct {
    Buffer path;
    /* The next window gets the same device, and may have other colours. The time when the device
     * was made, or given to its user, tells the two apart. */
    Buffer birth;
} Record;

static bool record_find(Record *record) {
    struct stat device;
    int fd = device_of_streams();
    char *folder = fd >= 0 && fstat(fd, &device) == 0 ? path_xdg("XDG_CACHE_HOME", ".cache") : NULL;
    if (!folder)
        return false;
    buffer_printf(&record->path, "%s/terminal-%llu", folder, (unsigned long long)device.st_rdev);
    buffer_printf(&record->birth, "%lld.%09ld ", (long long)device.st_ctim.tv_sec,
                  device.st_ctim.tv_nsec);
    free(folder);
    return !record->path.failed && !record->birth.failed;
}

static void record_free(Record *record) {
    buffer_free(&record->path);
    buffer_free(&record->birth);
}

static unsigned choice_of(Slice word, const char *const *names, unsigned count) {
    for (unsigned choice = 0; choice < count; choice++)
        if (names[choice] && slice_is(word, names[choice]))
            return choice;
    return 0;
}

Answers answers_recall(void) {
    Record record = {0};
    Buffer text = {0};
    Answers answers = {0};
    if (record_find(&record) && file_read(buffer_text(&record.path), LONGEST_RECORD, &text, NULL)) {
        Slice rest = buffer_slice(&text);
        if (slice_skip(&rest, buffer_text(&record.birth))) {
            answers.background =
                choice_of(slice_cut(&rest, ' '), backgrounds, COUNT_OF(backgrounds));
            answers.depth = choice_of(slice_cut(&rest, '\n'), depths, COUNT_OF(depths));
        }
    }
    buffer_free(&text);
    record_free(&record);
    return answers;
}

/* Makes the cache folder and ours in it, but no home where there is none. */
static void make_folders(char *path) {
    char *file = strrchr(path, '/');
    *file = '\0';
    char *ours = strrchr(path, '/');
    *ours = '\0';
    mkdir(path, 0700);
    *ours = '/';
    mkdir(path, 0700);
    *file = '/';
}

void answers_remember(Answers answers) {
    Record record = {0};
    if (record_find(&record)) {
        const char *path = buffer_text(&record.path);
        make_folders(record.path.ptr);
        int fd =
            open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
        if (fd >= 0)
            dprintf(fd, "%s%s %s\n", buffer_text(&record.birth), backgrounds[answers.background],
                    depths[answers.depth]);
        file_close(&fd);
    }
    record_free(&record);
}
