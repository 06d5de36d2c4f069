#include "review/register.h"

#include "base/hash.h"
#include "io/file.h"
#include "review/sql.h"

static void record_free(ReviewRecord *record) {
    free(record->name);
    free(record->base);
    free(record->head);
}

void review_records_free(ReviewRecords *records) {
    for (size_t i = 0; i < records->len; i++)
        record_free(&records->at[i]);
    vec_free(records);
}

const ReviewRecord *review_records_find(const ReviewRecords *records, const char *name) {
    for (size_t i = 0; i < records->len; i++)
        if (strcmp(records->at[i].name, name) == 0)
            return &records->at[i];
    return NULL;
}

bool register_list(const Review *review, ReviewRecords *out, Error *error) {
    static const char query[] =
        "SELECT name, base, head, by_commit, closed,"
        " (SELECT count(*) FROM rounds WHERE review = name), total, unresolved FROM reviews"
        " LEFT JOIN (SELECT review AS owner, count(*) AS total, sum(NOT resolved) AS unresolved"
        " FROM notes WHERE parent = 0 GROUP BY review) ON owner = name ORDER BY name";
    Sql sql = sql_begin(review, SQL_READ, error);
    for (bool row = sql.version > 1 && sql_run_with(&sql, query, NULL, 0); row;
         row = sql_next(&sql)) {
        ReviewRecord record = {.name = sql_string(&sql, 0),
                               .base = sql_string(&sql, 1),
                               .head = sql_string(&sql, 2),
                               .by_commit = sql_number(&sql, 3),
                               .is_closed = sql_number(&sql, 4),
                               .rounds = (size_t)sql_number(&sql, 5),
                               .notes = (size_t)sql_number(&sql, 6),
                               .open_notes = (size_t)sql_number(&sql, 7)};
        if (sql.failed || !vec_push(out, record)) {
            record_free(&record);
            sql_fail(&sql, "out of memory");
        }
    }
    return sql_end(&sql);
}

bool register_open(const Review *review, const ReviewRecord *record, Error *error) {
    Sql sql = sql_begin(review, SQL_CREATE, error);
    sql_run(&sql,
            "INSERT INTO reviews (name, base, head, by_commit) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (name) DO UPDATE SET base = ?2, head = ?3, by_commit = ?4, closed = 0",
            SQL_TEXT(record->name), SQL_TEXT(record->base), SQL_TEXT(record->head),
            SQL_NUMBER(record->by_commit));
    return sql_end(&sql);
}

void register_add_folder(const RepoPaths *paths, const char *name, Buffer *out) {
    buffer_printf(out, "%s/twain/seen/%016llx", paths->common_dir,
                  (unsigned long long)hash_bytes(slice_of(name)));
}

bool register_close(const Review *review, const char *name, Error *error) {
    Sql sql = sql_begin(review, SQL_CHANGE, error);
    sql_run(&sql, "UPDATE reviews SET closed = 1 WHERE name = ?", SQL_TEXT(name));
    if (sql_changes(&sql) == 0)
        sql_fail(&sql, "there is no review of %s; twain --reviews lists them", name);
    const RepoPaths *paths = sql_end(&sql) ? git_locate(review->git, error) : NULL;
    if (!paths || !paths->common_dir)
        return paths != NULL;
    Buffer folder = {0};
    register_add_folder(paths, name, &folder);
    if (folder.failed)
        return fail_memory(error);
    folder_remove(folder.ptr);
    buffer_free(&folder);
    return true;
}
