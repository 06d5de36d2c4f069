#include "patch/document.h"

#include "base/sorted.h"
#include "patch/indexer.h"
#include "patch/outliner.h"

void document_init(Document *document, size_t memory) {
    *document = (Document){.mail.stage = MAIL_SOUGHT};
    store_init(&document->store, memory);
    Outline *outline = &document->outline;
    document->checkpoints.pages = outline->files.pages = outline->commits.pages =
        outline->names.pages = (Pages){.may_spill = memory != SIZE_MAX};
}

void document_free(Document *document) {
    store_free(&document->store);
    outline_free(&document->outline);
    paged_free(&document->checkpoints);
    vec_free(&document->rulings);
    buffer_free(&document->partial);
    mail_free(&document->mail);
}

void document_keep_lines(Document *document) {
    document->mail.stage = MAIL_OFF;
}

static bool keep_status(Document *document, bool ok) {
    if (!ok && document->status == TW_OK)
        document->status = TW_NO_MEMORY;
    return ok;
}

static bool commit_plain(Document *document, size_t len, Error *error) {
    return indexer_take(document, store_commit(&document->store, len), error);
}

static bool add_plain(Document *document, Slice bytes, Error *error) {
    while (bytes.len > 0) {
        size_t room;
        char *space = store_space(&document->store, &room, error);
        if (!space)
            return false;
        room = min_size(room, bytes.len);
        memcpy(space, bytes.ptr, room);
        bytes = slice_from(bytes, room);
        if (!commit_plain(document, room, error))
            return false;
    }
    return true;
}

static bool add_and_free(Document *document, Buffer *decoded, Error *error) {
    bool ok =
        decoded->failed ? fail_memory(error) : add_plain(document, buffer_slice(decoded), error);
    buffer_free(decoded);
    return ok;
}

static bool add_decoded(Document *document, Slice bytes, Error *error) {
    Buffer decoded = {0};
    mail_decode(&document->mail, bytes, &decoded);
    return add_and_free(document, &decoded, error);
}

bool document_commit(Document *document, size_t len, Error *error) {
    if (document->mail.stage == MAIL_OFF)
        return keep_status(document, commit_plain(document, len, error));
    size_t room;
    const char *space = store_space(&document->store, &room, error);
    return keep_status(document, space && add_decoded(document, (Slice){space, len}, error));
}

bool document_add(Document *document, Slice bytes, Error *error) {
    return keep_status(document, document->mail.stage == MAIL_OFF
                                     ? add_plain(document, bytes, error)
                                     : add_decoded(document, bytes, error));
}

static bool index_last_lines(Document *document, Error *error) {
    Buffer decoded = {0};
    mail_finish(&document->mail, &decoded);
    return add_and_free(document, &decoded, error) && indexer_finish(document, error);
}

bool document_finish(Document *document, Error *error) {
    bool ok = document->status != TW_OK || index_last_lines(document, error);
    if (!document->outline.failed)
        outliner_finish(&document->outline, &document->parser);
    document->complete = true;
    return keep_status(document, ok);
}

size_t document_block_of(const Document *document, size_t line) {
    return last_at_most(&document->checkpoints, line);
}

size_t document_block_end(const Document *document, size_t block) {
    return block + 1 < document->checkpoints.len ? document->checkpoints.at[block + 1].first
                                                 : document->line_count;
}

uint64_t document_block_offset(const Document *document, size_t block) {
    return block < document->checkpoints.len ? document->checkpoints.at[block].offset
                                             : document->parsed_end;
}

uint64_t document_bytes_between(const Document *document, size_t first, size_t end) {
    if (first >= end)
        return 0;
    return document_block_offset(document, document_block_of(document, end - 1) + 1) -
           document_block_offset(document, document_block_of(document, first));
}

void document_forget(Document *document, size_t line) {
    if (document->line_count > 0)
        store_forget(&document->store,
                     document_block_offset(document, document_block_of(document, line)));
}

bool document_file_is_whole(const Document *document, size_t file) {
    const Outline *outline = &document->outline;
    return document->complete || file + 1 < outline->files.len ||
           (!outline->hunk_open && !outline->hunk_cut &&
            outline->files.at[file].end < document->line_count);
}

Span document_commit_span(const Document *document, size_t line) {
    const Outline *outline = &document->outline;
    size_t commit = outline_commit_before(outline, line);
    size_t next = commit == NONE ? 0 : commit + 1;
    return (Span){commit == NONE ? 0 : outline->commits.at[commit].first,
                  next < outline->commits.len ? outline->commits.at[next].first
                                              : document->line_count};
}

Span document_change_span(const Document *document, size_t line) {
    const Outline *outline = &document->outline;
    Span lines = document_commit_span(document, line);
    size_t commit = outline->has_sections ? outline_commit_before(outline, line) : NONE;
    if (commit != NONE && commit > 0 && outline->commits.at[commit].is_joined)
        lines.start = outline->commits.at[commit - 1].first;
    if (commit != NONE && commit + 1 < outline->commits.len &&
        outline->commits.at[commit + 1].is_joined)
        lines.end = document_commit_span(document, lines.end).end;
    return lines;
}
