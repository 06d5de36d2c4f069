#include "io/store.h"

#include "base/limits.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

/* Small enough to stay in the processor's cache between reading, parsing and spilling. */
#define CHUNK_BYTES (128 * KIB)

void store_init(Store *store, size_t memory) {
    *store = (Store){.spill = -1, .memory = memory};
}

void store_free(Store *store) {
    if (store->spill >= 0)
        close(store->spill);
    buffer_free(&store->window);
    store->spill = -1;
}

static bool is_in_memory(const char *folder) {
#ifdef __linux__
    struct statfs system;
    return statfs(folder, &system) == 0 &&
           (system.f_type == TMPFS_MAGIC || (unsigned long)system.f_type == RAMFS_MAGIC);
#else
    (void)folder;
    return false;
#endif
}

static int open_unlinked(const char *folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/twain-XXXXXX", folder);
    int fd = mkstemp(path);
    if (fd >= 0) {
        unlink(path);
        fcntl(fd, F_SETFD, FD_CLOEXEC);
    }
    return fd;
}

/* Spilling to a RAM-backed /tmp would only hide the memory, so such a folder is the last resort. */
static int open_spill(void) {
    const char *folders[] = {getenv("TMPDIR"), "/var/tmp", "/tmp"};
    for (int last_resort = 0; last_resort < 2; last_resort++)
        for (size_t i = 0; i < COUNT_OF(folders); i++) {
            if (!folders[i] || !folders[i][0] || (!last_resort && is_in_memory(folders[i])))
                continue;
            int fd = open_unlinked(folders[i]);
            if (fd >= 0)
                return fd;
        }
    return -1;
}

static bool spill_window(Store *store, Error *error) {
    if (store->spill < 0)
        store->spill = open_spill();
    if (store->spill < 0 || lseek(store->spill, (off_t)store->base, SEEK_SET) < 0 ||
        !file_write_all(store->spill, buffer_slice(&store->window)))
        return fail_with(error, "cannot keep the input in a temporary file (see TMPDIR): %s",
                         strerror(errno));
    store->base += store->window.len;
    store->window.len = 0;
    return true;
}

char *store_space(Store *store, size_t *room, Error *error) {
    if (store_size(store) >= LIMIT_INPUT_BYTES) {
        error_set(error, "the input is larger than the limit of %d GiB",
                  (int)(LIMIT_INPUT_BYTES >> 30));
        return NULL;
    }
    size_t kept = store->spill < 0 ? store->memory : CHUNK_BYTES / 2;
    if (store->window.len >= kept && !spill_window(store, error))
        return NULL;
    if (!buffer_reserve(&store->window, CHUNK_BYTES)) {
        error_set(error, "out of memory");
        return NULL;
    }
    *room = CHUNK_BYTES;
    return store->window.ptr + store->window.len;
}

Slice store_commit(Store *store, size_t len) {
    store->window.len += len;
    return slice_from(buffer_slice(&store->window), store->window.len - len);
}

bool store_read(const Store *store, uint64_t start, uint64_t end, Buffer *out, Error *error) {
    if (!buffer_reserve(out, (size_t)(end - start)))
        return fail_memory(error);
    while (start < end && start < store->base) {
        size_t wanted = (size_t)((end < store->base ? end : store->base) - start);
        ssize_t got = pread(store->spill, out->ptr + out->len, wanted, (off_t)start);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return fail_with(error, "cannot read the input back: %s", strerror(got ? errno : EIO));
        out->len += (size_t)got;
        start += (uint64_t)got;
    }
    if (start < end)
        buffer_add(out, slice_range(buffer_slice(&store->window), (size_t)(start - store->base),
                                    (size_t)(end - store->base)));
    return true;
}

void store_forget(Store *store, uint64_t offset) {
    if (offset <= store->base)
        return;
    size_t dropped = (size_t)(offset - store->base);
    if (dropped < store->window.len / 2)
        return; /* moving the rest each time would be quadratic */
    store->window.len -= dropped;
    memmove(store->window.ptr, store->window.ptr + dropped, store->window.len);
    store->base = offset;
}
