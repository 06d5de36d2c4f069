#include "view/model/log.h"

#include "patch/transfer.h"
#include "view/model/state.h"

enum {
    FIELD_LINES = 12,
    /* Under one line of a log there is at most a table of its files. */
    LONGEST_ENTRY = 4096,
    /* Text that has had no commit by then is not read to its end in the hope of one. */
    PREAMBLE_LINES = 10000,
    LONGEST_FIELD = 512,
};

bool log_is_possible(const View *view) {
    ListingKind kind = listing_kind(view);
    return kind == LISTING_LOG || view->outline->commits.len > 0 || view->outline->files.len > 0 ||
           (kind == LISTING_NONE && view->document->line_count < PREAMBLE_LINES);
}

size_t log_first_in(const View *view, Span lines) {
    const Outline *outline = view->outline;
    lines.end = min_size(lines.end, view->document->line_count);
    if (listing_kind(view) == LISTING_LOG) {
        for (size_t line = lines.start; line < lines.end; line++)
            if (oneline_id(reader_content(view->reader, line)).len > 0)
                return line;
        return NONE;
    }
    size_t next =
        lines.start ? step_index(outline_commit_before(outline, lines.start - 1), true) : 0;
    return next < outline->commits.len && outline->commits.at[next].first < lines.end
               ? outline->commits.at[next].first
               : NONE;
}

size_t log_commit_at(const View *view, size_t line) {
    if (listing_kind(view) != LISTING_LOG) {
        size_t commit = outline_commit_before(view->outline, line);
        return commit == NONE ? NONE : view->outline->commits.at[commit].first;
    }
    line = min_size(line, view->document->line_count - 1);
    while (line != NONE && oneline_id(reader_content(view->reader, line)).len == 0)
        line = step_index(line, false);
    return line;
}

/* From "Tue Mar 5 10:00:00 2024 +0100" or "Tue, 5 Mar 2024 10:00:00 +0100". */
static bool add_as_iso_date(Slice text, Buffer *out) {
    size_t month = NONE;
    size_t day = 0;
    size_t year = 0;
    while (text.len > 0) {
        Slice word = slice_cut(&text, ' ');
        size_t digits = word.len;
        size_t number;
        if (month == NONE)
            month = slice_index_in(word, "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", ' ');
        if (slice_take_number(&word, 9999, &number) && word.len == 0)
            *(digits == 4 ? &year : &day) = number;
    }
    if (month != NONE && day > 0 && year > 0)
        buffer_printf(out, "%04zu-%02zu-%02zu", year, month + 1, day);
    return out->len > 0;
}

/* Where "2024-03-05" or "2024/03/05" first stands, or NONE. */
static size_t find_date(Slice text) {
    for (size_t at = 0; at + DATE_BYTES <= text.len; at++)
        if (starts_with_date(slice_from(text, at)))
            return at;
    return NONE;
}

static void add_date(Slice date, Buffer *out) {
    buffer_printf(out, "%.4s-%.2s-%.2s", date.ptr, date.ptr + 5, date.ptr + 8);
}

static void take_field(Slice line, CommitSummary *summary) {
    Slice value = slice_head(line, LONGEST_FIELD);
    Slice name = slice_skip(&value, "# User ") ? SLICE("user") : slice_trim(slice_cut(&value, ':'));
    value = slice_trim(value);
    if (summary->author.len == 0 && slice_index_in(name, "Author From user", ' ') != NONE) {
        size_t address = slice_find(value, SLICE(" <"));
        transfer_add_words(slice_head(value, address), &summary->author);
        size_t date = slice_find(value, SLICE("> (")); /* as in `jj show` */
        if (date != NONE && starts_with_date(slice_from(value, date + 3)))
            add_date(slice_from(value, date + 3), &summary->date);
    } else if (summary->date.len > 0) {
        return;
    } else if (slice_starts(line, "#      ")) { /* hg's export */
        add_as_iso_date(slice_head(line, LONGEST_FIELD), &summary->date);
    } else if (slice_index_in(name, "Date AuthorDate date", ' ') != NONE &&
               !add_as_iso_date(value, &summary->date)) {
        buffer_add(&summary->date, starts_with_date(value) ? slice_head(value, DATE_BYTES) : value);
    }
}

/* jj, svn and Perforce put the author just before the date, on a commit's first line. */
static void take_first_line(Slice line, CommitSummary *summary) {
    size_t date = find_date(slice_head(line, LONGEST_FIELD));
    if (date == NONE || slice_starts(line, "commit "))
        return;
    add_date(slice_from(line, date), &summary->date);
    Slice before = slice_trim(slice_head(line, date));
    if (!slice_chop(&before, " |"))
        slice_chop(&before, " on");
    Slice author = before;
    while (before.len > 0)
        author = slice_cut(&before, ' ');
    buffer_add(&summary->author, author);
}

bool log_take_statistics(Slice line, CommitSummary *summary) {
    size_t number;
    line = slice_from(line, slice_span(line, " |/\\_"));
    if (!slice_take_number(&line, UINT32_MAX, &number) ||
        !(slice_skip(&line, " file changed") || slice_skip(&line, " files changed")))
        return false;
    summary->files = number;
    while (slice_skip(&line, ", ") && slice_take_number(&line, UINT32_MAX, &number)) {
        *(slice_starts(line, " insertion") ? &summary->added : &summary->deleted) = number;
        line = slice_from(line, slice_find_byte(line, ','));
    }
    return true;
}

static void measure(const View *view, Span lines, CommitSummary *summary) {
    const Outline *outline = view->outline;
    for (size_t file = step_index(outline_file_before(outline, lines.start), true);
         file < outline->files.len && outline->files.at[file].first < lines.end; file++) {
        summary->files++;
        summary->added += outline->files.at[file].added;
        summary->deleted += outline->files.at[file].deleted;
    }
    size_t first = max_size(lines.start + 1, sub_size(lines.end, LONGEST_ENTRY));
    for (size_t line = lines.end; summary->files == 0 && line-- > first;)
        if (!slice_starts(reader_line(view->reader, line)->text, "    ") ||
            listing_kind(view) == LISTING_LOG)
            log_take_statistics(reader_content(view->reader, line), summary);
}

static void read_title(const View *view, size_t first, CommitSummary *summary) {
    if (listing_kind(view) != LISTING_LOG) {
        reader_commit_title(view->reader, outline_commit_before(view->outline, first), &summary->id,
                            &summary->subject);
        return;
    }
    Slice line = reader_content(view->reader, first);
    Slice id = oneline_id(line);
    buffer_add(&summary->id, id);
    line = slice_from(line, (size_t)(id.ptr - line.ptr) + id.len + 1);
    buffer_add(&summary->subject, slice_trim(slice_head(line, LONGEST_FIELD)));
}

void log_summarise(const View *view, size_t first, CommitSummary *summary) {
    const Document *document = view->document;
    buffer_clear(&summary->id);
    buffer_clear(&summary->subject);
    buffer_clear(&summary->author);
    buffer_clear(&summary->date);
    summary->files = summary->added = summary->deleted = 0;
    size_t end = listing_kind(view) == LISTING_LOG ? first + LONGEST_ENTRY : NONE;
    end = min_size(min_size(log_first_in(view, (Span){first + 1, end}), end), document->line_count);
    summary->is_whole = end < document->line_count || document->complete;
    read_title(view, first, summary);
    size_t commit = outline_commit_before(view->outline, first);
    unsigned style = commit == NONE ? COMMIT_NONE : view->outline->commits.at[commit].style;
    if (style == COMMIT_JJ || style == COMMIT_LOG)
        take_first_line(reader_line(view->reader, first)->text, summary);
    for (size_t line = first; line < min_size(end, first + FIELD_LINES); line++) {
        Slice text = reader_line(view->reader, line)->text;
        if (slice_trim(text).len == 0)
            break;
        take_field(text, summary);
    }
    measure(view, (Span){first, end}, summary);
    view->caches->ran_out |= summary->id.failed || summary->subject.failed ||
                             summary->author.failed || summary->date.failed;
}

void commit_summary_free(CommitSummary *summary) {
    buffer_free(&summary->id);
    buffer_free(&summary->subject);
    buffer_free(&summary->author);
    buffer_free(&summary->date);
}

bool log_add_id(const View *view, size_t line, Buffer *id) {
    size_t start = id->len;
    size_t first = log_commit_at(view, line);
    BlameLine blame;
    CommitSummary summary = {0};
    if (first != NONE) {
        read_title(view, first, &summary);
        buffer_add(id, buffer_slice(&summary.id));
        id->failed |= summary.id.failed;
    } else if (listing_blame(view, reader_line(view->reader, line), &blame) &&
               slice_span(blame.id, "0") < blame.id.len) {
        buffer_add(id, blame.id);
    }
    commit_summary_free(&summary);
    return id->len > start;
}
