#include "review/formats.h"

#include "base/glyph.h"
#include "base/json.h"

#include <time.h>

static const char *state_name(const NoteListing *listing) {
    if (listing->note->resolved)
        return "resolved";
    return listing->outdated ? "outdated" : "active";
}

static void add_field(Buffer *out, const char *name, Slice text) {
    buffer_printf(out, ",\"%s\":", name);
    json_add_string(out, text);
}

static void add_field_or_null(Buffer *out, const char *name, bool has_it, Slice text) {
    if (has_it)
        add_field(out, name, text);
    else
        buffer_printf(out, ",\"%s\":null", name);
}

static void add_name_field(Buffer *out, const char *name, const char *text) {
    add_field_or_null(out, name, text[0], slice_of(text));
}

enum { TIME_BYTES = 32 };

/* In UTC, or "" if it is unknown. */
static const char *format_time(int64_t seconds, char text[TIME_BYTES]) {
    struct tm parts;
    return seconds > 0 && gmtime_r(&(time_t){(time_t)seconds}, &parts) &&
                   strftime(text, TIME_BYTES, "%Y-%m-%dT%H:%M:%SZ", &parts)
               ? text
               : "";
}

/* A reply has the place and the state of its note. */
static void add_record(Buffer *out, const NoteListing *listing, const Note *said) {
    static const char *const fates[] = {[FATE_UNKNOWN] = "",
                                        [FATE_UNTOUCHED] = "untouched",
                                        [FATE_NEARBY] = "nearby",
                                        [FATE_CHANGED] = "changed"};
    const Note *note = listing->note;
    char time[TIME_BYTES];
    buffer_printf(out, "{\"id\":%lld", (long long)said->id);
    add_field(out, "path", slice_of(listing->path));
    buffer_printf(out, ",\"line\":%zu,\"col\":%zu,\"end_line\":%zu,\"end_col\":%zu", listing->line,
                  listing->column, listing->end_line, listing->end_column);
    add_name_field(out, "state", state_name(listing));
    add_field(out, "quote", buffer_slice(&note->quote));
    add_field(out, "text", buffer_slice(&said->text));
    if (said == note)
        buffer_add_text(out, ",\"reply_to\":null");
    else
        buffer_printf(out, ",\"reply_to\":%lld", (long long)note->id);
    add_name_field(out, "uid", said->uid);
    add_name_field(out, "author", said->author);
    add_name_field(out, "time", format_time(said->created, time));
    add_name_field(out, "review", note->review);
    add_field(out, "on", word_at(SUBJECT_WORDS, note->subject));
    add_name_field(out, "side", note->side == SIDE_OLD ? "old" : "new");
    buffer_printf(out, ",\"whole_lines\":%s", note->whole ? "true" : "false");
    add_name_field(out, "commit", note->commit);
    add_name_field(out, "commit_title", note->title);
    add_field_or_null(out, "listed_in", listing->commit.len > 0, listing->commit);
    add_name_field(out, "since", fates[listing->fate]);
    add_field_or_null(out, "now", listing->has_now, listing->now);
    add_field_or_null(out, "verdict", said == note && note->subject == ON_REVIEW,
                      word_at(VERDICT_WORDS, note->verdict));
    add_field_or_null(out, "suggestion", said->suggests, buffer_slice(&said->suggestion));
    buffer_printf(out, ",\"guessed\":%s}\n", note->is_guessed ? "true" : "false");
}

static void add_json(Buffer *out, const NoteListing *listing) {
    add_record(out, listing, listing->note);
    for (size_t i = 0; i < listing->note->replies.len; i++)
        add_record(out, listing, &listing->note->replies.at[i]);
}

/* Adds what a reader should know of the note, each part after ", ". */
static void add_remarks(Buffer *out, const NoteListing *listing, bool has_room) {
    enum { SHORT_ID = 8 };
    const Note *note = listing->note;
    bool tells_fate = listing->is_in_review && fate_words(listing->fate) && !note->resolved;
    if (note->subject == ON_FILE)
        buffer_add_text(out, ", whole file");
    if (note->subject == ON_REVIEW)
        buffer_printf(out, ", %.*s", SLICE_ARGS(word_at(VERDICT_WORDS, note->verdict)));
    Slice commit =
        listing->is_in_review || note->subject == ON_MESSAGE ? listing->commit : SLICE("");
    /* Such notes are meant to be about code that is gone, so to a reader they are not out of date.
     */
    bool is_elsewhere =
        listing->outdated && !listing->is_in_review && note->is_apart && note->commit[0];
    if (commit.len > 0 || is_elsewhere) {
        buffer_add_text(out, ", in commit ");
        glyph_add_safe(out, slice_head(commit.len ? commit : slice_of(note->commit), SHORT_ID), "");
    }
    bool tells_state = has_room || !note->resolved;
    if (tells_state && note->side == SIDE_OLD && (listing->outdated || listing->is_in_review))
        buffer_add_text(out, listing->is_in_review ? ", old side" : ", removed code");
    else if (tells_state && listing->outdated && !is_elsewhere && !tells_fate)
        buffer_add_text(out, ", outdated");
    if (tells_fate)
        buffer_printf(out, ", %s", fate_words(listing->fate));
    if (note->is_guessed)
        buffer_add_text(out, ", file guessed");
    if (note->resolved)
        buffer_add_text(out, ", resolved");
}

static Slice place_name(const NoteListing *listing) {
    return note_has_file(listing->note)           ? slice_of(listing->path)
           : listing->note->subject == ON_MESSAGE ? SLICE("(message)")
                                                  : SLICE("(review)");
}

/* An editor opens a path from where it was started, not from the top of the work tree. */
static void add_path_from(Buffer *out, Slice folder, Slice path) {
    for (bool shared = true; folder.len && !slice_starts(path, "/");) {
        Slice rest = path;
        shared &= slice_equal(slice_cut(&folder, '/'), slice_cut(&rest, '/')) && rest.len;
        if (shared)
            path = rest;
        else
            buffer_add_text(out, "../");
    }
    glyph_add_safe(out, path, "");
}

static void add_on_one_row(Buffer *out, Slice rest) {
    while (rest.len) {
        Slice line = slice_trim(slice_cut(&rest, '\n'));
        if (line.len)
            buffer_add_byte(out, ' ');
        glyph_add_safe(out, line, "\t");
    }
}

static void add_quickfix(Buffer *out, const NoteListing *listing, const char *folder) {
    const Note *note = listing->note;
    Buffer remarks = {0};
    add_remarks(&remarks, listing, false);
    add_path_from(out, slice_of(note_has_file(note) ? folder : ""), place_name(listing));
    buffer_printf(out, ":%zu:%zu:", listing->line, listing->column);
    if (remarks.len > 0)
        buffer_printf(out, " [%.*s]", SLICE_ARGS(slice_from(buffer_slice(&remarks), strlen(", "))));
    add_on_one_row(out, buffer_slice(&note->text));
    if (note->suggests) {
        buffer_add_text(out, note->suggestion.len ? " [suggestion]" : " [suggestion: remove it]");
        add_on_one_row(out, buffer_slice(&note->suggestion));
    }
    for (size_t i = 0; i < note->replies.len; i++) {
        buffer_add_text(out, " |");
        add_on_one_row(out, slice_of(note->replies.at[i].author));
        buffer_add_byte(out, ':');
        add_on_one_row(out, buffer_slice(&note->replies.at[i].text));
    }
    buffer_add_byte(out, '\n');
    out->failed |= remarks.failed;
    buffer_free(&remarks);
}

/* Makes `text` safe, and gives a number of backticks that nothing in it can close. */
static size_t prepare_code(Buffer *safe, Slice text, const char *keep) {
    buffer_clear(safe);
    glyph_add_safe(safe, text, keep);
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < safe->len; i++) {
        run = safe->ptr[i] == '`' ? run + 1 : 0;
        longest = max_size(longest, run);
    }
    return longest + 1;
}

void format_code_span(Buffer *out, Slice text) {
    Buffer safe = {0};
    size_t ticks = prepare_code(&safe, text, "");
    const char *padding = ticks > 1 ? " " : "";
    buffer_add_repeat(out, '`', ticks);
    buffer_printf(out, "%s%s%s", padding, buffer_text(&safe), padding);
    buffer_add_repeat(out, '`', ticks);
    out->failed |= safe.failed;
    buffer_free(&safe);
}

static void add_heading(Buffer *out, const NoteListing *listing) {
    const Note *note = listing->note;
    Buffer place = {0};
    buffer_add(&place, place_name(listing));
    if (note->subject == ON_CODE || note->subject == ON_MESSAGE)
        buffer_printf(&place, ":%zu", listing->line);
    if (listing->end_line != listing->line)
        buffer_printf(&place, "-%zu", listing->end_line);
    else if (note->subject == ON_CODE && !note->whole && !listing->outdated)
        buffer_printf(&place, ":%zu-%zu", listing->column, listing->end_column);
    buffer_add_text(out, "### ");
    format_code_span(out, buffer_slice(&place));
    buffer_printf(out, " (note %lld", (long long)note->id);
    add_remarks(out, listing, true);
    buffer_add_byte(out, ')');
    if (listing->surrounding.len > 0) {
        buffer_add_text(out, " on ");
        format_code_span(out, buffer_slice(&note->quote));
    }
    buffer_add_text(out, "\n\n");
    out->failed |= place.failed;
    buffer_free(&place);
}

/* The file's extension, by which most renderers colour a fence, or nothing. */
static Slice language_hint(const char *path) {
    const char *dot = strrchr(path, '.');
    Slice hint = slice_of(dot ? dot + 1 : "");
    return slice_span(hint, "abcdefghijklmnopqrstuvwxyz0123456789") == hint.len ? hint : (Slice){0};
}

static void add_fence(Buffer *out, Slice hint, Slice code) {
    enum { SHORTEST_FENCE = 3 };
    Buffer safe = {0};
    size_t ticks = max_size(prepare_code(&safe, code, "\n\t"), SHORTEST_FENCE);
    buffer_add_repeat(out, '`', ticks);
    buffer_printf(out, "%.*s\n%s", SLICE_ARGS(hint), buffer_text(&safe));
    buffer_add_repeat(out, '\n', !slice_is(hint, "suggestion"));
    buffer_add_repeat(out, '`', ticks);
    buffer_add_text(out, "\n\n");
    out->failed |= safe.failed;
    buffer_free(&safe);
}

/* In a block quote, a fence that the note leaves open ends with it, and cannot turn the next note's
 * code inside out. */
static void add_said(Buffer *out, const Note *said, bool names_author) {
    char time[TIME_BYTES];
    if (names_author && said->author[0])
        format_code_span(out, slice_of(said->author));
    if (names_author && said->parent)
        buffer_printf(out, "%sreplied (%lld)", said->author[0] ? " " : "", (long long)said->id);
    if (names_author && (said->author[0] || said->parent))
        buffer_printf(out, "%s%s:\n\n", said->created ? ", " : "",
                      format_time(said->created, time));
    Slice rest = slice_trim(buffer_slice(&said->text));
    bool has_text = rest.len > 0;
    while (rest.len) {
        Slice line = slice_cut(&rest, '\n');
        slice_chop(&line, "\r");
        buffer_add_text(out, line.len ? "> " : ">");
        glyph_add_safe(out, line, "\t");
        buffer_add_byte(out, '\n');
    }
    buffer_add_repeat(out, '\n', has_text);
}

static void add_markdown(Buffer *out, const NoteListing *listing) {
    const Note *note = listing->note;
    Slice hint = language_hint(listing->path);
    hint = slice_is(hint, "suggestion") ? SLICE("") : hint;
    add_heading(out, listing);
    if (note->subject == ON_CODE || note->subject == ON_MESSAGE)
        add_fence(out, hint,
                  listing->surrounding.len ? listing->surrounding : buffer_slice(&note->quote));
    if (listing->is_in_review && listing->has_now) {
        buffer_add_text(out, "Now:\n\n");
        add_fence(out, hint, listing->now);
    }
    add_said(out, note, listing->is_in_review || note->replies.len > 0);
    if (note->suggests)
        add_fence(out, SLICE("suggestion"), buffer_slice(&note->suggestion));
    for (size_t i = 0; i < note->replies.len; i++)
        add_said(out, &note->replies.at[i], true);
}

void format_note(Buffer *out, NotesFormat format, const NoteListing *listing, const char *folder) {
    switch (format) {
    case NOTES_MARKDOWN:
        add_markdown(out, listing);
        break;
    case NOTES_JSON:
        add_json(out, listing);
        break;
    case NOTES_QUICKFIX:
        add_quickfix(out, listing, folder);
        break;
    case NOTES_MAIL: /* goes by patch, not by note: see mail/replies.h */
        break;
    }
}
