#include "view/model/file_texts.h"

#include "base/limits.h"
#include "base/utf8.h"

#define KEPT_BYTES (1 * MIB)

void file_texts_init(FileTexts *texts, const Document *document, const Origin *origin) {
    *texts = (FileTexts){.origin = origin};
    reader_init(&texts->reader, document, 2);
}

static void file_text_free(FileText *source) {
    for (size_t i = 0; source && i < 2; i++) {
        buffer_free(&source->sides[i].text);
        vec_free(&source->sides[i].starts);
        vec_free(&source->sides[i].states);
    }
    free(source);
}

void file_texts_free(FileTexts *texts) {
    for (size_t i = 0; i < texts->kept.len; i++)
        file_text_free(texts->kept.at[i]);
    vec_free(&texts->kept);
    reader_free(&texts->reader);
}

Slice side_text_line(const SideText *side, size_t number) {
    if (number == 0 || number > side->starts.len)
        return SLICE("");
    Slice line = slice_range(buffer_slice(&side->text), side->starts.at[number - 1],
                             number < side->starts.len ? side->starts.at[number] : side->text.len);
    slice_chop(&line, "\n");
    return line;
}

static bool index_lines(SideText *side) {
    side->starts.len = 0;
    for (Slice rest = buffer_slice(&side->text); rest.len > 0; slice_cut(&rest, '\n'))
        if (!vec_push(&side->starts, (uint32_t)(side->text.len - rest.len)))
            return false;
    return !side->text.failed;
}

/* A checkout may have CRLF where the repository has none, and mail strips trailing blanks. */
static Slice comparable(Slice line) {
    slice_skip(&line, UTF8_BOM);
    while (line.len > 0 && (line.ptr[line.len - 1] == '\r' || is_blank(line.ptr[line.len - 1])))
        line.len--;
    return line;
}

typedef struct {
    const SideText *known;
    Buffer *other;
    size_t next; /* the first line of the known side that is not yet accounted for */
} Rebuild;

static void add_line(Buffer *text, Slice line) {
    buffer_add(text, line);
    buffer_add_byte(text, '\n');
}

static bool copy_gap(Rebuild *rebuild, size_t end) {
    if (end < rebuild->next || end > rebuild->known->starts.len + 1)
        return false;
    for (; rebuild->next < end; rebuild->next++)
        add_line(rebuild->other, side_text_line(rebuild->known, rebuild->next));
    return true;
}

static bool take_line(Rebuild *rebuild, const Line *line, Side side) {
    if (line->is.kind == TW_HUNK)
        return copy_gap(rebuild, line_next_number(line, side));
    size_t number = line_number(line, side);
    if (line_number(line, other_side(side)))
        add_line(rebuild->other, line_content(line));
    if (number == 0)
        return true;
    rebuild->next = number + 1;
    return number <= rebuild->known->starts.len &&
           slice_equal(comparable(side_text_line(rebuild->known, number)),
                       comparable(line_content(line)));
}

static bool apply_hunks(Reader *reader, const File *file, FileText *source, Side side,
                        Error *error) {
    SideText *known = &source->sides[side];
    SideText *other = &source->sides[!side];
    Rebuild rebuild = {known, &other->text, 1};
    buffer_clear(&other->text);
    if (!index_lines(known))
        return fail_memory(error);
    for (size_t index = file->body; index < file->end; index++)
        if (!take_line(&rebuild, reader_line(reader, index), side))
            return fail_with(error, "the file here does not match the diff's hunks");
    copy_gap(&rebuild, known->starts.len + 1);
    return index_lines(other) || fail_memory(error);
}

static bool fetch(FileTexts *texts, const File *file, size_t limit, FileText *source,
                  Error *error) {
    /* The hunk of a new or deleted file is all of it, unless it was cut short. */
    if ((file->flags & (FILE_CREATED | FILE_DELETED)) &&
        file->added + file->deleted == file->largest_no)
        return apply_hunks(&texts->reader, file, source,
                           file->flags & FILE_CREATED ? SIDE_OLD : SIDE_NEW, error);
    if (!origin_has_files(texts->origin))
        return fail_with(error, "the diff has only its hunks, and this is no git repository");
    const Outline *outline = &texts->reader.document->outline;
    Header header = {0};
    reader_header(&texts->reader, file, &header);
    HeaderFacts facts = header.facts;
    header_free(&header);
    /* A blob is certain, while the work tree may have changed between the hunks. */
    static const struct {
        Supply supply;
        Side side;
    } tries[] = {
        {FROM_BLOB, SIDE_NEW}, {FROM_BLOB, SIDE_OLD}, {FROM_DISK, SIDE_NEW}, {FROM_DISK, SIDE_OLD}};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        Side side = tries[i].side;
        Slice path =
            side == SIDE_OLD ? outline_old_path(outline, file) : outline_path(outline, file);
        Error *cause = i + 1 < COUNT_OF(tries) ? error : NULL;
        if ((side == SIDE_NEW || source->has_old) &&
            origin_read(texts->origin, tries[i].supply, side, path, &facts, limit,
                        &source->sides[side].text, cause) &&
            apply_hunks(&texts->reader, file, source, side, cause))
            return true;
    }
    return false;
}

FileText *file_texts_peek(FileTexts *texts, size_t file) {
    for (size_t i = texts->kept.len; i-- > 0;)
        if (texts->kept.at[i]->file == file) {
            texts->kept.at[i]->used = texts->clock;
            return texts->kept.at[i];
        }
    return NULL;
}

static bool may_have_source(const Document *document, size_t index, size_t limit, Error *error) {
    const File *file = &document->outline.files.at[index];
    if (file->flags & (FILE_BINARY | FILE_WORD_DIFF))
        return fail_with(error, "this is no unified diff of a text file");
    if (!document_file_is_whole(document, index))
        return fail_with(error, "this file's diff is still arriving");
    if (document_bytes_between(document, file->body, file->end) > 2 * (uint64_t)limit)
        return fail_with(error, "the file is larger than the limit of %zu MiB", limit / MIB);
    return true;
}

FileText *file_texts_load(FileTexts *texts, size_t file, size_t limit, Error *error) {
    const Document *document = texts->reader.document;
    FileText *source = file_texts_peek(texts, file);
    if (source || !may_have_source(document, file, limit, error))
        return source;
    const File *record = &document->outline.files.at[file];
    source = calloc(1, sizeof *source);
    if (!source || !vec_reserve(&texts->kept, 1)) {
        error_set(error, "out of memory");
    } else {
        *source = (FileText){
            .file = file, .has_old = !(record->flags & FILE_COMBINED), .used = texts->clock};
        if (fetch(texts, record, limit, source, error))
            return texts->kept.at[texts->kept.len++] = source;
    }
    file_text_free(source);
    return NULL;
}

void file_texts_trim(FileTexts *texts) {
    size_t bytes = 0;
    for (size_t i = texts->kept.len; i-- > 0;) {
        FileText *source = texts->kept.at[i];
        bytes += sizeof *source + source->sides[0].text.cap + source->sides[1].text.cap;
        if (bytes > KEPT_BYTES && !source->pinned && source->used < texts->clock) {
            file_text_free(source);
            texts->kept.len--;
            memmove(&texts->kept.at[i], &texts->kept.at[i + 1],
                    (texts->kept.len - i) * sizeof(FileText *));
        }
    }
    texts->clock++;
}
