#include "stage/chunks.h"

#include "base/limits.h"
#include "diff/quote.h"

/* Anything else between files, such as "* Unmerged path", is dropped. */
static bool hand_over(Cutter *cutter, Slice text) {
    Slice rest = text;
    if (!header_open(&cutter->header, slice_cut(&rest, '\n')))
        return true;
    while (rest.len > 0 && header_take(&cutter->header, slice_cut(&rest, '\n')))
        continue;
    ChunkText chunk = {.text = text};
    return header_paths(&cutter->header, &chunk.old_path, &chunk.path) &&
           cutter->take(cutter->context, chunk);
}

static bool cut(void *context, Slice bytes) {
    Cutter *cutter = context;
    Buffer *pending = &cutter->pending;
    buffer_add(pending, bytes);
    size_t start = 0;
    bool ok = !pending->failed;
    while (ok) {
        Slice line = slice_from(buffer_slice(pending), cutter->scanned);
        size_t end = slice_find_byte(line, '\n');
        if (end == NONE)
            break;
        if (slice_starts(line, "diff --") || slice_starts(line, "* Unmerged path ")) {
            ok = hand_over(cutter, slice_range(buffer_slice(pending), start, cutter->scanned));
            start = cutter->scanned;
        }
        cutter->scanned += end + 1;
    }
    if (start > 0)
        memmove(pending->ptr, pending->ptr + start, pending->len - start);
    pending->len -= start;
    cutter->scanned -= start;
    cutter->has_refused = !ok;
    return ok;
}

Sink cutter_sink(Cutter *cutter) {
    return (Sink){cut, cutter};
}

bool cutter_finish(Cutter *cutter, bool well) {
    bool ok = well && hand_over(cutter, buffer_slice(&cutter->pending));
    buffer_free(&cutter->pending);
    header_free(&cutter->header);
    return ok;
}

void chunks_init(Chunks *chunks) {
    *chunks = (Chunks){0};
    store_init(&chunks->text, MIB);
}

void chunks_free(Chunks *chunks) {
    for (size_t i = 0; i < chunks->list.len; i++) {
        free(chunks->list.at[i].path);
        free(chunks->list.at[i].old_path);
    }
    vec_free(&chunks->list);
    store_free(&chunks->text);
}

bool chunks_add(Chunks *chunks, ChunkText chunk, Error *error) {
    uint64_t start = store_size(&chunks->text);
    for (Slice rest = chunk.text; rest.len > 0;) {
        size_t room;
        char *space = store_space(&chunks->text, &room, error);
        if (!space)
            return false;
        room = min_size(room, rest.len);
        memcpy(space, rest.ptr, room);
        store_commit(&chunks->text, room);
        rest = slice_from(rest, room);
    }
    Chunk kept = {slice_dup(chunk.path), slice_dup(chunk.old_path), start,
                  store_size(&chunks->text)};
    if (kept.path && kept.old_path && vec_push(&chunks->list, kept))
        return true;
    free(kept.path);
    free(kept.old_path);
    return fail_memory(error);
}

bool chunks_add_header(Chunks *chunks, const char *path, const char *lines, Error *error) {
    Buffer text = {0};
    buffer_add_text(&text, "diff --git ");
    quote_add_name(&text, "a/", path, " ");
    buffer_add_byte(&text, ' ');
    quote_add_name(&text, "b/", path, " ");
    buffer_printf(&text, "\n%s\n", lines);
    ChunkText chunk = {buffer_slice(&text), slice_of(path), slice_of(path)};
    bool ok = text.failed ? fail_memory(error) : chunks_add(chunks, chunk, error);
    buffer_free(&text);
    return ok;
}

static int compare_chunks(const void *first, const void *second) {
    const Chunk *a = first;
    const Chunk *b = second;
    int order = strcmp(a->path, b->path);
    return order ? order : (a->start > b->start) - (a->start < b->start);
}

void chunks_sort(Chunks *chunks) {
    if (chunks->list.len > 0)
        qsort(chunks->list.at, chunks->list.len, sizeof(Chunk), compare_chunks);
}

bool chunks_read(const Chunks *chunks, size_t index, Buffer *text, ChunkText *out, Error *error) {
    const Chunk *chunk = &chunks->list.at[index];
    buffer_clear(text);
    bool ok = store_read(&chunks->text, chunk->start, chunk->end, text, error);
    *out = (ChunkText){buffer_slice(text), slice_of(chunk->path), slice_of(chunk->old_path)};
    return ok;
}
