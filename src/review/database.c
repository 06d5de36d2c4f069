/* The database file: where it is, whose it is, and transactions on it.
 *
 * It uses a rollback journal. A write-ahead log would make readers create files, and does not
 * work on the network file systems that hold some repositories. */
#include "review/database.h"

#include "base/hash.h"
#include "io/file.h"
#include "review/access.h"
#include "review/schema.h"
#include "review/sql.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x5477616E, /* "Twan" */
    LOCK_WAIT_MS = 10000,        /* other writers hold the lock for milliseconds each */
};

/* SQLite's file header, which changes with every commit. */
enum { HEADER_BYTES = 100, AT_SCHEMA_CHANGES = 40, AT_VERSION = 60, AT_APPLICATION = 68 };

struct Database {
    /* Closing any descriptor of a file drops all of a process's locks on it, so threads take turns.
     */
    pthread_mutex_t turn;
    bool is_located;
    char *path; /* NULL when there is nowhere to keep one */
};

Database *database_new(void) {
    Database *database = calloc(1, sizeof *database);
    if (database)
        pthread_mutex_init(&database->turn, NULL);
    return database;
}

void database_free(Database *database) {
    if (!database)
        return;
    pthread_mutex_destroy(&database->turn);
    free(database->path);
    free(database);
}

static bool find_path(Database *database, const RepoPaths *paths, Error *error) {
    errno = 0;
    char *state = paths->common_dir ? NULL : path_xdg("XDG_STATE_HOME", ".local/state");
    Buffer path = {.failed = errno == ENOMEM};
    if (paths->common_dir)
        buffer_printf(&path, "%s/twain/review.db", paths->common_dir);
    else if (state)
        buffer_printf(&path, "%s/review.db", state);
    free(state);
    database->path = path.ptr;
    return !path.failed || fail_memory(error);
}

/* The caller must end the turn, even if the database's place could not be learnt. */
static bool take_turn(const Review *review, Error *error) {
    Database *database = review->database;
    const RepoPaths *paths = git_locate(review->git, error);
    pthread_mutex_lock(&database->turn);
    if (paths && !database->is_located)
        database->is_located = find_path(database, paths, error);
    return database->is_located;
}

/* How many bytes of the header there are, or -1 with errno set. */
static ssize_t read_header(const char *path, char header[HEADER_BYTES]) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return -1;
    ssize_t len = pread(fd, header, HEADER_BYTES, 0);
    int cause = errno;
    close(fd);
    errno = cause;
    return len;
}

static uint64_t read_stamp(const Database *database) {
    char header[HEADER_BYTES];
    ssize_t len = database->path ? read_header(database->path, header) : 0;
    return len > 0 ? hash_bytes((Slice){header, (size_t)len}) : 0;
}

uint64_t review_stamp(const Review *review) {
    take_turn(review, NULL);
    uint64_t stamp = read_stamp(review->database);
    pthread_mutex_unlock(&review->database->turn);
    return stamp;
}

bool database_may_have_changed(Database *database, uint64_t stamp) {
    if (pthread_mutex_trylock(&database->turn) != 0)
        return true;
    bool has_changed = read_stamp(database) != stamp;
    pthread_mutex_unlock(&database->turn);
    return has_changed;
}

static void refuse_foreign(Sql *sql) {
    sql_fail(sql, "%s is damaged or is not twain's; it was left untouched", sql->path);
}

/* Fails unless the database is ours or blank, and says whether it is blank. */
static bool check_identity(Sql *sql, int64_t application, int64_t version, int64_t schema_changes) {
    bool blank = application == 0 && version == 0 && schema_changes == 0;
    if (version > SCHEMA_VERSION)
        sql_fail(sql,
                 "%s has schema version %lld, newer than this twain's %d; it was left untouched",
                 sql->path, (long long)version, SCHEMA_VERSION);
    else if (!blank && (application != APPLICATION_ID || version < 1))
        refuse_foreign(sql);
    return blank;
}

/* Whether the file exists. It is judged before SQLite sees it, because merely opening a database
 * can replay its journal or create a log beside it. */
static bool check_file(Sql *sql) {
    char header[HEADER_BYTES] = "";
    ssize_t len = read_header(sql->path, header);
    if (len < 0 && errno != ENOENT && errno != ENOTDIR)
        sql_fail(sql, "%s: %s", sql->path, strerror(errno));
    else if (len == HEADER_BYTES && slice_starts((Slice){header, HEADER_BYTES}, "SQLite format 3"))
        check_identity(sql, big_endian(header + AT_APPLICATION), big_endian(header + AT_VERSION),
                       big_endian(header + AT_SCHEMA_CHANGES));
    else if (header[0] != '\0') /* zeroes may be a first write that is not yet complete */
        refuse_foreign(sql);
    return len >= 0;
}

/* Turns a result code into the transaction's failure, and says whether all is well. */
static bool check(Sql *sql, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return !sql->failed;
    int cause = code == SQLITE_IOERR ? sql->sqlite.system_errno(sql->db) : 0;
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT)
        refuse_foreign(sql);
    else if (code == SQLITE_BUSY)
        sql_fail(sql, "another program has locked the notes in %s", sql->path);
    else if (code == SQLITE_FULL)
        sql_fail(sql, "cannot write %s: the disk is full", sql->path);
    else if (code == SQLITE_READONLY)
        sql_fail(sql, "cannot write %s: it or its folder is read-only", sql->path);
    else
        sql_fail(sql, "%s: %s%s%s", sql->path, sql->sqlite.errmsg(sql->db), cause ? ": " : "",
                 cause ? strerror(cause) : "");
    return false;
}

static void end_statement(Sql *sql) {
    if (sql->statement)
        sql->sqlite.finalize(sql->statement);
    sql->statement = NULL;
}

static bool connect_to(Sql *sql, const char *path) {
    Error cause;
    if (sqlite_load(&sql->sqlite, &cause))
        return check(sql, sql->sqlite.open_v2(path, &sql->db, SQLITE_OPEN_READWRITE, NULL));
    sql_fail(sql, "%s", cause.text);
    return false;
}

static void execute(Sql *sql, const char *script) {
    end_statement(sql);
    if (sql->db && !sql->failed)
        check(sql, sql->sqlite.exec(sql->db, script, NULL, NULL, NULL));
}

static void disconnect(Sql *sql) {
    end_statement(sql);
    if (sql->db)
        sql->sqlite.close(sql->db);
    sql->db = NULL;
}

static int64_t read_pragma(Sql *sql, const char *query) {
    return sql_run_with(sql, query, NULL, 0) ? sql_number(sql, 0) : 0;
}

static int wait_for_lock(void *stop, int tries) {
    if (stop_is_due(stop) || tries >= LOCK_WAIT_MS / STOP_CHECK_MS)
        return false;
    poll(NULL, 0, STOP_CHECK_MS);
    return true;
}

static void start_transaction(Sql *sql, SqlAccess access, const Stop *stop) {
    /* A reader too asks to write, so that it can roll back what a killed writer left. SQLite
     * settles for reading where it must. */
    if (!connect_to(sql, sql->path))
        return;
    sql->sqlite.busy_handler(sql->db, wait_for_lock, (void *)stop);
    /* A repository may come from a stranger's archive, with code in its database. */
    sql->sqlite.db_config(sql->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sql->sqlite.db_config(sql->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    execute(sql, access == SQL_READ ? "BEGIN" : "PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE");
    /* Under the lock, since another process may have created or upgraded it meanwhile. */
    int64_t application = read_pragma(sql, "PRAGMA application_id");
    int64_t version = read_pragma(sql, "PRAGMA user_version");
    bool is_blank =
        check_identity(sql, application, version, read_pragma(sql, "PRAGMA schema_version"));
    if (sql->failed || (is_blank && access != SQL_CREATE)) {
        disconnect(sql);
        return;
    }
    /* In the write's own transaction, so a write that fails or is killed migrates nothing. */
    for (sql->version = (int)version; access != SQL_READ && sql->version < SCHEMA_VERSION;)
        execute(sql, schema_steps[sql->version++]);
}

Sql sql_begin(const Review *review, SqlAccess access, Error *error) {
    Sql sql = {.database = review->database, .error = error, .failed = !take_turn(review, error)};
    sql.path = review->database->path;
    bool exists = sql.path && check_file(&sql);
    if (!exists && !sql.failed && access == SQL_CREATE) {
        exists = sql.path && access_create(sql.path);
        if (!sql.path)
            sql_fail(&sql, "nowhere to keep notes: set HOME or XDG_STATE_HOME");
        else if (!exists)
            sql_fail(&sql, "cannot create %s: %s", sql.path, strerror(errno));
    }
    if (exists && !sql.failed && access != SQL_READ)
        access_follow_repository(review->git, sql.path);
    if (exists && !sql.failed)
        start_transaction(&sql, access, review->git.stop);
    return sql;
}

Sql sql_begin_in_memory(Error *error) {
    Sql sql = {.path = "SQLite", .error = error};
    connect_to(&sql, ":memory:");
    execute(&sql, "BEGIN");
    return sql;
}

/* SQLite keeps the room that rows leave. Giving it back rewrites the file, so it waits until that
 * is a good part of it. If it fails, the next deletion tries again. */
static void give_room_back(const Sql *ended) {
    enum { LEAST_FREE_PAGES = 64, LEAST_FREE_SHARE = 4 };
    Sql sql = *ended;
    sql.error = NULL;
    int64_t unused = read_pragma(&sql, "PRAGMA freelist_count");
    if (unused >= LEAST_FREE_PAGES &&
        unused * LEAST_FREE_SHARE >= read_pragma(&sql, "PRAGMA page_count"))
        execute(&sql, "VACUUM");
    end_statement(&sql);
}

bool sql_end(Sql *sql) {
    execute(sql, "COMMIT");
    if (sql->frees_room)
        give_room_back(sql);
    disconnect(sql);
    if (sql->database)
        pthread_mutex_unlock(&sql->database->turn);
    return !sql->failed;
}

static int bind_value(const Sql *sql, int index, SqlValue value) {
    if (!value.is_bytes)
        return sql->sqlite.bind_int64(sql->statement, index, value.number);
    /* A null pointer would bind NULL. */
    return sql->sqlite.bind_blob64(sql->statement, index, value.bytes.len ? value.bytes.ptr : "",
                                   value.bytes.len, SQLITE_STATIC);
}

bool sql_run_with(Sql *sql, const char *query, const SqlValue *values, size_t count) {
    if (!sql->db || sql->failed)
        return false;
    end_statement(sql);
    check(sql, sql->sqlite.prepare_v2(sql->db, query, -1, &sql->statement, NULL));
    for (size_t i = 0; i < count && !sql->failed; i++)
        check(sql, bind_value(sql, (int)i + 1, values[i]));
    return sql_next(sql);
}

bool sql_next(Sql *sql) {
    if (sql->failed || !sql->statement)
        return false;
    int code = sql->sqlite.step(sql->statement);
    return check(sql, code) && code == SQLITE_ROW;
}

char *sql_string(Sql *sql, int column) {
    char *copy = slice_dup(sql_bytes(sql, column));
    if (!copy)
        sql_fail(sql, "out of memory");
    return copy;
}

int64_t sql_number(Sql *sql, int column) {
    return sql->statement ? sql->sqlite.column_int64(sql->statement, column) : 0;
}

Slice sql_bytes(Sql *sql, int column) {
    if (!sql->statement)
        return (Slice){0};
    const char *bytes = sql->sqlite.column_blob(sql->statement, column);
    if (!bytes && sql->sqlite.errcode(sql->db) == SQLITE_NOMEM)
        check(sql, SQLITE_NOMEM);
    return (Slice){bytes, bytes ? (size_t)sql->sqlite.column_bytes(sql->statement, column) : 0};
}

int sql_changes(const Sql *sql) {
    return sql->db ? sql->sqlite.changes(sql->db) : 0;
}

int64_t sql_inserted_id(const Sql *sql) {
    return sql->db ? sql->sqlite.last_insert_rowid(sql->db) : 0;
}
