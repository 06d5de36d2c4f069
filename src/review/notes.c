#include "review/notes.h"

#include "base/hash.h"
#include "base/limits.h"
#include "git/revisions.h"
#include "review/snapshot.h"
#include "review/sql.h"

#include <stdio.h>
#include <time.h>

#define FIRST_COLUMNS                                                                              \
    "id, version, side, resolved, whole, line, start_byte, end_line, end_byte, path, head, "       \
    "quote, text"
#define NOTE_COLUMNS                                                                               \
    FIRST_COLUMNS ", review, subject, parent, uid, author, created, commit_id, commit_title, "     \
                  "apart, trimmed, verdict, suggests, suggestion, edited"
/* The same, from schema version 1. */
#define OLD_COLUMNS FIRST_COLUMNS ", '', 0, 0, '', '', 0, '', '', 0, 0, 0, 0, '', 0"

/* The id of the note that heads the thread of ?1. */
#define THREAD "(SELECT coalesce(nullif(parent, 0), id) FROM notes WHERE id = ?1)"

static void free_own_parts(Note *note) {
    char *strings[] = {note->path, note->moved_to, note->head,   note->review,
                       note->uid,  note->author,   note->commit, note->title};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    buffer_free(&note->quote);
    buffer_free(&note->text);
    buffer_free(&note->suggestion);
}

static void note_free(Note *note) {
    for (size_t i = 0; i < note->replies.len; i++)
        free_own_parts(&note->replies.at[i]);
    vec_free(&note->replies);
    free_own_parts(note);
}

void notes_free(Notes *notes) {
    for (size_t i = 0; i < notes->len; i++)
        note_free(&notes->at[i]);
    vec_free(notes);
}

void notes_drop_resolved(Notes *notes) {
    size_t kept = 0;
    for (size_t i = 0; i < notes->len; i++)
        if (notes->at[i].resolved)
            note_free(&notes->at[i]);
        else
            notes->at[kept++] = notes->at[i];
    notes->len = kept;
}

void whole_note_free(WholeNote *deleted) {
    note_free(&deleted->note);
    kept_version_free(&deleted->kept);
    *deleted = (WholeNote){0};
}

bool note_copy_move(Note *note, const Note *known) {
    note->was_sought = known->was_sought;
    note->is_guessed = known->is_guessed;
    note->is_displaced = known->is_displaced;
    note->fate = known->fate;
    note->line_now = known->line_now;
    note->is_restored = known->is_restored;
    return !known->moved_to || (note->moved_to = strdup(known->moved_to));
}

bool note_give_uid(Note *note, Slice uid) {
    free(note->uid);
    note->uid = slice_dup(uid);
    return note->uid != NULL;
}

bool note_give_hashed_uid(Note *note, uint64_t hash) {
    char uid[2 * sizeof hash + 1];
    snprintf(uid, sizeof uid, "%016llx", (unsigned long long)hash);
    return note_give_uid(note, slice_of(uid));
}

/* A note from schema version 1 has no uid, so it gets one from what never changes in it. */
static void derive_uid(Sql *sql, Note *note) {
    uint64_t hash = hash_more((uint64_t)note->id, slice_of(note->path));
    hash = hash_more(hash_more(hash, slice_of(note->head)), buffer_slice(&note->quote));
    if (!note_give_hashed_uid(note, hash))
        sql_fail(sql, "out of memory");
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
        .path = sql_string(sql, 9),
        .head = sql_string(sql, 10),
        .review = sql_string(sql, 13),
        .subject = (NoteSubject)min_size((size_t)sql_number(sql, 14), ON_REVIEW),
        .parent = sql_number(sql, 15),
        .uid = sql_string(sql, 16),
        .author = sql_string(sql, 17),
        .created = sql_number(sql, 18),
        .commit = sql_string(sql, 19),
        .title = sql_string(sql, 20),
        .is_apart = sql_number(sql, 21),
        .is_trimmed = sql_number(sql, 22),
        .verdict = (ReviewVerdict)min_size((size_t)sql_number(sql, 23), VERDICT_REQUEST_CHANGES),
        .suggests = sql_number(sql, 24),
        .edited = sql_number(sql, 26),
    };
    buffer_add(&note.quote, sql_bytes(sql, 11));
    buffer_add(&note.text, sql_bytes(sql, 12));
    buffer_add(&note.suggestion, sql_bytes(sql, 25));
    if (note.quote.failed || note.text.failed || note.suggestion.failed)
        sql_fail(sql, "out of memory");
    if (!sql->failed && !note.uid[0])
        derive_uid(sql, &note);
    return note;
}

int note_order_by_id(const void *wanted, const void *note) {
    int64_t id = *(const int64_t *)wanted;
    return (id > ((const Note *)note)->id) - (id < ((const Note *)note)->id);
}

/* Reads the rows of a query, which come in order of id, so a reply follows its note. */
static void read_threads(Sql *sql, bool row, Notes *notes) {
    for (; row; row = sql_next(sql)) {
        Note note = read_note(sql);
        Note *head = note.parent && notes->len ? bsearch(&note.parent, notes->at, notes->len,
                                                         sizeof note, note_order_by_id)
                                               : NULL;
        Notes *list = head ? &head->replies : notes;
        if (!vec_push(list, note)) {
            note_free(&note);
            sql_fail(sql, "out of memory");
        }
    }
}

static void read_all(Sql *sql, Notes *notes) {
    const char *query = sql->version == 1 ? "SELECT " OLD_COLUMNS " FROM notes ORDER BY id"
                                          : "SELECT " NOTE_COLUMNS " FROM notes ORDER BY id";
    read_threads(sql, sql_run_with(sql, query, NULL, 0), notes);
}

/* A note from schema version 1 names no review, but it has the commit that was checked out. */
static bool drop_those_of_other_branches(const Review *review, Notes *notes, Error *error) {
    const Snapshot *branch = review_branch(review);
    Strings commits = {0};
    bool has_asked = false;
    size_t kept = 0;
    for (size_t i = 0; i < notes->len; i++) {
        Note *note = &notes->at[i];
        bool is_own = note->review[0] || (branch && strcmp(note->head, branch->head) == 0);
        if (!is_own && branch && !has_asked) {
            git_list_past_commits(review->git, branch->base, branch->head, branch->head_name.ptr,
                                  &commits);
            has_asked = true;
        }
        if (is_own || strings_have(&commits, slice_of(note->head)))
            notes->at[kept++] = *note;
        else
            note_free(note);
    }
    notes->len = kept;
    bool ok = !commits.failed || fail_memory(error);
    strings_free(&commits);
    return ok;
}

bool notes_list(const Review *review, Notes *notes, Error *error) {
    Notes read = {0};
    Sql sql = sql_begin(review, SQL_READ, error);
    if (!review->snapshot || sql.version < 2)
        read_all(&sql, &read);
    else
        read_threads(
            &sql,
            sql_run(&sql, "SELECT " NOTE_COLUMNS " FROM notes WHERE review IN (?, x'') ORDER BY id",
                    SQL_BYTES(buffer_slice(&review->snapshot->name))),
            &read);
    bool ok =
        sql_end(&sql) && (!review->snapshot || drop_those_of_other_branches(review, &read, error));
    notes_free(ok ? notes : &read);
    if (ok)
        *notes = read;
    return ok;
}

static void refuse_id(Sql *sql, int64_t id) {
    sql_fail(sql, "there is no note %lld", (long long)id);
}

static void insert(Sql *sql, Note *note) {
    sql_run(sql,
            "INSERT INTO notes (" NOTE_COLUMNS ") VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?,"
            " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_NUMBER(note->id), SQL_NUMBER(note->kept), SQL_NUMBER(note->side),
            SQL_NUMBER(note->resolved), SQL_NUMBER(note->whole), SQL_NUMBER(note->range.line),
            SQL_NUMBER(note->range.start), SQL_NUMBER(note->range.end_line),
            SQL_NUMBER(note->range.end), SQL_TEXT(note->path), SQL_TEXT(note->head),
            SQL_BYTES(buffer_slice(&note->quote)), SQL_BYTES(buffer_slice(&note->text)),
            SQL_TEXT(note->review), SQL_NUMBER(note->subject), SQL_NUMBER(note->parent),
            SQL_TEXT(note->uid), SQL_TEXT(note->author), SQL_NUMBER(note->created),
            SQL_TEXT(note->commit), SQL_TEXT(note->title), SQL_NUMBER(note->is_apart),
            SQL_NUMBER(note->is_trimmed), SQL_NUMBER(note->verdict), SQL_NUMBER(note->suggests),
            SQL_BYTES(buffer_slice(&note->suggestion)), SQL_NUMBER(note->edited));
    note->id = note->id ? note->id : sql_inserted_id(sql);
}

/* A reply shares its thread's version, and its review. */
static void insert_reply(Sql *sql, Note *reply) {
    if (!sql_run(sql, "SELECT id, version FROM notes WHERE id = " THREAD,
                 SQL_NUMBER(reply->parent))) {
        refuse_id(sql, reply->parent);
        return;
    }
    reply->parent = sql_number(sql, 0);
    reply->kept = sql_number(sql, 1);
    insert(sql, reply);
    sql_run(sql, "UPDATE notes SET review = (SELECT review FROM notes WHERE id = ?) WHERE id = ?",
            SQL_NUMBER(reply->parent), SQL_NUMBER(reply->id));
}

static int order_by_uid(const void *a, const void *b) {
    return strcmp(((const Note *)a)->uid, ((const Note *)b)->uid);
}

static bool has_reply(const Note *thread, const Note *reply) {
    for (size_t i = 0; thread && i < thread->replies.len; i++)
        if (order_by_uid(&thread->replies.at[i], reply) == 0)
            return true;
    return false;
}

/* `known` is the stored note with its uid, or NULL. Returns how many rows were added. */
static size_t store_thread(Sql *sql, Note *note, const Note *known) {
    size_t added = !known;
    if (known) {
        note->id = known->id;
        if (note->resolved && !known->resolved)
            sql_run(sql, "UPDATE notes SET resolved = 1 WHERE id = ?", SQL_NUMBER(known->id));
    } else if (note->parent) {
        insert_reply(sql, note);
    } else {
        insert(sql, note);
        if (note->review[0])
            sql_run(
                sql,
                "INSERT INTO reviews (name) VALUES (?) ON CONFLICT (name) DO UPDATE SET closed = 0",
                SQL_TEXT(note->review));
    }
    for (size_t i = 0; i < note->replies.len; i++) {
        Note *reply = &note->replies.at[i];
        if (has_reply(known, reply))
            continue;
        reply->parent = note->id;
        insert_reply(sql, reply);
        added++;
    }
    return added;
}

static bool is_same_version(Version a, Version b) {
    return a.text.ptr == b.text.ptr && a.text.len == b.text.len && a.numbers == b.numbers;
}

bool notes_store(const Review *review, WholeNote *notes, size_t count, size_t *added,
                 Error *error) {
    Notes stored = {0};
    const WholeNote *last = NULL; /* whose version was stored; notes in a row often share one */
    Sql sql = sql_begin(review, count == 1 && notes->note.parent ? SQL_CHANGE : SQL_CREATE, error);
    if (added)
        read_all(&sql, &stored);
    if (stored.len > 0 && !sql.failed)
        qsort(stored.at, stored.len, sizeof *stored.at, order_by_uid);
    for (size_t i = 0; i < count && !sql.failed; i++) {
        Note *note = &notes[i].note;
        const Note *known =
            stored.len ? bsearch(note, stored.at, stored.len, sizeof *note, order_by_uid) : NULL;
        if (added && !known &&
            sql_run(&sql, "SELECT 1 FROM notes WHERE uid = ?", SQL_TEXT(note->uid)))
            continue; /* it came twice */
        if (!known && !note->parent) {
            note->kept = last && is_same_version(last->kept.version, notes[i].kept.version)
                             ? last->note.kept
                             : kept_version_store(&sql, notes[i].kept.version);
            last = &notes[i];
        }
        size_t rows = store_thread(&sql, note, known);
        if (added)
            *added += rows;
    }
    notes_free(&stored);
    return sql_end(&sql);
}

bool note_restore(const Review *review, WholeNote *deleted, Error *error) {
    return notes_store(review, deleted, 1, NULL, error);
}

bool note_check_text(Slice text, Error *error) {
    if (text.len > LIMIT_NOTE_BYTES)
        return fail_with(error, "the note is longer than the limit of %zu KiB",
                         LIMIT_NOTE_BYTES / KIB);
    return slice_trim(text).len > 0 || fail_with(error, "the note is empty");
}

static bool end_update(Sql *sql, int64_t id) {
    if (sql_changes(sql) == 0)
        refuse_id(sql, id);
    return sql_end(sql);
}

bool note_edit(const Review *review, int64_t id, Slice text, Error *error) {
    if (!note_check_text(text, error))
        return false;
    Sql sql = sql_begin(review, SQL_CHANGE, error);
    sql_run(&sql, "UPDATE notes SET text = ?, edited = ? WHERE id = ?", SQL_BYTES(text),
            SQL_NUMBER(time(NULL)), SQL_NUMBER(id));
    return end_update(&sql, id);
}

bool note_resolve(const Review *review, int64_t id, bool resolved, Error *error) {
    Sql sql = sql_begin(review, SQL_CHANGE, error);
    sql_run(&sql, "UPDATE notes SET resolved = ?2 WHERE id = " THREAD, SQL_NUMBER(id),
            SQL_NUMBER(resolved));
    return end_update(&sql, id);
}

bool note_delete(const Review *review, int64_t id, WholeNote *undo, Error *error) {
    WholeNote deleted = {0};
    Notes thread = {0};
    Sql sql = sql_begin(review, SQL_CHANGE, error);
    sql.frees_room = true;
    read_threads(&sql,
                 sql_run(&sql,
                         "SELECT " NOTE_COLUMNS
                         " FROM notes WHERE id = ?1 OR parent = ?1 AND parent > 0 ORDER BY id",
                         SQL_NUMBER(id)),
                 &thread);
    if (thread.len > 0)
        deleted.note = thread.at[--thread.len];
    else
        refuse_id(&sql, id);
    notes_free(&thread);
    if (undo && !deleted.note.parent)
        kept_version_load(&sql, deleted.note.kept, NULL, &deleted.kept);
    sql_run(&sql, "DELETE FROM notes WHERE id = ?1 OR parent = ?1", SQL_NUMBER(id));
    sql_run(&sql,
            "DELETE FROM versions WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM notes WHERE version "
            "= ?1)",
            SQL_NUMBER(deleted.note.kept));
    bool ok = sql_end(&sql);
    if (ok && undo)
        *undo = deleted;
    else
        whole_note_free(&deleted);
    return ok;
}
