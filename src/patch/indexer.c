#include "patch/indexer.h"

#include "base/limits.h"
#include "base/newlines.h"
#include "patch/colour.h"
#include "patch/lookahead.h"
#include "patch/outliner.h"

/* A block is parsed again whole to reach one line, and a checkpoint costs about 60 bytes. */
enum { BLOCK_LINES = 256, BLOCK_BYTES = 65536 };
/* These first lines are never taken in bulk, so the outline sees if they are highlighted. */
enum { EXAMINED_LINES = 1024 };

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

/* The whole patch is then its first line, margins and all. */
static bool ends_lines_with_cr(Slice line) {
    slice_cut(&line, '\r');
    size_t hunk = min_size(slice_find(line, SLICE("@@ -")), slice_find(line, SLICE("\r@@")));
    size_t next = landmark_of(line) == LANDMARK_DETAIL ? 0 : hunk; /* a rename has no hunk */
    return next != NONE && slice_find_byte(slice_from(line, next + 1), '\r') != NONE;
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
    if (document->line_count == 0 && ends_lines_with_cr(line)) {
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
    return paged_push(&document->checkpoints, checkpoint) || fail_memory(error);
}

/* Parses a line that raised `doubt`, or sets `awaits_lines`. */
__attribute__((noinline)) static void settle_doubts(Document *document, Slice head, size_t len,
                                                    Slice after, Doubt doubt, Parsed *parsed) {
    size_t most = sub_size(LOOKAHEAD_BYTES, len);
    Lookahead lookahead = {slice_head(after, most), after.len >= most || document->is_ending};
    Rulings rulings = {.open = DOUBT_ANY};
    for (; doubt; doubt = parser_try(&document->parser, head, rulings, parsed)) {
        Verdict verdict = lookahead_rule(&document->parser, head, doubt, lookahead);
        if (verdict == VERDICT_AWAITS_INPUT) {
            document->awaits_lines = true;
            if (vec_last(&document->checkpoints)->first == document->line_count)
                document->checkpoints.len--;
            return;
        }
        rulings.open &= (uint8_t)~doubt;
        if (verdict == VERDICT_UPHELD)
            rulings.upheld |= (uint8_t)doubt;
    }
    if (rulings.upheld &&
        !vec_push(&document->rulings, ((Ruling){(uint32_t)document->line_count, rulings.upheld})))
        document->outline.failed = true;
}

/* `head` is at least the part of the line that the parser looks at; `len` counts its newline, and
 * `after` is all the input that has come after that. Takes nothing if it sets `awaits_lines`. */
static inline bool take_line(Document *document, Slice head, size_t len, Slice after,
                             Parsed *parsed, Error *error) {
    Checkpoint *block = document->checkpoints.len ? vec_last(&document->checkpoints) : NULL;
    if (document->checkpoints.len == 0 || document->line_count - block->first >= BLOCK_LINES ||
        document->parsed_end + len - block->offset > BLOCK_BYTES) {
        if (!start_block(document, head, error))
            return false;
        block = vec_last(&document->checkpoints);
    }
    Doubt doubt = parser_try(&document->parser, head, (Rulings){.open = DOUBT_ANY}, parsed);
    if (doubt) {
        settle_doubts(document, head, len, after, doubt, parsed);
        if (document->awaits_lines)
            return true;
    }
    outliner_take(&document->outline, (uint32_t)document->line_count, head, len, parsed,
                  &document->parser);
    block->split_text = document->outline.split_text | document->outline.splits_rows;
    document->line_count++;
    document->parsed_end += len;
    return !document->outline.failed || fail_memory(error);
}

static bool keep_partial(Document *document, Slice bytes, Error *error) {
    buffer_add(&document->partial, slice_head(bytes, PARSER_LINE_HEAD - document->partial.len));
    return !document->partial.failed || fail_memory(error);
}

static bool take_partial(Document *document, Slice after, Error *error) {
    Slice head = buffer_slice(&document->partial);
    size_t len = (size_t)(store_size(&document->store) - after.len - document->parsed_end);
    document->partial.len = 0;
    Parsed parsed;
    return take_line(document, head, len, after, &parsed, error);
}

/* Most lines start exactly as the one before them did, and so are of its kind. They need only be
 * counted, for as long as the hunk and the block have room, unless a dash after the marker
 * makes one look like a header. */
typedef struct {
    uint64_t start, mask; /* the bytes up to and including the marker */
    size_t content;       /* the offset after them */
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
    if (parsed->markers != 1)
        return (Streak){0};
    size_t shared = sgr_length(line, 0) + 1;
    if (line.ptr[shared - 1] < ' ' || shared >= sizeof(uint64_t) ||
        document->line_count < EXAMINED_LINES || !outliner_can_repeat(&document->outline))
        return (Streak){0};
    const Checkpoint *block = vec_last(&document->checkpoints);
    uint64_t mask = first_bytes(masks + sizeof(uint64_t) - shared);
    return (Streak){
        .start = first_bytes(line.ptr) & mask,
        .mask = mask,
        .content = shared,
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
    outliner_repeat(&document->outline, streak->kind, (uint32_t)streak->lines, streak->bytes);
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
            (first_bytes(line.ptr) & streak.mask) == streak.start &&
            line.ptr[streak.content] != '-') {
            streak.lines++;
            streak.bytes += line.len + 1;
            continue;
        }
        end_streak(document, &streak);
        Parsed parsed;
        Slice after = {line.ptr + line.len + 1, bytes->len - end - 1};
        if (!take_line(document, line, line.len + 1, after, &parsed, error))
            return false;
        if (document->awaits_lines)
            return true;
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
        if (!keep_partial(document, tail, error) || !take_partial(document, bytes, error))
            return false;
    }
    if (!document->awaits_lines && document->partial.len == 0 &&
        !take_lines(document, &bytes, error))
        return false;
    if (document->awaits_lines)
        return true;
    if (size - document->parsed_end > LIMIT_LINE_BYTES) {
        error_set(error, "line %zu is longer than the limit of %zu MiB", document->line_count + 1,
                  LIMIT_LINE_BYTES / MIB);
        return refuse(document, TW_TOO_LARGE);
    }
    return keep_partial(document, bytes, error);
}

/* Tries again from the line that was waiting for those after it. */
static bool index_held_lines(Document *document, Error *error) {
    Buffer held = {0};
    document->awaits_lines = false;
    bool ok = store_read(&document->store, document->parsed_end, store_size(&document->store),
                         &held, error) &&
              index_bytes(document, buffer_slice(&held), error);
    buffer_free(&held);
    return ok;
}

bool indexer_take(Document *document, Slice bytes, Error *error) {
    return document->awaits_lines ? index_held_lines(document, error)
                                  : index_bytes(document, bytes, error);
}

bool indexer_finish(Document *document, Error *error) {
    document->is_ending = true;
    return (!document->awaits_lines || index_held_lines(document, error)) &&
           (document->partial.len == 0 || take_partial(document, SLICE(""), error));
}
