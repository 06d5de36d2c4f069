/* SQLite's functions, loaded when they are first needed. Linking it, and the maths library that it
 * needs, would add a third to the start of every run, and most never open a database. */
#pragma once

#include "base/error.h"

#include <sqlite3.h>

#define SQLITE_FUNCTIONS(X)                                                                        \
    X(bind_blob64)                                                                                 \
    X(bind_int64)                                                                                  \
    X(busy_handler)                                                                                \
    X(changes)                                                                                     \
    X(close)                                                                                       \
    X(column_blob)                                                                                 \
    X(column_bytes)                                                                                \
    X(column_int64)                                                                                \
    X(db_config)                                                                                   \
    X(errcode)                                                                                     \
    X(errmsg)                                                                                      \
    X(exec)                                                                                        \
    X(finalize)                                                                                    \
    X(last_insert_rowid)                                                                           \
    X(open_v2)                                                                                     \
    X(prepare_v2)                                                                                  \
    X(step)                                                                                        \
    X(system_errno)

typedef struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the name is a member's */
#define DECLARE(name) __typeof__(sqlite3_##name) *name;
    SQLITE_FUNCTIONS(DECLARE)
#undef DECLARE
} Sqlite;

/* The library then stays loaded. */
bool sqlite_load(Sqlite *sqlite, Error *error);
