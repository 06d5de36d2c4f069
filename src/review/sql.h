/* One transaction on the review database. The first failure sticks and makes later calls do
 * nothing, so callers check once, at sql_end. */
#pragma once

#include "review/database.h"
#include "review/sqlite.h"

typedef enum {
    SQL_READ,
    SQL_CHANGE, /* of rows that exist: like reading, it takes a missing database as empty */
    SQL_CREATE,
} SqlAccess;

typedef struct Sql {
    Database *database;
    Sqlite sqlite; /* loaded once `db` is set */
    sqlite3 *db;   /* NULL when the database is missing or empty */
    sqlite3_stmt *statement;
    const char *path;
    Error *error;
    int version;     /* of the schema: a reader takes an older one as it is. 0 with no database */
    bool frees_room; /* set by a caller that deletes much */
    bool failed;
} Sql;

typedef struct {
    bool is_bytes;
    int64_t number;
    Slice bytes;
} SqlValue;

#define SQL_NUMBER(value) ((SqlValue){.number = (int64_t)(value)})
#define SQL_BYTES(value) ((SqlValue){.is_bytes = true, .bytes = (value)})
#define SQL_TEXT(value) SQL_BYTES(slice_of(value))

/* sql_end must follow, before this thread begins another. */
Sql sql_begin(const Review *review, SqlAccess access, Error *error);
/* One on an empty database in memory, for the sake of SQLite's functions. */
Sql sql_begin_in_memory(Error *error);
/* Commits or, after a failure, rolls back. */
bool sql_end(Sql *sql);
/* Fails the transaction with a message, unless it has already failed. */
#define sql_fail(sql, ...)                                                                         \
    (error_set((sql)->failed ? NULL : (sql)->error, __VA_ARGS__), (sql)->failed = true)

/* Runs `query` with `values` bound in order, and says whether it gave a row. Bound bytes must last
 * until the last sql_next. */
bool sql_run_with(Sql *sql, const char *query, const SqlValue *values, size_t count);
#define sql_run(sql, query, ...)                                                                   \
    sql_run_with(sql, query, (SqlValue[]){__VA_ARGS__},                                            \
                 sizeof((SqlValue[]){__VA_ARGS__}) / sizeof(SqlValue))
/* Moves to the next row, if there is one. */
bool sql_next(Sql *sql);

/* Columns of the current row. The bytes last until the next row or query. */
int64_t sql_number(Sql *sql, int column);
Slice sql_bytes(Sql *sql, int column);
/* A copy that the caller frees, or NULL and a failure. */
char *sql_string(Sql *sql, int column);

/* How many rows the last query changed, and the id of the last one inserted. */
int sql_changes(const Sql *sql);
int64_t sql_inserted_id(const Sql *sql);

/* A 32-bit number as it is stored, in SQLite's header and in our blobs. */
static inline uint32_t big_endian(const char *bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < sizeof value; i++)
        value = value << 8 | (unsigned char)bytes[i];
    return value;
}
