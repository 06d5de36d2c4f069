#include "patch/reader.h"

#include "base/utf8.h"
#include "patch/colour.h"

/* A mail's headers can be long, but the subject is not worth reading further for. */
enum { SUBJECT_SEARCH_LINES = 200 };

void reader_init(Reader *reader, const Document *document, size_t capacity) {
    *reader = (Reader){.document = document, .capacity = capacity};
}

static void block_free(Block *block) {
    vec_free(&block->lines);
    buffer_free(&block->raw);
    buffer_free(&block->clean);
}

void reader_free(Reader *reader) {
    for (size_t i = 0; i < reader->capacity; i++)
        block_free(&reader->blocks[i]);
    reader->latest = NULL;
}

Slice line_margin(const Line *line) {
    Slice margin = slice_head(line->raw, line->is.margin_len);
    slice_skip(&margin, UTF8_BOM);
    return margin;
}

Slice line_coloured_part(const Line *line) {
    Slice margin = line_margin(line);
    return line->own_colours ? slice_from(line->raw, line->is.margin_len - margin.len) : margin;
}

static void add_plain_margin(const Line *line, Buffer *out) {
    Slice margin = line_margin(line);
    for (size_t at = 0; (at = sgr_skip(margin, at)) < margin.len; at++)
        buffer_add_byte(out, margin.ptr[at]);
}

void line_add_whole_text(const Line *line, Buffer *out) {
    add_plain_margin(line, out);
    buffer_add(out, line->text);
}

/* git colours a whole log or none of it, and touches a message only to mark what --grep found.
 * So any other escape sequence there was typed by the commit's author. */
static bool has_own_colours(const Outline *outline, size_t index, Slice text) {
    size_t found = outline_commit_before(outline, index);
    if (found == NONE || outline->commits.at[found].style == COMMIT_CUSTOM)
        return true;
    size_t file = outline_file_before(outline, index);
    if (file != NONE && outline->files.at[file].first > outline->commits.at[found].first)
        return true;
    if (!outline->commits.at[found].coloured) /* a mail's only colours are in its statistics */
        return outline->commits.at[found].style == COMMIT_MAIL && slice_starts(text, " ") &&
               slice_ends(text, "\033[m");
    return !slice_starts(text, "    ") || slice_find(text, SLICE("\033[m")) != NONE;
}

static bool is_word_diff(const Outline *outline, size_t index) {
    size_t file = outline->word_diffs ? outline_file_at(outline, index) : NONE;
    return file != NONE && (outline->files.at[file].flags & FILE_WORD_DIFF);
}

static void clean_text(Line *line, Slice text, Buffer *clean) {
    size_t start = clean->len;
    add_plain_margin(line, clean);
    line->margin_kept = (uint16_t)(clean->len - start);
    start = clean->len;
    line->text = line->own_colours ? colour_strip_text(text, clean) : text;
    if (line->margin_kept > 0 && line->text.ptr == text.ptr) {
        buffer_add(clean, text);
        line->text = slice_from(buffer_slice(clean), start);
    }
}

static void clean_line(const Outline *outline, size_t index, const Parser *parser, Line *line,
                       Buffer *clean) {
    if (is_word_diff(outline, index))
        line->is = (Parsed){.kind = TW_META, .margin_len = line->is.margin_len};
    else if (line->is.follows_cut && is_word_diff(outline, index - 1))
        line->is.follows_cut = false;
    Slice text = slice_from(line->raw, line->is.margin_len);
    if (line->is.kind != TW_META && parser->crlf)
        slice_chop(&text, "\r");
    while (line->is.kind == TW_META && slice_chop(&text, "\r"))
        continue;
    if (line->is.kind == TW_META) {
        line->own_colours = has_own_colours(outline, index, text);
        clean_text(line, text, clean);
    } else if (parser->reset_len == 0 && (text.len == 0 || text.ptr[0] != ESC)) {
        line->text = text;
    } else if (kind_is_code(line->is.kind)) {
        size_t reset_len = parser->reset_len ? parser->reset_len : slice_ends(text, "[m") ? 3 : 4;
        line->text = colour_strip_code(text, reset_len, line->is.markers, clean);
    } else {
        line->text = colour_strip_text(text, clean);
    }
}

static bool load_block(Reader *reader, size_t number, Block *block) {
    const Document *document = reader->document;
    Error *error = &reader->error;
    const Checkpoint *checkpoint = &document->checkpoints.at[number];
    size_t count = document_block_end(document, number) - checkpoint->first;
    if (block->raw.cap > 16 * (size_t)PARSER_LINE_HEAD)
        block_free(block); /* a huge line's memory goes back when the line does */
    block->first = checkpoint->first;
    block->word_diffs = document->outline.word_diffs;
    block->lines.len = 0;
    buffer_clear(&block->raw);
    buffer_clear(&block->clean);
    if (!store_read(&document->store, checkpoint->offset,
                    document_block_offset(document, number + 1), &block->raw, error))
        return false;
    /* Lines point into `clean`, so it must not move as it fills. */
    if (!vec_reserve(&block->lines, count) || !buffer_reserve(&block->clean, block->raw.len))
        return fail_memory(error);
    Parser parser = checkpoint->parser;
    Slice rest = buffer_slice(&block->raw);
    for (size_t i = 0; i < count; i++) {
        Line *line = &block->lines.at[i];
        line->raw = slice_cut(&rest, '\n');
        parser_step(&parser, line->raw, &line->is);
        line->old_next = parser.old_next;
        line->new_next = parser.new_next;
        line->hunks = parser.hunks;
        line->parents = parser.parents;
        line->own_colours = false;
        line->margin_kept = 0;
        line->text = line->raw;
        if (!reader->changes_only || line->is.kind == TW_ADD || line->is.kind == TW_DEL)
            clean_line(&document->outline, block->first + i, &parser, line, &block->clean);
    }
    block->lines.len = count;
    return true;
}

const Line *reader_load(Reader *reader, size_t index) {
    static const Line unreadable = {.raw = {"", 0}, .text = {"", 0}, .is = {.kind = TW_META}};
    const Document *document = reader->document;
    if (index >= document->line_count)
        return &unreadable;
    size_t number = document_block_of(document, index);
    size_t first = document->checkpoints.at[number].first;
    Block *block = &reader->blocks[0];
    for (size_t i = 0; i < reader->capacity; i++) {
        Block *other = &reader->blocks[i];
        if (other->used && other->first == first) {
            block = other;
            break;
        }
        if (other->used < block->used)
            block = other;
    }
    bool current = block->first == first && block->word_diffs == document->outline.word_diffs &&
                   first + block->lines.len == document_block_end(document, number);
    block->used = ++reader->clock;
    reader->latest = block;
    reader->line_count = document->line_count;
    reader->loads += !current;
    if (current || load_block(reader, number, block))
        return &block->lines.at[index - first];
    reader->failed = true;
    return &unreadable;
}

/* Whether a run that holds a line of kind `next` also holds the line before it. */
static bool run_reaches_back(Reader *reader, size_t index, unsigned next) {
    unsigned kind = reader_line(reader, index)->is.kind;
    if (next == TW_NO_NEWLINE)
        return kind == TW_DEL || kind == TW_ADD;
    if (kind == TW_NO_NEWLINE)
        return next == TW_ADD && index > 0 && reader_line(reader, index - 1)->is.kind == TW_DEL;
    return kind == TW_DEL || (kind == TW_ADD && next == TW_ADD);
}

Run reader_run(Reader *reader, size_t index) {
    const Run *known = outline_long_run(&reader->document->outline, index);
    if (known)
        return *known;
    size_t first = index;
    while (first > 0 && run_reaches_back(reader, first - 1, reader_line(reader, first)->is.kind))
        first--;
    Run run = {.first = (uint32_t)first, .add_first = (uint32_t)first, .end = (uint32_t)first};
    while (run.end < reader->document->line_count &&
           run_extend(&run, reader_line(reader, run.end)->is.kind))
        continue;
    return run;
}

size_t reader_find_hunk(Reader *reader, size_t count) {
    const Document *document = reader->document;
    if (count == 0 || count > document->parser.hunks)
        return NONE;
    size_t low = 0;
    for (size_t high = document->checkpoints.len; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (document->checkpoints.at[middle].parser.hunks < count)
            low = middle;
        else
            high = middle;
    }
    size_t end = document_block_end(document, low);
    for (size_t index = document->checkpoints.at[low].first; index < end; index++)
        if (reader_line(reader, index)->hunks == count)
            return index;
    return NONE;
}

void reader_header(Reader *reader, const File *file, Header *header) {
    header_reset(header);
    if (file->first < file->body)
        header_open(header, reader_line(reader, file->first)->text);
    for (size_t index = file->first + 1; index < file->body && !header->facts.in_payload; index++)
        header_take(header, reader_line(reader, index)->text);
}

void reader_commit_title(Reader *reader, size_t commit, Buffer *id, Buffer *subject) {
    const Outline *outline = &reader->document->outline;
    const Commit *record = &outline->commits.at[commit];
    size_t end = min_size(document_commit_span(reader->document, record->first).end,
                          record->first + (size_t)SUBJECT_SEARCH_LINES);
    buffer_clear(id);
    buffer_clear(subject);
    SubjectSearch search = {.style = record->style};
    for (size_t index = record->first; index < end; index++) {
        if (outline_file_at(outline, index) != NONE)
            break;
        Slice text = slice_head(reader_line(reader, index)->text, PARSER_LINE_HEAD);
        if (index == record->first || slice_starts(text, "# Node ID "))
            buffer_add(id, commit_id(text));
        if (subject_take(&search, text, subject))
            break;
    }
}
