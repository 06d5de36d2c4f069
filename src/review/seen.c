#include "review/seen.h"

#include "base/hash.h"
#include "review/sql.h"

#include <stdio.h>
#include <time.h>

#define SEEN_COLUMNS "id, round, base, old_path, old_mode, old_id, path, mode, blob_id"

void seen_free(SeenFiles *files) {
    for (size_t i = 0; i < files->len; i++)
        tree_change_free(&files->at[i].change);
    vec_free(files);
}

uint64_t seen_digest(const TreeChange *change) {
    uint64_t digest = 0;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        digest = hash_more(digest + change->entries[side].mode, slice_of(change->paths[side]));
        digest = hash_more(digest, slice_of(change->entries[side].id));
    }
    return digest;
}

/* Ids go to git, so they are checked, as anything from a file is. */
static void read_id(Sql *sql, int column, char id[GIT_ID_BYTES]) {
    Slice text = sql_bytes(sql, column);
    if (text.len > 0 && !git_is_id(text))
        sql_fail(sql, "%s is damaged", sql->path);
    snprintf(id, GIT_ID_BYTES, "%.*s", SLICE_ARGS(text));
}

bool seen_list(const Review *review, const char *name, size_t round, SeenFiles *out, Error *error) {
    const char *query =
        round != LATEST_SEEN
            ? "SELECT " SEEN_COLUMNS " FROM seen WHERE review = ?1 AND round = ?2 ORDER BY id"
            : "SELECT " SEEN_COLUMNS " FROM seen WHERE review = ?1 AND (round = ?2 OR"
              " round = (SELECT max(number) FROM rounds WHERE review = ?1) AND path NOT IN"
              " (SELECT path FROM seen WHERE review = ?1 AND round = ?2)) ORDER BY id";
    Sql sql = sql_begin(review, SQL_READ, error);
    for (bool row = sql.version > 1 && sql_run(&sql, query, SQL_TEXT(name), SQL_NUMBER(round)); row;
         row = sql_next(&sql)) {
        Seen seen = {.id = sql_number(&sql, 0), .is_mark = sql_number(&sql, 1) == 0};
        read_id(&sql, 2, seen.base);
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
            int column = side == SIDE_OLD ? 3 : 6;
            seen.change.paths[side] = sql_string(&sql, column);
            seen.change.entries[side].mode = (unsigned)sql_number(&sql, column + 1);
            read_id(&sql, column + 2, seen.change.entries[side].id);
        }
        if (sql.failed || !vec_push(out, seen)) {
            tree_change_free(&seen.change);
            sql_fail(&sql, "out of memory");
        }
    }
    return sql_end(&sql);
}

bool seen_find_first(const Review *review, const char *name, const char *path, int64_t time,
                     bool *is_found, char id[GIT_ID_BYTES], Error *error) {
    Sql sql = sql_begin(review, SQL_READ, error);
    *is_found = sql.version > 1 &&
                sql_run(&sql,
                        "SELECT blob_id FROM seen WHERE review = ?1 AND path = ?2 AND old_mode > 0"
                        " AND round IN (SELECT 0 UNION SELECT number FROM rounds"
                        " WHERE review = ?1 AND finished >= ?3) ORDER BY round = 0, round",
                        SQL_TEXT(name), SQL_TEXT(path), SQL_NUMBER(time));
    id[0] = '\0';
    if (*is_found)
        read_id(&sql, 0, id);
    return sql_end(&sql);
}

static void insert(Sql *sql, const char *name, size_t round, const char *base,
                   const TreeChange *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const GitEntry *entries = changes[i].entries;
        sql_run(sql,
                "INSERT OR REPLACE INTO seen (review, " SEEN_COLUMNS ")"
                " VALUES (?, NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                SQL_TEXT(name), SQL_NUMBER(round), SQL_TEXT(base),
                SQL_TEXT(changes[i].paths[SIDE_OLD]), SQL_NUMBER(entries[SIDE_OLD].mode),
                SQL_TEXT(entries[SIDE_OLD].id), SQL_TEXT(changes[i].paths[SIDE_NEW]),
                SQL_NUMBER(entries[SIDE_NEW].mode), SQL_TEXT(entries[SIDE_NEW].id));
    }
}

bool seen_mark(const Review *review, const char *name, const char *base, const TreeChange *changes,
               size_t count, Error *error) {
    Sql sql = sql_begin(review, SQL_CREATE, error);
    insert(&sql, name, 0, base, changes, count);
    return sql_end(&sql);
}

bool seen_unmark(const Review *review, const char *name, const char *path, bool *had_one,
                 Error *error) {
    Sql sql = sql_begin(review, SQL_CHANGE, error);
    sql_run(&sql, "DELETE FROM seen WHERE review = ? AND round = 0 AND path = ?", SQL_TEXT(name),
            SQL_TEXT(path));
    *had_one = sql_changes(&sql) > 0;
    return sql_end(&sql);
}

bool seen_finish_round(const Review *review, const char *name, const char *base, const char *head,
                       const TreeChanges *changes, size_t *round, Error *error) {
    Sql sql = sql_begin(review, SQL_CREATE, error);
    *round = 1;
    if (sql_run(&sql, "SELECT max(number) FROM rounds WHERE review = ?", SQL_TEXT(name)))
        *round += (size_t)sql_number(&sql, 0);
    sql_run(
        &sql, "INSERT INTO rounds (review, number, finished, base, head) VALUES (?, ?, ?, ?, ?)",
        SQL_TEXT(name), SQL_NUMBER(*round), SQL_NUMBER(time(NULL)), SQL_TEXT(base), SQL_TEXT(head));
    sql_run(&sql, "DELETE FROM seen WHERE review = ? AND round = 0", SQL_TEXT(name));
    insert(&sql, name, *round, base, changes->at, changes->len);
    return sql_end(&sql);
}
