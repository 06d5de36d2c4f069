/* Reading the JSON export back. SQLite parses it, so no other library is needed. */
#include "review/commands.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "review/page.h"
#include "review/sql.h"
#include "review/versions.h"

/* The columns of `query`. */
enum {
    ID,
    PATH,
    LINE,
    COL,
    END_LINE,
    END_COL,
    STATE,
    QUOTE,
    TEXT,
    REPLY_TO,
    UID,
    AUTHOR,
    REVIEW,
    ON,
    SIDE,
    COMMIT,
    TITLE,
    LISTED_IN,
    VERDICT,
    SUGGESTION,
    WHOLE,
    TIME,
    SUGGESTS
};

#define GET(name) "json_extract(record, '$." name "')"
/* clang-format off */
static const char query[] =
    "SELECT " GET("id") "," GET("path") "," GET("line") "," GET("col") "," GET("end_line") ","
    GET("end_col") "," GET("state") "," GET("quote") "," GET("text") "," GET("reply_to") ","
    GET("uid") "," GET("author") "," GET("review") "," GET("on") "," GET("side") ","
    GET("commit") "," GET("commit_title") "," GET("listed_in") "," GET("verdict") ","
    GET("suggestion") ", coalesce(" GET("whole_lines") ", -1), strftime('%s', " GET("time") "),"
    " json_type(record, '$.suggestion') = 'text'"
    " FROM (SELECT CAST(? AS TEXT) AS record)"
    " WHERE CASE WHEN json_valid(record) THEN json_type(record, '$.text') = 'text' END";
/* clang-format on */

/* A file that notes are on, which their versions borrow. */
typedef struct {
    uint64_t key;
    Buffer text;
    Page page;
} Target;

typedef struct {
    const Review *review;
    Byline byline;
    Sql sql; /* at the record that is being read */
    VEC(Target) targets;
    VEC(WholeNote) notes;
    VEC(int64_t) ids; /* that each of them has in the file */
    Notes stored;
    Error *error;
} Import;

static size_t number_at(Import *import, int column) {
    int64_t number = sql_number(&import->sql, column);
    return number > 0 && number <= INT32_MAX ? (size_t)number : 0;
}

/* The file that the record's place is in; an empty one if that is not at hand. */
static const Target *find_target(Import *import, const NoteDraft *draft) {
    Slice commit = sql_bytes(&import->sql, LISTED_IN);
    uint64_t key = hash_more(hash_more(draft->side, draft->path), commit);
    for (size_t i = import->targets.len; i-- > 0;)
        if (import->targets.at[i].key == key)
            return &import->targets.at[i];
    if (!vec_push(&import->targets, (Target){.key = key}))
        return NULL;
    Target *target = vec_last(&import->targets);
    char *path = slice_dup(draft->path);
    char *id = slice_dup(commit);
    bool ok = path && id;
    if (ok && (!path[0] || path[0] == '/' ||
               !version_read(import->review, id, draft->side, path, &target->text, NULL)))
        target->text.len = 0;
    free(path);
    free(id);
    return ok && !target->text.failed &&
                   page_read(&target->page, (Version){.text = buffer_slice(&target->text)})
               ? target
               : NULL;
}

/* Whether the page has the quote at the record's place, which becomes the draft's. */
static bool is_at_place(Import *import, const Page *page, Slice quote, NoteDraft *draft) {
    NoteRange range = draft->range;
    size_t index = page_find(page, range.line);
    if (index == NONE)
        return false;
    Slice line = page->lines.at[index].text;
    int64_t is_whole = sql_number(&import->sql, WHOLE);
    if (range.line == range.end_line &&
        (is_whole == 0 || (is_whole < 0 && !slice_equal(line, quote)))) {
        range.start =
            page_margin(page, index) + utf8_offset(line, sub_size(number_at(import, COL), 1));
        range.end = range.start + quote.len;
    }
    Slice found;
    if (!page_quote(page, &(NoteRange){range.line, range.start, range.end_line, range.end},
                    &found) ||
        !slice_equal(found, quote))
        return false;
    draft->range = range;
    return true;
}

/* Where the file does not have its code, the note keeps its quote as an excerpt. */
static bool find_version(Import *import, NoteDraft *draft, KeptVersion *excerpt, bool *is_found) {
    const Target *target = find_target(import, draft);
    if (!target)
        return false;
    Slice quote = sql_bytes(&import->sql, QUOTE);
    size_t line = max_size(number_at(import, LINE), 1);
    size_t end = line;
    for (size_t i = 0; i < quote.len; i++)
        end += quote.ptr[i] == '\n';
    draft->range = range_of_lines(line, end);
    draft->version.text = buffer_slice(&target->text);
    *is_found =
        draft->subject == ON_FILE || (!slice_is(sql_bytes(&import->sql, STATE), "outdated") &&
                                      is_at_place(import, &target->page, quote, draft));
    draft->page = *is_found ? &target->page : NULL;
    if (*is_found)
        return true;
    Buffer lines = {0};
    buffer_add(&lines, quote);
    buffer_add_byte(&lines, '\n');
    bool ok = !lines.failed && kept_version_cut(excerpt, buffer_slice(&lines), line, line, end);
    buffer_free(&lines);
    draft->version = excerpt->version;
    return ok;
}

static bool replace(char **field, Slice text) {
    free(*field);
    return (*field = slice_dup(text)) != NULL;
}

/* The released format has no uid. Such a record is the stored note that reads the same, if there is
 * one. */
static bool take_uid(Import *import, Note *note) {
    Slice given = sql_bytes(&import->sql, UID);
    if (note_is_uid(given))
        return note_give_uid(note, given);
    for (size_t i = 0; given.len == 0 && i < import->stored.len; i++) {
        const Note *other = &import->stored.at[i];
        if (other->id == sql_number(&import->sql, ID) && strcmp(other->path, note->path) == 0 &&
            slice_equal(buffer_slice(&other->quote), buffer_slice(&note->quote)) &&
            slice_equal(buffer_slice(&other->text), buffer_slice(&note->text)))
            return note_give_uid(note, slice_of(other->uid));
    }
    uint64_t hash =
        hash_more((uint64_t)sql_number(&import->sql, ID) + note->range.line, slice_of(note->path));
    hash = hash_more(hash_more(hash, buffer_slice(&note->quote)), buffer_slice(&note->text));
    hash = given.len ? hash_bytes(given) : hash; /* a name that another tool made up */
    return note_give_hashed_uid(note, hash);
}

static bool take_byline(Import *import, Note *note) {
    Sql *sql = &import->sql;
    Slice review = sql_bytes(sql, REVIEW);
    note->created = sql_number(sql, TIME);
    note->resolved = slice_is(sql_bytes(sql, STATE), "resolved");
    return (import->review->snapshot || review.len == 0 || replace(&note->review, review)) &&
           replace(&note->author, sql_bytes(sql, AUTHOR)) && take_uid(import, note);
}

static bool read_note(Import *import, bool is_reply, WholeNote *made) {
    Sql *sql = &import->sql;
    size_t subject = slice_index_in(sql_bytes(sql, ON), SUBJECT_WORDS, '|');
    size_t verdict = slice_index_in(sql_bytes(sql, VERDICT), VERDICT_WORDS, '|');
    NoteDraft draft = {.subject = ON_REVIEW, .side = SIDE_NEW, .text = sql_bytes(sql, TEXT)};
    if (!is_reply) {
        draft.subject = subject == NONE ? ON_CODE : (NoteSubject)subject;
        draft.verdict = verdict == NONE ? VERDICT_COMMENT : (ReviewVerdict)verdict;
        draft.side = slice_is(sql_bytes(sql, SIDE), "old") ? SIDE_OLD : SIDE_NEW;
        draft.path =
            draft.subject == ON_CODE || draft.subject == ON_FILE ? sql_bytes(sql, PATH) : SLICE("");
        draft.commit = sql_bytes(sql, COMMIT);
        draft.title = sql_bytes(sql, TITLE);
        draft.suggests = sql_number(sql, SUGGESTS);
        draft.suggestion = sql_bytes(sql, SUGGESTION);
    }
    /* An export reads a path outside the work tree only for a note that keeps the whole file. */
    if (draft.subject == ON_FILE && slice_starts(draft.path, "/"))
        return fail_with(import->error, "a note on a whole file cannot have an absolute path");
    KeptVersion excerpt = {0};
    bool is_found = false;
    bool ok = (draft.subject == ON_REVIEW || find_version(import, &draft, &excerpt, &is_found) ||
               fail_memory(import->error)) &&
              note_make(&import->byline, &draft, made, import->error) &&
              (take_byline(import, &made->note) || fail_memory(import->error));
    if (!is_found)
        made->kept = excerpt;
    made->note.is_apart = sql_bytes(sql, LISTED_IN).len > 0;
    return ok;
}

static bool take_record(Import *import, Slice line) {
    if (!sql_run(&import->sql, query, SQL_BYTES(line)))
        return !import->sql.failed &&
               fail_with(import->error, "it is not a note as --notes=json writes one");
    int64_t parent = sql_number(&import->sql, REPLY_TO);
    size_t thread = import->ids.len;
    while (parent && thread > 0 && import->ids.at[thread - 1] != parent)
        thread--;
    if (parent && thread == 0)
        return fail_with(import->error, "it replies to note %lld, which is not above it",
                         (long long)parent);
    WholeNote made = {0};
    bool ok = read_note(import, parent != 0, &made);
    if (ok && parent)
        ok = vec_push(&import->notes.at[thread - 1].note.replies, made.note) ||
             fail_memory(import->error);
    else if (ok)
        ok = (vec_push(&import->ids, sql_number(&import->sql, ID)) &&
              vec_push(&import->notes, made)) ||
             fail_memory(import->error);
    if (!ok)
        whole_note_free(&made);
    return ok;
}

static bool take_records(Import *import, Slice json) {
    bool ok = true;
    import->sql = sql_begin_in_memory(import->error);
    slice_skip(&json, UTF8_BOM);
    for (size_t number = 1; ok && json.len > 0; number++) {
        Slice line = slice_trim(slice_cut(&json, '\n'));
        ok = line.len == 0 || take_record(import, line);
        if (!ok && !error_blames_memory(import->error))
            error_set(import->error, "line %zu: %s; nothing was imported", number,
                      import->error->text);
    }
    return sql_end(&import->sql) && ok;
}

bool notes_import(const Review *review, Slice json, size_t *added, Error *error) {
    Import import = {.review = review, .error = error};
    *added = 0;
    bool ok = byline_find(review, NULL, &import.byline, error) &&
              notes_list(review, &import.stored, error) && take_records(&import, json) &&
              (import.notes.len == 0 ||
               notes_store(review, import.notes.at, import.notes.len, added, error));
    for (size_t i = 0; i < import.notes.len; i++)
        whole_note_free(&import.notes.at[i]);
    for (size_t i = 0; i < import.targets.len; i++) {
        buffer_free(&import.targets.at[i].text);
        page_free(&import.targets.at[i].page);
    }
    vec_free(&import.notes);
    vec_free(&import.ids);
    vec_free(&import.targets);
    notes_free(&import.stored);
    byline_free(&import.byline);
    return ok;
}
