#include "patch/reader.h"

#include "base/sorted.h"
#include "patch/colour.h"
#include "patch/highlighter.h"
#include "patch/row_colours.h"
#include "patch/subject.h"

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

static void parse_block(const Reader *reader, Parser parser, size_t count, Block *block) {
    const Document *document = reader->document;
    size_t ruling = block->first ? last_at_most(&document->rulings, block->first - 1) : NONE;
    ruling = ruling == NONE ? 0 : ruling + 1;
    Slice rest = buffer_slice(&block->raw);
    for (size_t i = 0; i < count; i++) {
        Rulings rulings = {0};
        if (ruling < document->rulings.len && document->rulings.at[ruling].line == block->first + i)
            rulings.upheld = document->rulings.at[ruling++].upheld;
        Line *line = &block->lines.at[i];
        line->raw = slice_cut(&rest, '\n');
        parser_try(&parser, line->raw, rulings, &line->is);
        line->old_next = parser.old_next;
        line->new_next = parser.new_next;
        line->hunks = parser.hunks;
        line->margin_width = parser.margin.width;
        line->parents = parser.parents;
        line->in_conflict = parser.conflict != CONFLICT_NONE || line->is.conflict != CONFLICT_NONE;
        line->painter = parser.painter;
        line->crlf = parser.crlf;
        line->own_colours = false;
        line->margin_kept = 0;
        line->text = line->raw;
        if (!reader->changes_only || line->is.kind == TW_ADD || line->is.kind == TW_DEL)
            line_clean(line, &document->outline, block->first + i, &block->clean);
    }
    block->lines.len = count;
}

/* diff-highlight pairs rows by position, in runs that add as many as they remove. */
static bool is_highlighted(Reader *plain, Run *run, size_t index, const Line *line) {
    if (index >= run->end)
        *run = reader_run(plain, index);
    if (run->adds != run->dels)
        return false;
    size_t distance = run->add_first - run->first;
    if (line->is.kind == TW_DEL)
        return highlighter_marked(line_row(line), line_row(reader_line(plain, index + distance)));
    return highlighter_marked(line_row(reader_line(plain, index - distance)), line_row(line));
}

static Reader *new_plain_reader(const Document *document) {
    Reader *reader = malloc(sizeof *reader);
    if (reader) {
        reader_init(reader, document, 2);
        reader->changes_only = reader->keeps_highlights = true;
    }
    return reader;
}

/* A row's partner may be in another block, so a second reader looks for it. */
static bool drop_highlights(Reader *reader, Block *block) {
    Reader *plain = NULL;
    Run run = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < block->lines.len; i++) {
        Line *line = &block->lines.at[i];
        HighlightMarks marks;
        if ((line->is.kind != TW_ADD && line->is.kind != TW_DEL) ||
            slice_find_byte(line->text, ESC) == NONE || painter_colours_words(line->painter) ||
            !highlighter_find(line_row(line), &marks))
            continue;
        if (!plain && !(plain = new_plain_reader(reader->document)))
            return false;
        ok = !is_highlighted(plain, &run, block->first + i, line) ||
             line_drop_highlight(line, &block->clean);
    }
    if (run.end == reader->document->line_count)
        block->unsettled_at = run.end;
    if (plain) {
        ok &= !plain->failed;
        reader_free(plain);
        free(plain);
    }
    return ok;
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
    block->lines.len = block->unsettled_at = 0;
    buffer_clear(&block->raw);
    buffer_clear(&block->clean);
    if (!store_read(&document->store, checkpoint->offset,
                    document_block_offset(document, number + 1), &block->raw, error))
        return false;
    /* Lines point into `clean`, so it must not move as it fills. */
    if (!vec_reserve(&block->lines, count) || !buffer_reserve(&block->clean, block->raw.len))
        return fail_memory(error);
    parse_block(reader, checkpoint->parser, count, block);
    return reader->keeps_highlights || slice_find_byte(buffer_slice(&block->raw), ESC) == NONE ||
           drop_highlights(reader, block) || fail_memory(error);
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
                   first + block->lines.len == document_block_end(document, number) &&
                   (block->unsettled_at == 0 || block->unsettled_at == document->line_count);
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
