#include "io/store.h"

#include "base/limits.h"
#include "base/require.h"
#include "io/file.h"
#include "io/thread.h"

#include <errno.h>
#include <unistd.h>

/* Small enough to stay in the processor's cache between reading and parsing. */
#define CHUNK_BYTES (128 * KIB)

/* Large enough that starting a thread for each costs nothing to speak of. */
#define SPILLED_BYTES (1 * MIB)

void store_init(Store *store, size_t memory) {
    *store = (Store){.spill.fd = -1, .memory = memory};
}

static void await_spill(Spill *spill) {
    REQUIRE(!spill->is_running || spill->home == spill);
    if (spill->is_running)
        pthread_join(spill->thread, NULL);
    spill->is_running = false;
}

void store_free(Store *store) {
    await_spill(&store->spill);
    file_close(&store->spill.fd);
    buffer_free(&store->spill.bytes);
    buffer_free(&store->window);
}

static void *write_spill(void *context) {
    Spill *spill = context;
    if (lseek(spill->fd, (off_t)spill->base, SEEK_SET) < 0 ||
        !file_write_all(spill->fd, buffer_slice(&spill->bytes)))
        spill->failure = errno;
    return NULL;
}

static bool spill_window(Store *store, Error *error) {
    Spill *spill = &store->spill;
    await_spill(spill);
    if (spill->fd < 0 && (spill->fd = file_open_unlinked()) < 0)
        spill->failure = errno;
    if (spill->failure)
        return fail_with(error, "cannot keep the input in a temporary file (see TMPDIR): %s",
                         strerror(spill->failure));
    if (spill->bytes.len > SPILLED_BYTES + CHUNK_BYTES)
        buffer_free(&spill->bytes); /* the first window is larger than the rest need to be */
    Buffer written = spill->bytes;
    spill->bytes = store->window;
    spill->base = store->base;
    store->base += store->window.len;
    store->window = written;
    store->window.len = 0;
    spill->home = spill;
    spill->is_running = thread_start_joinable(&spill->thread, write_spill, spill);
    if (!spill->is_running)
        write_spill(spill);
    return true;
}

char *store_space(Store *store, size_t *room, Error *error) {
    if (store_size(store) >= LIMIT_INPUT_BYTES) {
        error_set(error, "the input is larger than the limit of %d GiB",
                  (int)(LIMIT_INPUT_BYTES >> 30));
        return NULL;
    }
    size_t kept = store->spill.fd < 0 ? store->memory : SPILLED_BYTES;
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

/* Adds the part of [*start, end) that lies in `bytes`, which begin at `base`. */
static void read_memory(const Buffer *bytes, uint64_t base, uint64_t *start, uint64_t end,
                        Buffer *out) {
    if (*start >= end || *start < base || *start >= base + bytes->len)
        return;
    Slice part = slice_range(buffer_slice(bytes), (size_t)(*start - base), (size_t)(end - base));
    buffer_add(out, part);
    *start += part.len;
}

bool store_read(const Store *store, uint64_t start, uint64_t end, Buffer *out, Error *error) {
    const Spill *spill = &store->spill;
    if (!buffer_reserve(out, (size_t)(end - start)))
        return fail_memory(error);
    while (start < end && start < spill->base) {
        size_t wanted = (size_t)((end < spill->base ? end : spill->base) - start);
        ssize_t got = pread(spill->fd, out->ptr + out->len, wanted, (off_t)start);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return fail_with(error, "cannot read the input back: %s", strerror(got ? errno : EIO));
        out->len += (size_t)got;
        start += (uint64_t)got;
    }
    read_memory(&spill->bytes, spill->base, &start, end, out);
    read_memory(&store->window, store->base, &start, end, out);
    return start == end || fail_with(error, "cannot read the input back: it was dropped");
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
