#include "io/paged.h"

#include "base/limits.h"
#include "base/vec.h"
#include "io/file.h"

#include <sys/mman.h>

/* What is spilled at a time: a multiple of any system's page. */
#define STEP_BYTES (128 * KIB)

static size_t whole_steps(size_t bytes) {
    return bytes / STEP_BYTES * STEP_BYTES;
}

static bool map_file(const Pages *pages, char *at, size_t start, size_t end) {
    return start == end || mmap(at + start, end - start, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_FIXED, pages->fd, (off_t)start) != MAP_FAILED;
}

/* Spills all but the last step or two of the `used` bytes, which are likely to change. They are
 * written, not stored through the mapping, so that a full disk is an error and not a signal. */
static void spill(Pages *pages, char *at, size_t used) {
    size_t end = sub_size(whole_steps(used), STEP_BYTES);
    if (!pages->may_spill || end <= pages->spilled)
        return;
    pages->may_spill =
        file_write_all(pages->fd, (Slice){at + pages->spilled, end - pages->spilled}) &&
        map_file(pages, at, pages->spilled, end);
    /* Searches of a growing array would in time bring all of it back. */
    madvise(at, pages->spilled, MADV_DONTNEED);
    if (pages->may_spill)
        pages->spilled = end;
}

static bool move(Pages *pages, void **array, size_t used, size_t size) {
    char *old = *array;
    char *at = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (at == MAP_FAILED)
        return false;
#ifdef MADV_NOHUGEPAGE
    madvise(at, size, MADV_NOHUGEPAGE);
#endif
    if (!map_file(pages, at, 0, pages->spilled)) {
        munmap(at, size);
        return false;
    }
    if (used > pages->spilled)
        memcpy(at + pages->spilled, old + pages->spilled, used - pages->spilled);
    if (pages->mapped > 0) {
        munmap(old, pages->mapped);
    } else {
        free(old);
        pages->fd = file_open_unlinked();
        pages->may_spill = pages->fd >= 0;
    }
    pages->mapped = size;
    *array = at;
    return true;
}

void *pages_grow(Pages *pages, void *at, size_t *room, size_t len, size_t extra, size_t item_size) {
    size_t most = SIZE_MAX / 4 / item_size;
    if (len > most || extra > most - len)
        return at;
    size_t used = len * item_size;
    size_t wanted = whole_steps((len + extra) * item_size) + STEP_BYTES;
    if (pages->mapped == 0 && (!pages->may_spill || wanted <= 2 * STEP_BYTES))
        return vec_grow(at, room, len, extra, item_size);
    if (wanted > pages->mapped && !move(pages, &at, used, 2 * wanted))
        return at;
    spill(pages, at, used);
    *room = wanted / item_size;
    return at;
}

void pages_free(Pages *pages, void *at) {
    if (pages->mapped > 0) {
        munmap(at, pages->mapped);
        file_close(&pages->fd);
    } else {
        free(at);
    }
    *pages = (Pages){0};
}
