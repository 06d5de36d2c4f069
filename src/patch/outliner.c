#include "patch/outliner.h"

#include "base/limits.h"
#include "patch/colour.h"
#include "patch/highlighter.h"
#include "patch/other_format.h"
#include "patch/outline_commits.h"
#include "patch/outline_lookalikes.h"
#include "patch/row_colours.h"

enum { WORD_DIFF_PROBE_LINES = 32 };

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

static bool add_name(Outline *outline, Slice path) {
    path = slice_head(path, slice_find_byte(path, '\0'));
    if (!paged_reserve(&outline->names, path.len + 1))
        return false;
    if (path.len > 0)
        memcpy(outline->names.at + outline->names.len, path.ptr, path.len);
    outline->names.len += path.len;
    outline->names.at[outline->names.len++] = '\0';
    return outline->names.len <= UINT32_MAX;
}

/* git shows a change of type as a deletion and a creation; svn gives a binary file two sections. */
static bool continues_previous(const Outline *outline, const File *file) {
    const HeaderFacts *facts = &outline->header.facts;
    if (outline->files.len < 2)
        return false;
    const File *previous = file - 1;
    bool changes_type = previous->end == file->first && (previous->flags & FILE_DELETED) &&
                        facts->created &&
                        ((outline->previous_mode ^ facts->new_mode) & GIT_TYPE_BITS);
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
    if (!add_name(outline, path) || (two_paths && !add_name(outline, old_path))) {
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
    outline_commits_take_file(outline);
    File file = {.first = first, .body = end, .end = end, .names = (uint32_t)outline->names.len};
    outline->header_listed = outline->file_open = paged_push(&outline->files, file);
    outline->failed |= !outline->header_listed;
    outline->awaits_first_file = outline->saw_word_marks = outline->saw_marks_off_rows =
        outline->hunk_cut = false;
    outline->lines_to_probe = WORD_DIFF_PROBE_LINES;
    outline->indicators = (Indicators){0};
}

static void close_header(Outline *outline) {
    if (outline->in_header && outline->header_listed) {
        describe_file(outline);
        outline->previous_mode = outline->header.facts.old_mode;
    }
    outline->in_header = outline->header_listed = false;
}

static void close_hunk(Outline *outline, bool cut) {
    if (!outline->hunk_open)
        return;
    outline->hunk_open = false;
    outline->hunk_cut = cut;
    lookalikes_judge(outline);
}

static void take_hunk_header(Outline *outline, uint32_t index, const Parser *parser) {
    bool has_header = outline->in_header && header_names_a_file(&outline->header);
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
    if (parser->margin.is_quote)
        file->flags |= FILE_QUOTED;
    size_t old_lines = parser->parents > 1 ? parser->new_left : parser->old_left;
    size_t largest = max_size(max_size(parser->old_next, parser->second_next) + old_lines,
                              (size_t)parser->new_next + parser->new_left);
    file->largest_no = (uint32_t)max_size(file->largest_no, sub_size(largest, 1));
    outline->indicators.old_lines += parser->old_left;
    outline->indicators.new_lines += parser->new_left;
    outline->indicators.signless_lines++;
    outline->indicators.is_refuted |= outline->indicators.has_started || parser->parents > 1;
    outline->splits_rows |= painter_colours_words(parser->painter);
    outline->candidate = 0;
    outline->hunk_open = true;
}

static inline bool ends_with_cr(Slice line, const Parser *parser) {
    if (parser->crlf)
        slice_chop(&line, "\r");
    if (parser->painter == PAINTER_GIT)
        return slice_ends(line, "\r") || slice_ends(line, "\r\033[m");
    return parser->painter == PAINTER_NONE ? slice_ends(line, "\r") : row_colours_end_with_cr(line);
}

/* What the hunk's header said of the file no longer holds. */
__attribute__((noinline)) static void take_uncounted_row(File *file, const Parser *parser) {
    if (parser->fault != FAULT_PART_QUOTED)
        file->flags |= FILE_MISCOUNTED;
    if (parser->old_next > 1 && parser->new_next > 1)
        file->flags &= (uint16_t)~FILE_ONE_SIDED;
    size_t next = max_size(parser->old_next, parser->new_next);
    file->largest_no = (uint32_t)max_size(file->largest_no, sub_size(next, 1));
}

/* Rows that are taken in bulk are not looked at, so one marked row stands for all that follow. */
static void probe_for_highlights(Outline *outline, Slice line) {
    HighlightMarks marks;
    Slice inside = slice_range(line, 1, min_size(sub_size(line.len, 3), PARSER_LINE_HEAD - 3));
    if (slice_find_byte(inside, ESC) != NONE &&
        highlighter_find(slice_head(line, PARSER_LINE_HEAD), &marks))
        outline->splits_rows = true;
}

static inline void take_hunk_line(Outline *outline, uint32_t index, Slice line, size_t len,
                                  unsigned kind, const Parser *parser) {
    File *file = vec_last(&outline->files);
    file->end = index + 1;
    if (file->flags & FILE_AS_TEXT) {
        outline->split_text = true;
        return;
    }
    if (kind != TW_CONTEXT)
        take_run_line(outline, index, kind, len);
    if (kind == TW_NO_NEWLINE) {
        outline->indicators.signless_lines++;
        /* The line before has no ending at all, so it does not make the endings mixed. */
        file->flags =
            (uint16_t)((file->flags & ~FILE_HAS_LF) | (outline->last_ending & FILE_HAS_LF));
        return;
    }
    if (parser->fault != FAULT_NONE)
        take_uncounted_row(file, parser);
    if (kind == TW_DEL && !outline->splits_rows)
        probe_for_highlights(outline, line);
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
        lookalikes_probe_words(outline, line, kind);
    }
}

static bool take_header_line(Outline *outline, uint32_t index, Slice text, bool in_mail) {
    Header *header = &outline->header;
    if (!outline->in_header || !header_take(header, text)) {
        bool was_listed = outline->in_header && outline->header_listed;
        close_header(outline);
        if (was_listed && !header->facts.binary && other_format_follows_header(text)) {
            vec_last(&outline->files)->flags |= FILE_AS_TEXT;
            outline->file_open = false;
        }
        if (!header_open(header, text))
            return false;
        outline->in_header = true;
        outline->header_first = index;
    }
    outline->failed |= header_ran_out(header);
    /* A mail's message is not indented, so there a first line alone may only be spoken of. */
    if (!header->facts.certain ||
        (in_mail && index == outline->header_first && !header->facts.binary))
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

/* A header's line is mostly in one colour, and then need not be copied. */
static Slice strip_colours(Outline *outline, Slice line) {
    Slice inside = slice_from(line, sgr_length(line, 0));
    if (slice_chop(&inside, "\033[m") && slice_find_byte(inside, ESC) == NONE &&
        slice_find_byte(inside, '\b') == NONE)
        return inside;
    buffer_clear(&outline->scratch);
    Slice text = colour_strip_text(line, &outline->scratch);
    outline->failed |= outline->scratch.failed;
    return text;
}

static void take_text_line(Outline *outline, uint32_t index, Slice line, Landmark landmark,
                           bool in_mail) {
    while (slice_chop(&line, "\r"))
        continue;
    Slice text = strip_colours(outline, line);
    if (take_header_line(outline, index, text, in_mail))
        return;
    if (text.len != line.len &&
        !slice_equal(text, slice_head(slice_from(line, sgr_skip(line, 0)), text.len)))
        outline->split_text = true;
    outline_commits_take_text(outline, index, text, text.len != line.len, landmark);
    outline->hunk_cut |= outline->file_open && slice_is(text, "~"); /* --word-diff=porcelain */
    if (outline->file_open && outline->hunk_cut) {
        lookalikes_probe_words(outline, line, TW_META);
        lookalikes_judge(outline);
    }
}

/* A reply may come between a header and its hunks. */
static void take_aside(Outline *outline, uint32_t index, Slice line) {
    outline->split_text |= slice_find_byte(slice_head(line, PARSER_LINE_HEAD), ESC) != NONE;
    if (outline->in_header && !outline->header_listed && header_names_a_file(&outline->header))
        list_file(outline, outline->header_first, index);
    bool was_listed = outline->in_header && outline->header_listed;
    close_header(outline);
    if (was_listed)
        vec_last(&outline->files)->flags |= FILE_QUOTED;
}

/* Apart, so that lines of code do not pay for its registers. */
__attribute__((noinline)) static void take_other_line(Outline *outline, uint32_t index, Slice line,
                                                      const Parsed *parsed, const Parser *parser) {
    outline->too_many_parents |= parsed->too_many_parents;
    if (parsed->is_aside) {
        take_aside(outline, index, line);
        return;
    }
    line = slice_from(slice_head(line, PARSER_LINE_HEAD), parsed->margin_len);
    if (outline->file_open && (parsed->follows_cut || outline->hunk_cut))
        lookalikes_probe_indicators(outline, line, parsed, parser);
    close_hunk(outline, parsed->follows_cut);
    if (parsed->kind == TW_HUNK)
        take_hunk_header(outline, index, parser);
    else
        take_text_line(outline, index, line, parsed->landmark, setting_in_mail(&parser->setting));
}

void outliner_take(Outline *outline, uint32_t index, Slice line, size_t len, const Parsed *parsed,
                   const Parser *parser) {
    if (parsed->kind == TW_META || parsed->kind == TW_HUNK)
        take_other_line(outline, index, line, parsed, parser);
    else
        take_hunk_line(outline, index, line, len, parsed->kind, parser);
}

void outliner_repeat(Outline *outline, unsigned kind, uint32_t count, size_t bytes) {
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

void outliner_finish(Outline *outline, const Parser *parser) {
    close_header(outline);
    close_hunk(outline, parser_is_owed_lines(parser));
}
