#include "patch/outline.h"

#include "base/limits.h"
#include "base/sorted.h"
#include "patch/colour.h"
#include "patch/word_diff.h"

enum { WORD_DIFF_PROBE_LINES = 32 };

void outline_free(Outline *outline) {
    vec_free(&outline->files);
    vec_free(&outline->commits);
    vec_free(&outline->long_runs);
    buffer_free(&outline->names);
    buffer_free(&outline->scratch);
    header_free(&outline->header);
}

Slice outline_path(const Outline *outline, const File *file) {
    return file->names < outline->names.len ? slice_of(outline->names.ptr + file->names)
                                            : SLICE("");
}

Slice outline_old_path(const Outline *outline, const File *file) {
    Slice path = outline_path(outline, file);
    return file->flags & FILE_TWO_PATHS ? slice_of(outline->names.ptr + file->names + path.len + 1)
                                        : path;
}

size_t outline_file_before(const Outline *outline, size_t line) {
    return last_at_most(&outline->files, line);
}

size_t outline_commit_before(const Outline *outline, size_t line) {
    return last_at_most(&outline->commits, line);
}

size_t outline_file_at(const Outline *outline, size_t line) {
    size_t file = outline_file_before(outline, line);
    return file != NONE && line < outline->files.at[file].end ? file : NONE;
}

const Run *outline_long_run(const Outline *outline, size_t line) {
    size_t index = last_at_most(&outline->long_runs, line);
    const Run *run = line >= outline->run.first ? &outline->run
                     : index != NONE            ? &outline->long_runs.at[index]
                                                : NULL;
    return run && run->oversized && line < run->end ? run : NULL;
}

bool run_extend(Run *run, unsigned kind) {
    bool marked = run->end > (run->adds ? run->add_first + run->adds : run->first + run->dels);
    if (kind == TW_DEL && run->adds == 0 && !marked)
        run->dels++;
    else if (kind == TW_ADD && (run->adds == 0 || !marked))
        run->adds++;
    else if (kind != TW_NO_NEWLINE || run->end == run->first)
        return false;
    run->end++;
    if (run->adds == 0)
        run->add_first = run->end;
    return true;
}

static void weigh_run(Outline *outline, size_t more_bytes) {
    Run *run = &outline->run;
    outline->run_bytes += more_bytes;
    run->oversized =
        run->end - run->first > LIMIT_RUN_LINES || outline->run_bytes > LIMIT_RUN_BYTES;
}

static void take_run_line(Outline *outline, uint32_t index, unsigned kind, size_t len) {
    Run *run = &outline->run;
    if (run->end != index || !run_extend(run, kind)) {
        if (run->oversized && !vec_push(&outline->long_runs, *run))
            outline->failed = true;
        *run = (Run){.first = index, .add_first = index, .end = index};
        outline->run_bytes = 0;
        run_extend(run, kind);
    }
    weigh_run(outline, len);
}

static void add_commit(Outline *outline, uint32_t first, CommitStyle style, bool coloured) {
    if (!vec_push(&outline->commits, ((Commit){first, (uint8_t)style, coloured})))
        outline->failed = true;
    outline->candidate = outline->top_candidate = 0;
}

/* In a custom log format, the text between two files is all that marks a commit. Text above the
 * first file may be a greeting instead, so without an id it waits for a second commit. */
static void accept_candidate(Outline *outline) {
    uint32_t candidate = outline->candidate;
    const HeaderFacts *facts = &outline->header.facts;
    outline->candidate = 0;
    if (!candidate || facts->has_index_line || facts->dialect == DIALECT_PLAIN)
        return;
    if (outline->files.len == 0 && !outline->candidate_has_id) {
        outline->top_candidate = candidate;
        return;
    }
    if (outline->top_candidate)
        add_commit(outline, outline->top_candidate - 1, COMMIT_CUSTOM, true);
    add_commit(outline, candidate - 1, COMMIT_CUSTOM, true);
}

static void add_name(Buffer *names, Slice path) {
    buffer_add(names, slice_head(path, slice_find_byte(path, '\0')));
    buffer_add_byte(names, '\0');
}

/* git shows a change of type as a deletion and a creation; svn gives a binary file two sections. */
static bool continues_previous(const Outline *outline, const File *file) {
    const HeaderFacts *facts = &outline->header.facts;
    if (outline->files.len < 2)
        return false;
    const File *previous = file - 1;
    bool changes_type = previous->end == file->first && (previous->flags & FILE_DELETED) &&
                        facts->created && ((outline->previous_mode ^ facts->new_mode) & MODE_TYPE);
    bool repeats = facts->has_index_line && (previous->flags & FILE_BINARY) &&
                   file->first <= previous->end + 1;
    return (changes_type || repeats) &&
           slice_equal(outline_path(outline, previous), outline_path(outline, file));
}

static void describe_file(Outline *outline) {
    File *file = vec_last(&outline->files);
    const HeaderFacts *facts = &outline->header.facts;
    Slice old_path;
    Slice path;
    outline->failed |= !header_paths(&outline->header, &old_path, &path);
    bool two_paths = !slice_equal(old_path, path);
    outline->names.len = file->names;
    add_name(&outline->names, path);
    if (two_paths)
        add_name(&outline->names, old_path);
    if (outline->names.failed || outline->names.len > UINT32_MAX) {
        outline->names.len = file->names;
        outline->failed = true;
        return;
    }
    file->flags =
        (uint16_t)((facts->created ? FILE_CREATED : 0) | (facts->deleted ? FILE_DELETED : 0) |
                   (facts->renamed ? FILE_RENAMED : 0) | (facts->copied ? FILE_COPIED : 0) |
                   (facts->binary ? FILE_BINARY : 0) | (two_paths ? FILE_TWO_PATHS : 0) |
                   (facts->dialect == DIALECT_COMBINED ? FILE_COMBINED : 0));
    if (continues_previous(outline, file))
        file->flags |= FILE_CONTINUES;
}

static void list_file(Outline *outline, uint32_t first, uint32_t end) {
    accept_candidate(outline);
    File file = {.first = first, .body = end, .end = end, .names = (uint32_t)outline->names.len};
    outline->header_listed = outline->file_open = vec_push(&outline->files, file);
    outline->failed |= !outline->header_listed;
    outline->awaits_first_file = outline->saw_word_marks = outline->hunk_cut = false;
    outline->lines_to_probe = WORD_DIFF_PROBE_LINES;
}

static void close_header(Outline *outline) {
    if (outline->in_header && outline->header_listed) {
        describe_file(outline);
        outline->previous_mode = outline->header.facts.old_mode;
    }
    outline->in_header = outline->header_listed = false;
}

static void probe_for_word_marks(Outline *outline, Slice line, unsigned kind) {
    bool has_marker = kind == TW_ADD || kind == TW_DEL;
    if (has_marker && line.ptr[0] == ESC)
        outline->lines_to_probe = 0; /* a coloured marker is git's own */
    else
        outline->saw_word_marks |= word_diff_marks(slice_head(line, PARSER_LINE_HEAD), has_marker);
}

/* A word diff has a unified diff's headers. It shows itself by hunks that do not add up, or that
 * change nothing, and by its marks. */
static void judge_word_diff(Outline *outline) {
    File *file = vec_last(&outline->files);
    bool suspect = outline->hunk_cut || file->added + file->deleted == 0;
    if (!suspect || !(outline->saw_word_marks || outline->word_diffs > 0) ||
        (file->flags & FILE_WORD_DIFF))
        return;
    file->flags |= FILE_WORD_DIFF;
    outline->word_diffs++;
    outline->added -= file->added;
    outline->deleted -= file->deleted;
    file->added = file->deleted = 0;
}

static void close_hunk(Outline *outline, bool cut) {
    if (!outline->hunk_open)
        return;
    outline->hunk_open = false;
    outline->hunk_cut = cut;
    judge_word_diff(outline);
}

static void take_hunk_header(Outline *outline, uint32_t index, const Parser *parser) {
    bool has_header =
        outline->in_header && (outline->header.facts.certain || outline->header.facts.has_new_line);
    if (!has_header && (!outline->file_open || outline->in_header)) {
        header_reset(&outline->header);
        outline->header_first = index;
        outline->in_header = has_header = true;
    }
    if (has_header) {
        if (!outline->header_listed)
            list_file(outline, outline->header_first, index);
        header_take_hunk(&outline->header, parser->old_left == 0, parser->new_left == 0);
        close_header(outline);
    }
    if (outline->failed)
        return;
    File *file = vec_last(&outline->files);
    bool only_hunk = file->end == file->body;
    file->flags &= (uint16_t)~FILE_ONE_SIDED;
    if (only_hunk && ((parser->old_left == 0 && parser->old_next == 1) ||
                      (parser->new_left == 0 && parser->new_next == 1)))
        file->flags |= FILE_ONE_SIDED;
    file->end = index + 1;
    if (parser->parents > 1)
        file->flags |= FILE_COMBINED;
    size_t old_lines = parser->parents > 1 ? parser->new_left : parser->old_left;
    size_t largest = max_size(max_size(parser->old_next, parser->second_next) + old_lines,
                              (size_t)parser->new_next + parser->new_left);
    file->largest_no = (uint32_t)max_size(file->largest_no, largest - 1);
    outline->candidate = 0;
    outline->hunk_open = true;
}

static inline bool ends_with_cr(Slice line, const Parser *parser) {
    size_t end = line.len - (parser->crlf && line.len > 0 && line.ptr[line.len - 1] == '\r');
    size_t reset = parser->reset_len;
    return end > 0 && (line.ptr[end - 1] == '\r' ||
                       (end > reset && line.ptr[end - reset - 1] == '\r' &&
                        line.ptr[end - 1] == 'm' && line.ptr[end - reset] == ESC));
}

static inline void take_hunk_line(Outline *outline, uint32_t index, Slice line, size_t len,
                                  unsigned kind, const Parser *parser) {
    File *file = vec_last(&outline->files);
    file->end = index + 1;
    if (file->flags & FILE_WORD_DIFF) {
        outline->split_text = true;
        return;
    }
    if (kind != TW_CONTEXT)
        take_run_line(outline, index, kind, len);
    if (kind == TW_NO_NEWLINE) {
        /* The line before has no ending at all, so it does not make the endings mixed. */
        file->flags =
            (uint16_t)((file->flags & ~FILE_HAS_LF) | (outline->last_ending & FILE_HAS_LF));
        return;
    }
    outline->last_ending = file->flags;
    file->flags |=
        ends_with_cr(slice_head(line, PARSER_LINE_HEAD), parser) ? FILE_HAS_CRLF : FILE_HAS_LF;
    file->added += kind == TW_ADD;
    file->deleted += kind == TW_DEL;
    outline->added += kind == TW_ADD;
    outline->deleted += kind == TW_DEL;
    if (outline->lines_to_probe > 0) {
        /* Until a line is marked as changed, this could be a word diff of indented text. */
        outline->lines_to_probe -= file->added + file->deleted > 0;
        probe_for_word_marks(outline, line, kind);
    }
}

static bool take_header_line(Outline *outline, uint32_t index, Slice text) {
    Header *header = &outline->header;
    if (!outline->in_header || !header_take(header, text)) {
        close_header(outline);
        if (!header_open(header, text))
            return false;
        outline->in_header = true;
        outline->header_first = index;
    }
    if (!header->facts.certain)
        return true;
    if (!outline->header_listed) {
        list_file(outline, outline->header_first, index + 1);
        if (outline->header_listed)
            describe_file(outline);
    } else {
        File *file = vec_last(&outline->files);
        file->body = file->end = index + 1;
    }
    return true;
}

static void take_commit_line(Outline *outline, uint32_t index, Slice text, bool coloured) {
    CommitStyle style = commit_opened_by(text);
    /* A mail's message is not indented, and often names other commits. */
    bool in_message = outline->awaits_first_file && outline->commits.len > 0 &&
                      vec_last(&outline->commits)->style == COMMIT_MAIL;
    if (style == COMMIT_MAIL || (style == COMMIT_LOG && !in_message)) {
        add_commit(outline, index, style, coloured);
        outline->awaits_first_file = true;
        outline->file_open = false;
    } else if (!outline->awaits_first_file) {
        bool oneline = commit_is_oneline(text);
        if (oneline || (!outline->candidate && commit_may_start_at(text))) {
            outline->candidate = index + 1;
            outline->candidate_has_id = commit_id(text).len > 0 || slice_starts(text, "From: ");
        }
    }
}

static void take_text_line(Outline *outline, uint32_t index, Slice line) {
    while (slice_chop(&line, "\r"))
        continue;
    buffer_clear(&outline->scratch);
    Slice text = colour_strip_text(line, &outline->scratch);
    outline->failed |= outline->scratch.failed;
    if (take_header_line(outline, index, text))
        return;
    if (text.len != line.len &&
        !slice_equal(text, slice_head(slice_from(line, sgr_skip(line, 0)), text.len)))
        outline->split_text = true;
    take_commit_line(outline, index, text, text.len != line.len);
    outline->hunk_cut |= outline->file_open && slice_is(text, "~"); /* --word-diff=porcelain */
    if (outline->file_open && outline->hunk_cut) {
        probe_for_word_marks(outline, line, TW_META);
        judge_word_diff(outline);
    }
}

/* Apart, so that lines of code do not pay for its registers. */
__attribute__((noinline)) static void take_other_line(Outline *outline, uint32_t index, Slice line,
                                                      const Parsed *parsed, const Parser *parser) {
    outline->too_many_parents |= parsed->too_many_parents;
    if (parsed->kind == TW_META && (parser_in_hunk(parser) || parser->after_code))
        return; /* a warning in the middle of a hunk */
    close_hunk(outline, parsed->follows_cut);
    if (parsed->kind == TW_HUNK)
        take_hunk_header(outline, index, parser);
    else
        take_text_line(outline, index,
                       slice_from(slice_head(line, PARSER_LINE_HEAD), parsed->margin_len));
}

void outline_take(Outline *outline, uint32_t index, Slice line, size_t len, const Parsed *parsed,
                  const Parser *parser) {
    if (parsed->kind == TW_META || parsed->kind == TW_HUNK)
        take_other_line(outline, index, line, parsed, parser);
    else
        take_hunk_line(outline, index, line, len, parsed->kind, parser);
}

void outline_repeat(Outline *outline, unsigned kind, uint32_t count, size_t bytes) {
    File *file = vec_last(&outline->files);
    file->end += count;
    outline->last_ending = file->flags;
    if (kind == TW_CONTEXT)
        return;
    Run *run = &outline->run;
    *(kind == TW_ADD ? &file->added : &file->deleted) += count;
    *(kind == TW_ADD ? &outline->added : &outline->deleted) += count;
    *(kind == TW_ADD ? &run->adds : &run->dels) += count;
    run->end += count;
    run->add_first += kind == TW_DEL ? count : 0;
    weigh_run(outline, bytes);
}

void outline_finish(Outline *outline, const Parser *parser) {
    close_header(outline);
    close_hunk(outline, parser_is_owed_lines(parser));
}
