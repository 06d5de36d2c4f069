#include "origin/file_patch.h"

#include "base/limits.h"
#include "base/utf8.h"

void file_patch_free(FilePatch *patch) {
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        buffer_free(&patch->paths[side]);
        buffer_free(&patch->sides[side].text);
        vec_free(&patch->sides[side].numbers);
        vec_free(&patch->sides[side].changed);
    }
    buffer_free(&patch->commit);
    buffer_free(&patch->title);
    vec_free(&patch->hunks);
}

Slice comparable_line(Slice line) {
    slice_skip(&line, UTF8_BOM);
    while (line.len > 0 && (line.ptr[line.len - 1] == '\r' || is_blank(line.ptr[line.len - 1])))
        line.len--;
    return line;
}

static bool copy_line(FilePatch *patch, const Line *line) {
    Excerpt *sides = patch->sides;
    if (line->is.kind == TW_HUNK)
        return vec_push(&patch->hunks, ((HunkStart){{line->old_next, line->new_next},
                                                    {(uint32_t)sides[SIDE_OLD].numbers.len,
                                                     (uint32_t)sides[SIDE_NEW].numbers.len}}));
    const uint32_t numbers[] = {[SIDE_OLD] = line->is.old_no, [SIDE_NEW] = line->is.new_no};
    bool is_numbered = numbers[SIDE_OLD] || numbers[SIDE_NEW] || line->parents > 1;
    for (size_t side = 0; kind_is_code(line->is.kind) && side < SIDE_COUNT; side++) {
        if (is_numbered ? numbers[side] == 0
                        : line->is.kind == (side == SIDE_OLD ? TW_ADD : TW_DEL))
            continue;
        buffer_add(&sides[side].text, line_content(line));
        buffer_add_byte(&sides[side].text, '\n');
        if (sides[side].text.failed || !vec_push(&sides[side].numbers, numbers[side]) ||
            (line->is.kind != TW_CONTEXT && !vec_push(&sides[side].changed, numbers[side])))
            return false;
    }
    return true;
}

static bool copy_hunks(FilePatch *patch, Reader *reader, size_t file, size_t limit) {
    const File *record = &patch->file;
    if (record->flags & (FILE_BINARY | FILE_AS_TEXT))
        error_set(&patch->omission, "this is no unified diff of a text file");
    else if (!document_file_is_whole(reader->document, file))
        error_set(&patch->omission, "this file's diff is still arriving");
    for (size_t index = record->body; !patch->omission.text[0] && index < record->end; index++) {
        const Line *line = reader_line(reader, index);
        if (max_size(patch->sides[SIDE_OLD].text.len, patch->sides[SIDE_NEW].text.len) +
                line->text.len >
            limit)
            error_set(&patch->omission, "the file is larger than the limit of %zu MiB",
                      limit / MIB);
        else if (!copy_line(patch, line))
            return false;
    }
    return true;
}

static bool copy_heading(FilePatch *patch, Reader *reader) {
    const Outline *outline = &reader->document->outline;
    buffer_add(&patch->paths[SIDE_OLD], outline_old_path(outline, &patch->file));
    buffer_add(&patch->paths[SIDE_NEW], outline_path(outline, &patch->file));
    Header header = {0};
    reader_header(reader, &patch->file, &header);
    patch->facts = header.facts;
    header_free(&header);
    size_t commit = outline_commit_before(outline, patch->file.first);
    if (commit != NONE)
        reader_commit_title(reader, commit, &patch->commit, &patch->title);
    buffer_text(&patch->commit);
    patch->is_in_first_commit = commit == 0;
    patch->is_mailed = commit != NONE && outline->commits.at[commit].style == COMMIT_MAIL;
    return !patch->paths[SIDE_OLD].failed && !patch->paths[SIDE_NEW].failed &&
           !patch->commit.failed && !patch->title.failed;
}

bool file_patch_copy(FilePatch *patch, const Document *document, size_t file, size_t limit,
                     Error *error) {
    *patch = (FilePatch){.file = document->outline.files.at[file]};
    Reader reader;
    reader_init(&reader, document, 1);
    bool ok = (copy_heading(patch, &reader) && copy_hunks(patch, &reader, file, limit)) ||
              fail_memory(error);
    reader_free(&reader);
    return ok && (!reader.failed || fail_with(error, "%s", reader.error.text));
}
