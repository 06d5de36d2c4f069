#include "forge/ledger.h"

#include "forge/site.h"
#include "review/sql.h"

#include <time.h>

#define SELECT_PULL                                                                                \
    "SELECT review, address, number, target, heading, read_head, verdict, verdict_head,"           \
    " verdict_uid, awaited, awaited_until, owes_round FROM pulls WHERE "

static Sql begin(Session *session, SqlAccess access) {
    Sql sql =
        sql_begin(&session->review, session->failed ? SQL_READ : access, session_error(session));
    sql.failed |= session->failed;
    return sql;
}

static PullRecord end_with_record(Session *session, Sql *sql, bool has_row) {
    PullRecord record = {0};
    if (has_row)
        record = (PullRecord){.name = session_copy(session, sql_bytes(sql, 0)),
                              .address = session_copy(session, sql_bytes(sql, 1)),
                              .number = (size_t)sql_number(sql, 2),
                              .target = session_copy(session, sql_bytes(sql, 3)),
                              .heading = session_copy(session, sql_bytes(sql, 4)),
                              .read_head = session_copy(session, sql_bytes(sql, 5)),
                              .verdict = (ReviewVerdict)sql_number(sql, 6),
                              .verdict_head = session_copy(session, sql_bytes(sql, 7)),
                              .verdict_uid = session_copy(session, sql_bytes(sql, 8)),
                              .awaited = session_copy(session, sql_bytes(sql, 9)),
                              .awaited_until = sql_number(sql, 10),
                              .owes_round = sql_number(sql, 11)};
    return session_check(session, sql_end(sql)) ? record : (PullRecord){0};
}

PullRecord ledger_read(Session *session, const char *name) {
    Sql sql = begin(session, SQL_READ);
    return end_with_record(
        session, &sql, sql.version > 1 && sql_run(&sql, SELECT_PULL "review = ?", SQL_TEXT(name)));
}

PullRecord ledger_find(Session *session, size_t number, const char *branch) {
    const char *address = site_address(session);
    Sql sql = begin(session, SQL_READ);
    return end_with_record(
        session, &sql,
        sql.version > 1 &&
            sql_run(&sql,
                    SELECT_PULL
                    "address = ?1 AND (number = ?2 OR ?2 = 0 AND branch = ?3) ORDER BY number DESC",
                    SQL_TEXT(address), SQL_NUMBER(number), SQL_TEXT(branch)));
}

void ledger_enter(Session *session, const Pull *pull, const char *heading, bool is_read) {
    const char *address = site_address(session);
    Sql sql = begin(session, SQL_CREATE);
    sql_run(&sql,
            "INSERT INTO pulls (review, address, number, branch, target, heading, read_head)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (review) DO UPDATE SET branch = ?4,"
            " target = ?5, heading = ?6, read_head = CASE WHEN ?8 THEN ?7 ELSE read_head END",
            SQL_TEXT(session->name), SQL_TEXT(address), SQL_NUMBER(pull->number),
            SQL_TEXT(pull->branch), SQL_TEXT(pull->target), SQL_TEXT(heading), SQL_TEXT(pull->head),
            SQL_NUMBER(is_read));
    sql_run(&sql,
            "INSERT INTO reviews (name, base, head) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (name) DO UPDATE SET base = ?2, head = ?3, closed = 0",
            SQL_TEXT(session->name), SQL_TEXT(pull->base), SQL_TEXT(pull->head));
    session_check(session, sql_end(&sql));
}

void ledger_begin_submit(Session *session, ReviewVerdict verdict, const char *head,
                         const char *uid) {
    Sql sql = begin(session, SQL_CHANGE);
    sql_run(&sql, "UPDATE pulls SET owes_round = 1 WHERE review = ?", SQL_TEXT(session->name));
    if (verdict != VERDICT_COMMENT)
        sql_run(&sql,
                "UPDATE pulls SET verdict = ?, verdict_head = ?, verdict_uid = ? WHERE review = ?",
                SQL_NUMBER(verdict), SQL_TEXT(head), SQL_TEXT(uid), SQL_TEXT(session->name));
    session_check(session, sql_end(&sql));
}

void ledger_end_submit(Session *session) {
    Sql sql = begin(session, SQL_CHANGE);
    sql_run(&sql, "UPDATE pulls SET owes_round = 0 WHERE review = ?", SQL_TEXT(session->name));
    session_check(session, sql_end(&sql));
}

/* A forge gets as long again as twain waits. This runs after a failure too. */
void ledger_expect(Session *session, const char *uid) {
    Sql sql = sql_begin(&session->review, SQL_CHANGE, session_error(session));
    sql_run(&sql, "UPDATE pulls SET awaited = ?, awaited_until = ? WHERE review = ?",
            SQL_TEXT(uid ? uid : ""),
            SQL_NUMBER(uid ? time(NULL) + 2 * session->timeout_ms / 1000 + 1 : 0),
            SQL_TEXT(session->name));
    session_check(session, sql_end(&sql));
}

void ledger_add(Session *session, const Strings *own, const Strings *foreign) {
    session_has_room(session, !own->failed && !foreign->failed);
    Sql sql = begin(session, SQL_CHANGE);
    for (size_t i = 0; i < own->len + foreign->len; i++)
        sql_run(&sql, "INSERT OR IGNORE INTO deliveries (review, uid, is_foreign) VALUES (?, ?, ?)",
                SQL_TEXT(session->name),
                SQL_TEXT(i < own->len ? own->at[i] : foreign->at[i - own->len]),
                SQL_NUMBER(i >= own->len));
    session_check(session, sql_end(&sql));
}

void ledger_list(Session *session, bool only_foreign, Strings *out) {
    Sql sql = begin(session, SQL_READ);
    for (bool row = sql_run(&sql, "SELECT uid FROM deliveries WHERE review = ? AND is_foreign >= ?",
                            SQL_TEXT(session->name), SQL_NUMBER(only_foreign));
         row; row = sql_next(&sql))
        strings_add(out, sql_bytes(&sql, 0));
    session_check(session, sql_end(&sql));
    session_has_room(session, !out->failed);
    strings_sort(out);
}

size_t ledger_count_unsent(Session *session) {
    Sql sql = begin(session, SQL_READ);
    bool has_row = sql_run(&sql,
                           "WITH sent AS (SELECT uid FROM deliveries WHERE review = ?1)"
                           " SELECT count(*) FROM notes AS said JOIN notes AS thread"
                           " ON thread.id = coalesce(nullif(said.parent, 0), said.id)"
                           " WHERE thread.review = ?1 AND said.uid NOT IN sent"
                           " AND (thread.uid IN sent OR NOT thread.resolved)",
                           SQL_TEXT(session->name));
    size_t count = has_row ? (size_t)sql_number(&sql, 0) : 0;
    session_check(session, sql_end(&sql));
    return count;
}

void ledger_follow(Session *session, const Original *originals, size_t count) {
    Sql sql = begin(session, SQL_CHANGE);
    for (size_t i = 0; i < count; i++) {
        const Original *original = &originals[i];
        SqlValue values[] = {SQL_TEXT(session->name), SQL_TEXT(original->uid),
                             SQL_NUMBER(original->is_resolved)};
        sql_run_with(
            &sql,
            "UPDATE deliveries SET resolved = ?3 WHERE review = ?1 AND uid = ?2 AND resolved != ?3",
            values, COUNT_OF(values));
        if (sql_changes(&sql) > 0)
            sql_run_with(
                &sql,
                "UPDATE notes SET resolved = ?3 WHERE review = ?1 AND uid = ?2 AND parent = 0",
                values, COUNT_OF(values));
        sql_run(
            &sql,
            "UPDATE notes SET text = ?3, suggestion = ?4 WHERE review = ?1 AND uid = ?2"
            " AND author = ?6 AND edited = 0 AND suggests = ?5 AND (text != ?3 OR suggestion != ?4)"
            " AND (SELECT is_foreign FROM deliveries WHERE review = ?1 AND uid = ?2)",
            values[0], values[1], SQL_BYTES(original->text), SQL_BYTES(original->suggestion),
            SQL_NUMBER(original->suggests), SQL_TEXT(original->author));
    }
    session_check(session, sql_end(&sql));
}
