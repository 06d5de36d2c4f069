#include "patch/document.h"

#include "base/limits.h"
#include "base/newlines.h"
#include "base/sorted.h"
#include "patch/colour.h"

/* A block is parsed again whole to reach one line, and a checkpoint costs about 50 bytes. */
enum { BLOCK_LINES = 256, BLOCK_BYTES = 65536 };

void document_init(Document *document, size_t memory) {
    *document = (Document){0};
    store_init(&document->store, memory);
}

void document_free(Document *document) {
    store_free(&document->store);
    outline_free(&document->outline);
    vec_free(&document->checkpoints);
    buffer_free(&document->partial);
}

static bool is_utf16(Slice line) {
    if (slice_starts(line, "\xFF\xFE") || slice_starts(line, "\xFE\xFF"))
        return true;
    static const Slice openings[] = {{"d\0i\0f\0f\0", 8},
                                     {"-\0-\0-\0 \0", 8},
                                     {"F\0r\0o\0m\0", 8},
                                     {"c\0o\0m\0m\0", 8},
                                     {"I\0n\0d\0e\0", 8}};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (slice_find(slice_head(line, openings[i].len + 1), openings[i]) != NONE)
            return true;
    return false;
}

static bool refuse(Document *document, TwStatus status) {
    document->status = status;
    return false;
}

static bool start_block(Document *document, Slice line, Error *error) {
    if (document->line_count == 0 && is_utf16(line)) {
        error_set(error, "the input is UTF-16, as PowerShell saves it; "
                         "convert it with: iconv -f UTF-16 -t UTF-8");
        return refuse(document, TW_UTF16);
    }
    if (document->line_count == 0 && slice_find(line, SLICE("\r+++ ")) != NONE &&
        slice_find(line, SLICE("\r@@ -")) != NONE) {
        error_set(error, "the input's lines end with CR alone; convert it with: tr '\\r' '\\n'");
        return refuse(document, TW_CR_ONLY);
    }
    if (document->line_count >= LIMIT_INPUT_LINES) {
        error_set(error, "the input has more than the limit of %u lines", LIMIT_INPUT_LINES);
        return refuse(document, TW_TOO_LARGE);
    }
    Checkpoint checkpoint = {.first = (uint32_t)document->line_count,
                             .parser = document->parser,
                             .offset = document->parsed_end};
    document->outline.split_text = false;
    return vec_push(&document->checkpoints, checkpoint) || fail_memory(error);
}

/* `head` is at least the part of the line that the parser looks at; `len` counts its newline. */
static inline bool take_line(Document *document, Slice head, size_t len, Parsed *parsed,
                             Error *error) {
    Checkpoint *block = document->checkpoints.len ? vec_last(&document->checkpoints) : NULL;
    if (document->checkpoints.len == 0 || document->line_count - block->first >= BLOCK_LINES ||
        document->parsed_end + len - block->offset > BLOCK_BYTES) {
        if (!start_block(document, head, error))
            return false;
        block = vec_last(&document->checkpoints);
    }
    parser_step(&document->parser, head, parsed);
    outline_take(&document->outline, (uint32_t)document->line_count, head, len, parsed,
                 &document->parser);
    block->split_text = document->outline.split_text;
    document->line_count++;
    document->parsed_end += len;
    return !document->outline.failed || fail_memory(error);
}

static bool keep_partial(Document *document, Slice bytes, Error *error) {
    buffer_add(&document->partial, slice_head(bytes, PARSER_LINE_HEAD - document->partial.len));
    return !document->partial.failed || fail_memory(error);
}

static bool take_partial(Document *document, uint64_t end, Error *error) {
    Slice head = buffer_slice(&document->partial);
    document->partial.len = 0;
    Parsed parsed;
    return take_line(document, head, (size_t)(end - document->parsed_end), &parsed, error);
}

/* Most lines start exactly as the one before them did, and so are of its kind. They need only be
 * counted, for as long as the hunk and the block have room. */
typedef struct {
    uint64_t start, mask; /* the bytes up to and including the marker */
    size_t most_lines, most_bytes;
    size_t lines, bytes;
    unsigned kind;
} Streak;

static inline uint64_t first_bytes(const char *line) {
    uint64_t word;
    memcpy(&word, line, sizeof word);
    return word;
}

static inline Streak start_streak(const Document *document, Slice line, const Parsed *parsed) {
    static const char masks[] = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0";
    size_t shared = sgr_skip(line, 0) + 1;
    if (parsed->markers != 1 || shared > sizeof(uint64_t) ||
        !outline_can_repeat(&document->outline))
        return (Streak){0};
    const Checkpoint *block = vec_last(&document->checkpoints);
    uint64_t mask = first_bytes(masks + sizeof(uint64_t) - shared);
    return (Streak){
        .start = first_bytes(line.ptr) & mask,
        .mask = mask,
        .most_lines = min_size(parser_room(&document->parser, parsed->kind),
                               block->first + BLOCK_LINES - document->line_count),
        .most_bytes = sub_size(BLOCK_BYTES, (size_t)(document->parsed_end - block->offset)),
        .kind = parsed->kind,
    };
}

static inline void end_streak(Document *document, const Streak *streak) {
    if (streak->lines == 0)
        return;
    parser_repeat(&document->parser, streak->kind, (uint32_t)streak->lines);
    outline_repeat(&document->outline, streak->kind, (uint32_t)streak->lines, streak->bytes);
    document->line_count += streak->lines;
    document->parsed_end += streak->bytes;
}

/* Takes the whole lines at the start of `*bytes`, and leaves the rest. */
static bool take_lines(Document *document, Slice *bytes, Error *error) {
    Newlines newlines = {.text = *bytes};
    /* A CR must be noted line by line, and a line's start is read as a whole word. */
    size_t streaks_end =
        slice_find_byte(*bytes, '\r') == NONE ? sub_size(bytes->len, sizeof(uint64_t)) : 0;
    Streak streak = {0};
    size_t start = 0;
    for (size_t end; (end = newlines_next(&newlines)) != NONE; start = end + 1) {
        Slice line = {bytes->ptr + start, end - start};
        if (streak.lines < streak.most_lines && start < streaks_end &&
            streak.bytes + line.len < streak.most_bytes &&
            (first_bytes(line.ptr) & streak.mask) == streak.start) {
            streak.lines++;
            streak.bytes += line.len + 1;
            continue;
        }
        end_streak(document, &streak);
        Parsed parsed;
        if (!take_line(document, line, line.len + 1, &parsed, error))
            return false;
        streak = start < streaks_end ? start_streak(document, line, &parsed) : (Streak){0};
    }
    end_streak(document, &streak);
    *bytes = slice_from(*bytes, start);
    return true;
}

static bool index_bytes(Document *document, Slice bytes, Error *error) {
    uint64_t size = store_size(&document->store);
    size_t len = document->partial.len > 0 ? slice_find_byte(bytes, '\n') : NONE;
    if (len != NONE) {
        Slice tail = slice_head(bytes, len);
        bytes = slice_from(bytes, len + 1);
        if (!keep_partial(document, tail, error) ||
            !take_partial(document, size - bytes.len, error))
            return false;
    }
    if (document->partial.len == 0 && !take_lines(document, &bytes, error))
        return false;
    if (size - document->parsed_end > LIMIT_LINE_BYTES) {
        error_set(error, "line %zu is longer than the limit of %zu MiB", document->line_count + 1,
                  LIMIT_LINE_BYTES / MIB);
        return refuse(document, TW_TOO_LARGE);
    }
    return keep_partial(document, bytes, error);
}

static bool keep_status(Document *document, bool ok) {
    if (!ok && document->status == TW_OK)
        document->status = TW_NO_MEMORY;
    return ok;
}

bool document_commit(Document *document, size_t len, Error *error) {
    return keep_status(document, index_bytes(document, store_commit(&document->store, len), error));
}

bool document_add(Document *document, Slice bytes, Error *error) {
    while (bytes.len > 0) {
        size_t room;
        char *space = store_space(&document->store, &room, error);
        if (!space)
            return keep_status(document, false);
        room = min_size(room, bytes.len);
        memcpy(space, bytes.ptr, room);
        bytes = slice_from(bytes, room);
        if (!document_commit(document, room, error))
            return false;
    }
    return true;
}

bool document_finish(Document *document, Error *error) {
    bool ok = document->status != TW_OK || document->partial.len == 0 ||
              take_partial(document, store_size(&document->store), error);
    if (!document->outline.failed)
        outline_finish(&document->outline, &document->parser);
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
