/* git's patches cut into one chunk for each file, so that several can be merged by path. */
#pragma once

#include "base/sink.h"
#include "base/vec.h"
#include "io/store.h"
#include "patch/header.h"

/* All borrowed. The paths differ only in a rename. */
typedef struct {
    Slice text, path, old_path;
} ChunkText;

/* Zeroed but for the first two. Owns the rest. */
typedef struct {
    bool (*take)(void *context, ChunkText chunk);
    void *context;
    Buffer pending;
    size_t scanned;
    bool has_refused; /* memory ran out, or `take` failed */
    Header header;
} Cutter;

/* Where to stream the patch. */
Sink cutter_sink(Cutter *cutter);
/* Takes the last chunk if all went `well`, and frees the cutter. */
bool cutter_finish(Cutter *cutter, bool well);

typedef struct {
    char *path, *old_path;
    uint64_t start, end;
} Chunk;

/* Owns everything. Like its store, it must not be moved. */
typedef struct {
    Store text;
    VEC(Chunk) list;
} Chunks;

void chunks_init(Chunks *chunks);
void chunks_free(Chunks *chunks);
bool chunks_add(Chunks *chunks, ChunkText chunk, Error *error);
/* Adds a chunk that is only a header: git's first line for `path`, and then `lines`. */
bool chunks_add_header(Chunks *chunks, const char *path, const char *lines, Error *error);
/* By path. The two chunks of a change of type stay in order. */
void chunks_sort(Chunks *chunks);
/* The result borrows from `chunks`, and from `text`, whose contents it replaces. */
bool chunks_read(const Chunks *chunks, size_t index, Buffer *text, ChunkText *out, Error *error);
