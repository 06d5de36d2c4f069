#include "stage/as_patch.h"

#include "base/limits.h"
#include "diff/quote.h"
#include "patch/hunk_header.h"
#include "stage/compose.h"

enum { CONTEXT = 3 };

/* The hunks so far. Owns them. */
typedef struct {
    const FilePick *file;
    size_t next_row;
    size_t added, removed; /* lines, by the pieces so far */
    bool is_emptied;
    Buffer text;
} Hunks;

static void add_range(Buffer *out, char sign, size_t first, size_t count) {
    buffer_printf(out, " %c%zu,%zu", sign, count > 0 ? first : first - 1, count);
}

/* The engine numbers a piece from 1. */
static void add_renumbered(Hunks *hunks, Slice unified, size_t before) {
    while (unified.len > 0) {
        Slice line = slice_cut(&unified, '\n');
        HunkHeader header;
        if (slice_starts(line, "@@") && hunk_header_read(line, &header)) {
            buffer_add_text(&hunks->text, "@@");
            add_range(&hunks->text, '-', header.old_first + before, header.old_count);
            add_range(&hunks->text, '+', header.new_first + before + hunks->added - hunks->removed,
                      header.new_count);
            line = SLICE(" @@");
        }
        buffer_add(&hunks->text, line);
        buffer_add_byte(&hunks->text, '\n');
    }
}

/* Takes the rows that fall in `text`, an unbroken stretch of the old side after `before` lines. */
static void add_piece(Hunks *hunks, Slice text, size_t before) {
    const FilePick *file = hunks->file;
    Lines lines = {0};
    Lines changed = {0};
    Buffer result = {0};
    TwString unified = {0};
    bool ok = lines_split(text, &lines);
    Span rows = {hunks->next_row, hunks->next_row};
    while (rows.end < file->rows.len &&
           file->rows.at[rows.end].at[SIDE_OLD] + file->rows.at[rows.end].has[SIDE_OLD] <=
               before + lines.count)
        rows.end++;
    if (ok)
        compose((Composition){file, rows, SIDE_OLD, &lines, before, NULL, false}, &result);
    ok = ok && !result.failed && lines_split(buffer_slice(&result), &changed) &&
         tw_unified(text, buffer_slice(&result), CONTEXT, &unified) == TW_OK;
    add_renumbered(hunks, (Slice){unified.ptr, unified.len}, before);
    hunks->text.failed |= !ok;
    hunks->next_row = rows.end;
    hunks->added += changed.count;
    hunks->removed += lines.count;
    hunks->is_emptied = result.len == 0;
    free(unified.ptr);
    lines_free(&lines);
    lines_free(&changed);
    buffer_free(&result);
}

static bool add_from_whole(Hunks *hunks, Slice text) {
    Lines lines = {0};
    bool matches = lines_split(text, &lines) && pick_matches(hunks->file, SIDE_OLD, &lines);
    if (matches)
        add_piece(hunks, text, 0);
    lines_free(&lines);
    return matches;
}

static bool add_from_origin(Hunks *hunks, const Origin *origin, const FilePatch *patch,
                            bool lacks_newline) {
    Buffer blob = {0};
    bool is_added = git_read_blob(origin->git, slice_of(patch->facts.old_id), LIMIT_SOURCE_BYTES,
                                  &blob, NULL) &&
                    add_from_whole(hunks, buffer_slice(&blob));
    buffer_free(&blob);
    FileText *text = !is_added ? origin_read_text(origin, patch, LIMIT_SOURCE_BYTES, NULL) : NULL;
    if (text) {
        Slice old_text = buffer_slice(&text->sides[SIDE_OLD].text);
        if (lacks_newline)
            slice_chop(&old_text, "\n");
        is_added = add_from_whole(hunks, old_text);
    }
    file_text_release(text);
    return is_added;
}

static void add_from_hunks(Hunks *hunks, const FilePatch *patch, bool lacks_newline) {
    Slice rest = buffer_slice(&patch->sides[SIDE_OLD].text);
    if (lacks_newline)
        slice_chop(&rest, "\n");
    for (size_t i = 0; i < patch->hunks.len; i++) {
        Slice piece = rest;
        for (size_t left = file_patch_hunk_length(patch, i, SIDE_OLD); left > 0; left--)
            slice_cut(&rest, '\n');
        add_piece(hunks, slice_head(piece, piece.len - rest.len),
                  sub_size(patch->hunks.at[i].number[SIDE_OLD], 1));
    }
}

static void add_name(Buffer *out, const char *before, const char *prefix, const char *path) {
    buffer_add_text(out, before);
    if (path)
        quote_add_name(out, prefix, path, " ");
    else
        buffer_add_text(out, "/dev/null");
}

/* Without its heading, a renamed file is changed under its old name. */
static void add_header(const Hunks *hunks, Buffer *out) {
    const FilePick *file = hunks->file;
    bool takes_header = file->is_whole || file->takes_header;
    const char *old_path = file->paths[SIDE_OLD];
    bool moves = takes_header && (file->is_rename || file->is_copy);
    const char *new_path = moves ? file->paths[SIDE_NEW] : old_path;
    unsigned old_mode = file->shown[SIDE_OLD].mode;
    unsigned new_mode = file->shown[SIDE_NEW].mode;
    bool creates = !file->exists[SIDE_OLD] && (takes_header || hunks->text.len > 0);
    bool deletes = !file->exists[SIDE_NEW] && (file->is_whole || hunks->is_emptied);
    bool changes_mode = takes_header && old_mode && new_mode && old_mode != new_mode;
    if (!creates && !deletes && !moves && !changes_mode && hunks->text.len == 0)
        return;
    add_name(out, "diff --git ", "a/", old_path);
    add_name(out, " ", "b/", new_path);
    if (creates || deletes) {
        unsigned mode = creates ? new_mode : old_mode;
        buffer_printf(out, "\n%s file mode %06o", creates ? "new" : "deleted",
                      mode ? mode : GIT_FILE);
    } else if (changes_mode) {
        buffer_printf(out, "\nold mode %06o\nnew mode %06o", old_mode, new_mode);
    }
    if (moves) {
        add_name(out, file->is_rename ? "\nrename from " : "\ncopy from ", "", old_path);
        add_name(out, file->is_rename ? "\nrename to " : "\ncopy to ", "", new_path);
    }
    if (hunks->text.len > 0) {
        add_name(out, "\n--- ", "a/", creates ? NULL : old_path);
        add_name(out, "\n+++ ", "b/", deletes ? NULL : new_path);
    }
    buffer_add_byte(out, '\n');
}

void as_patch_add(const Origin *origin, const FilePick *file, const FilePatch *patch,
                  bool old_lacks_newline, Buffer *out) {
    Hunks hunks = {.file = file};
    if (file->rows.len > 0 && !add_from_origin(&hunks, origin, patch, old_lacks_newline))
        add_from_hunks(&hunks, patch, old_lacks_newline);
    add_header(&hunks, out);
    buffer_add(out, buffer_slice(&hunks.text));
    out->failed |= hunks.text.failed;
    buffer_free(&hunks.text);
}
