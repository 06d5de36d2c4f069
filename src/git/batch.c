#include "git/batch.h"

#include "base/limits.h"
#include "io/file.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

/* "ID TYPE SIZE", or "NAME missing". */
enum { LONGEST_HEADING = 160 };

void batch_end(Batch *batch) {
    if (batch->pid == 0)
        return;
    file_close(&batch->to);
    file_close(&batch->from);
    child_kill(batch->pid);
    batch->pid = 0;
}

static bool start(Batch *batch, Error *error) {
    GitCommand command = {.args = GIT_ARGS("cat-file", "--batch")};
    int to[2] = {-1, -1};
    int from[2] = {-1, -1};
    pid_t pid;
    bool ok = child_pipe(to, error) && child_pipe(from, error) &&
              command_start(command, (ChildStreams){to[0], from[1], CHILD_NULL}, &pid, error);
    file_close(&to[0]);
    file_close(&from[1]);
    if (ok) {
        *batch = (Batch){pid, to[1], from[0]};
    } else {
        file_close(&to[1]);
        file_close(&from[0]);
    }
    return ok;
}

/* Reads some bytes, and moves `*len` past them. */
static bool read_more(const Batch *batch, char *bytes, size_t *len, size_t most, const Stop *stop,
                      Error *error) {
    if (!child_await(&(struct pollfd){.fd = batch->from, .events = POLLIN}, 1, "git", stop, error))
        return false;
    ssize_t got = read(batch->from, bytes + *len, most - *len);
    *len += got > 0 ? (size_t)got : 0;
    return got > 0 || (got < 0 && errno == EINTR) || fail_with(error, "git cat-file ended early");
}

static bool read_contents(const Batch *batch, Slice start, size_t size, Exchange exchange,
                          Error *error) {
    Buffer *out = exchange.out;
    if (size > exchange.limit)
        return fail_with(error, "the file is larger than the limit of %zu MiB",
                         exchange.limit / MIB);
    size_t end = out->len + size + strlen("\n");
    if (!buffer_reserve(out, end - out->len))
        return fail_memory(error);
    buffer_add(out, slice_head(start, end - out->len));
    while (out->len < end)
        if (!read_more(batch, out->ptr, &out->len, end, exchange.stop, error))
            return false;
    out->len--;
    return true;
}

typedef enum { ANSWER_BLOB, ANSWER_MISSING, ANSWER_BROKEN } Answer;

static Answer read_answer(const Batch *batch, Exchange exchange, Error *error) {
    char bytes[LONGEST_HEADING];
    size_t len = 0;
    while (len < sizeof bytes && slice_find_byte((Slice){bytes, len}, '\n') == NONE)
        if (!read_more(batch, bytes, &len, sizeof bytes, exchange.stop, error))
            return ANSWER_BROKEN;
    Slice rest = {bytes, len};
    Slice heading = slice_cut(&rest, '\n');
    size_t size;
    slice_cut(&heading, ' ');
    if (slice_skip(&heading, "blob ") && slice_take_number(&heading, SIZE_MAX / 2, &size))
        return read_contents(batch, rest, size, exchange, error) ? ANSWER_BLOB : ANSWER_BROKEN;
    error_set(error, "the repository lacks the file's blob");
    return slice_is(heading, "missing") ? ANSWER_MISSING : ANSWER_BROKEN;
}

bool batch_read(Batch *batch, Slice id, Exchange exchange, Error *error) {
    char request[LONGEST_HEADING];
    snprintf(request, sizeof request, "%.*s^{blob}\n", SLICE_ARGS(id));
    if (batch->pid > 0 && child_has_ended(batch->pid))
        batch_end(batch);
    if (batch->pid == 0 && !start(batch, error))
        return false;
    error_set(error, "git cat-file ended early");
    Answer answer = file_write_all(batch->to, slice_of(request))
                        ? read_answer(batch, exchange, error)
                        : ANSWER_BROKEN;
    /* The rest of an answer would be taken for the next. */
    if (answer == ANSWER_BROKEN)
        batch_end(batch);
    return answer == ANSWER_BLOB;
}
