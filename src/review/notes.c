#include "review/notes.h"

#include "base/hash.h"
#include "base/limits.h"
#include "git/history.h"
#include "review/page.h"
#include "review/sql.h"

#define NOTE_COLUMNS                                                                               \
    "id, version, side, resolved, whole, line, start_byte, end_line, end_byte, path, head, "       \
    "quote, text"

/* A stored line number: big-endian, so that a database can move between machines. */
enum { NUMBER_BYTES = 4 };

static void note_free(Note *note) {
    free(note->path);
    free(note->moved_to);
    free(note->head);
    buffer_free(&note->quote);
    buffer_free(&note->text);
}

void notes_free(Notes *notes) {
    for (size_t i = 0; i < notes->len; i++)
        note_free(&notes->at[i]);
    vec_free(notes);
}

void kept_version_free(KeptVersion *kept) {
    buffer_free(&kept->text);
    vec_free(&kept->numbers);
    kept->version = (Version){0};
}

void deleted_note_free(DeletedNote *deleted) {
    note_free(&deleted->note);
    kept_version_free(&deleted->kept);
    *deleted = (DeletedNote){0};
}

/* The current row of NOTE_COLUMNS. */
static Note read_note(Sql *sql) {
    Note note = {
        .id = sql_number(sql, 0),
        .kept = sql_number(sql, 1),
        .side = sql_number(sql, 2) ? SIDE_NEW : SIDE_OLD,
        .resolved = sql_number(sql, 3),
        .whole = sql_number(sql, 4),
        .range = {(size_t)sql_number(sql, 5), (size_t)sql_number(sql, 6),
                  (size_t)sql_number(sql, 7), (size_t)sql_number(sql, 8)},
        .path = slice_dup(sql_bytes(sql, 9)),
        .head = slice_dup(sql_bytes(sql, 10)),
    };
    buffer_add(&note.quote, sql_bytes(sql, 11));
    buffer_add(&note.text, sql_bytes(sql, 12));
    if (!note.path || !note.head || note.quote.failed || note.text.failed)
        sql_fail(sql, "out of memory");
    return note;
}

bool notes_list(const Review *review, Notes *notes, Error *error) {
    Notes read = {0};
    Sql sql = sql_begin(review, SQL_READ, error);
    for (bool row = sql_run_with(&sql, "SELECT " NOTE_COLUMNS " FROM notes ORDER BY id", NULL, 0);
         row; row = sql_next(&sql))
        if (!vec_push(&read, read_note(&sql)))
            sql_fail(&sql, "out of memory");
    bool ok = sql_end(&sql);
    notes_free(ok ? notes : &read);
    if (ok)
        *notes = read;
    return ok;
}

static size_t count_lines(Slice text) {
    size_t count = 0;
    for (; text.len; count++)
        slice_cut(&text, '\n');
    return count;
}

static void read_kept(Sql *sql, int64_t id, KeptVersion *kept) {
    if (!sql_run(sql, "SELECT numbers, text FROM versions WHERE id = ?", SQL_NUMBER(id)))
        return;
    Slice numbers = sql_bytes(sql, 0);
    buffer_add(&kept->text, sql_bytes(sql, 1));
    size_t count = numbers.len / NUMBER_BYTES;
    if (kept->text.failed || !vec_reserve(&kept->numbers, count)) {
        sql_fail(sql, "out of memory");
    } else if (count && count != count_lines(buffer_slice(&kept->text))) {
        sql_fail(sql, "%s is damaged", sql->path);
    } else {
        for (size_t i = 0; i < count; i++)
            kept->numbers.at[kept->numbers.len++] = big_endian(numbers.ptr + i * NUMBER_BYTES);
        kept->version = (Version){buffer_slice(&kept->text), kept->numbers.at};
    }
}

bool note_read_kept(const Review *review, const Note *note, KeptVersion *kept, Error *error) {
    Sql sql = sql_begin(review, SQL_READ, error);
    read_kept(&sql, note->kept, kept);
    return sql_end(&sql);
}

/* The id of `version`, which is stored unless it already is. */
static int64_t keep_version(Sql *sql, Version version) {
    Buffer numbers = {0};
    size_t count = version.numbers ? count_lines(version.text) : 0;
    for (size_t i = 0; i < count; i++)
        for (int shift = 8 * (NUMBER_BYTES - 1); shift >= 0; shift -= 8)
            buffer_add_byte(&numbers, (char)(version.numbers[i] >> shift));
    if (numbers.failed)
        sql_fail(sql, "out of memory");
    SqlValue values[] = {SQL_NUMBER(hash_bytes(version.text)), SQL_BYTES(buffer_slice(&numbers)),
                         SQL_BYTES(version.text)};
    bool stored =
        sql_run_with(sql, "SELECT id FROM versions WHERE digest = ? AND numbers = ? AND text = ?",
                     values, COUNT_OF(values));
    if (!stored)
        sql_run_with(sql, "INSERT INTO versions VALUES (NULL, ?, ?, ?)", values, COUNT_OF(values));
    buffer_free(&numbers);
    return stored ? sql_number(sql, 0) : sql_inserted_id(sql);
}

/* Stores the note under `*id`, or under a new one if that is 0. */
static bool insert(const Review *review, const Note *note, Version version, int64_t *id,
                   Error *error) {
    Sql sql = sql_begin(review, SQL_CREATE, error);
    int64_t kept = keep_version(&sql, version);
    sql_run(&sql,
            "INSERT INTO notes (" NOTE_COLUMNS ")"
            " VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_NUMBER(*id), SQL_NUMBER(kept), SQL_NUMBER(note->side), SQL_NUMBER(note->resolved),
            SQL_NUMBER(note->whole), SQL_NUMBER(note->range.line), SQL_NUMBER(note->range.start),
            SQL_NUMBER(note->range.end_line), SQL_NUMBER(note->range.end),
            SQL_BYTES(slice_of(note->path)), SQL_BYTES(slice_of(note->head)),
            SQL_BYTES(buffer_slice(&note->quote)), SQL_BYTES(buffer_slice(&note->text)));
    *id = sql_inserted_id(&sql);
    return sql_end(&sql);
}

static bool check_text(Slice text, Error *error) {
    if (text.len > LIMIT_NOTE_BYTES)
        return fail_with(error, "the note is longer than the limit of %zu KiB",
                         LIMIT_NOTE_BYTES / KIB);
    return slice_trim(text).len > 0 || fail_with(error, "the note is empty");
}

/* Fills in what the note is on. */
static bool anchor(Note *note, const NoteDraft *draft, Error *error) {
    NoteRange range = draft->range;
    note->whole = range.line != range.end_line || (range.start == 0 && range.end == NONE);
    note->range = note->whole ? range_of_lines(range.line, range.end_line) : range;
    Page page = {0};
    Slice quote = {0};
    bool ok =
        (page_read(&page, draft->version) || fail_memory(error)) &&
        (page_quote(&page, &note->range, &quote) ||
         fail_with(error, "a note needs lines that are all in view, with none missing between")) &&
        (note->whole || quote.len > 0 || fail_with(error, "no text is selected"));
    buffer_add(&note->quote, quote);
    page_free(&page);
    return ok;
}

/* The commit checked out, or "". NULL when memory runs out. */
static char *read_head(Git git) {
    const RepoPaths *paths = git_locate(git, NULL);
    Buffer id = {0};
    bool known = paths && paths->work_tree && git_head(git, &id);
    char *head = id.failed ? NULL : slice_dup(known ? buffer_slice(&id) : SLICE(""));
    buffer_free(&id);
    return head;
}

bool note_add(const Review *review, const NoteDraft *draft, int64_t *id, Error *error) {
    *id = 0;
    if (draft->path.len == 0 || slice_find_byte(draft->path, '\0') != NONE)
        return fail_with(error, "a note needs a file with a name");
    if (draft->version.text.len > LIMIT_SOURCE_BYTES)
        return fail_with(error, "%.*s: larger than the limit of %zu MiB", SLICE_ARGS(draft->path),
                         LIMIT_SOURCE_BYTES / MIB);
    if (!check_text(draft->text, error))
        return false;
    Note note = {
        .side = draft->side, .path = slice_dup(draft->path), .head = read_head(review->git)};
    buffer_add(&note.text, draft->text);
    bool ok = anchor(&note, draft, error) &&
              ((note.path && note.head && !note.text.failed && !note.quote.failed) ||
               fail_memory(error)) &&
              insert(review, &note, draft->version, id, error);
    note_free(&note);
    return ok;
}

bool note_restore(const Review *review, const DeletedNote *deleted, Error *error) {
    int64_t id = deleted->note.id;
    return insert(review, &deleted->note, deleted->kept.version, &id, error);
}

static void refuse_id(Sql *sql, int64_t id) {
    sql_fail(sql, "there is no note %lld", (long long)id);
}

static bool update(const Review *review, const char *query, SqlValue value, int64_t id,
                   Error *error) {
    Sql sql = sql_begin(review, SQL_CHANGE, error);
    sql_run(&sql, query, value, SQL_NUMBER(id));
    if (sql_changes(&sql) == 0)
        refuse_id(&sql, id);
    return sql_end(&sql);
}

bool note_edit(const Review *review, int64_t id, Slice text, Error *error) {
    return check_text(text, error) &&
           update(review, "UPDATE notes SET text = ? WHERE id = ?", SQL_BYTES(text), id, error);
}

bool note_resolve(const Review *review, int64_t id, bool resolved, Error *error) {
    return update(review, "UPDATE notes SET resolved = ? WHERE id = ?", SQL_NUMBER(resolved), id,
                  error);
}

bool note_delete(const Review *review, int64_t id, DeletedNote *undo, Error *error) {
    DeletedNote deleted = {0};
    Sql sql = sql_begin(review, SQL_CHANGE, error);
    if (sql_run(&sql, "SELECT " NOTE_COLUMNS " FROM notes WHERE id = ?", SQL_NUMBER(id)))
        deleted.note = read_note(&sql);
    else
        refuse_id(&sql, id);
    if (undo)
        read_kept(&sql, deleted.note.kept, &deleted.kept);
    sql_run(&sql, "DELETE FROM notes WHERE id = ?", SQL_NUMBER(id));
    sql_run(&sql, "DELETE FROM versions WHERE id = ? AND id NOT IN (SELECT version FROM notes)",
            SQL_NUMBER(deleted.note.kept));
    bool ok = sql_end(&sql);
    if (ok && undo)
        *undo = deleted;
    else
        deleted_note_free(&deleted);
    return ok;
}
