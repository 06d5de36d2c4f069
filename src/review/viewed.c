#include "review/viewed.h"

#include "base/hash.h"
#include "review/order.h"
#include "review/sql.h"

bool viewed_list(const Review *review, ViewedMarks *marks, Error *error) {
    ViewedMarks read = {0};
    Sql sql = sql_begin(review, SQL_READ, error);
    for (bool row = sql_run_with(&sql, "SELECT digest, path FROM viewed", NULL, 0); row;
         row = sql_next(&sql))
        if (!vec_push(&read, hash_more((uint64_t)sql_number(&sql, 0), sql_bytes(&sql, 1))) ||
            !vec_push(&read, hash_bytes(sql_bytes(&sql, 1))))
            sql_fail(&sql, "out of memory");
    if (!sql_end(&sql)) {
        vec_free(&read);
        return false;
    }
    if (read.len)
        qsort(read.at, read.len, sizeof *read.at, order_by_hash);
    vec_free(marks);
    *marks = read;
    return true;
}

static bool holds(const ViewedMarks *marks, uint64_t hash) {
    return marks->len && bsearch(&hash, marks->at, marks->len, sizeof hash, order_by_hash);
}

bool viewed_has(const ViewedMarks *marks, Slice path, uint64_t digest) {
    return holds(marks, hash_more(digest, path));
}

bool viewed_has_path(const ViewedMarks *marks, Slice path) {
    return holds(marks, hash_bytes(path));
}

bool viewed_set(const Review *review, Slice path, uint64_t digest, bool viewed, Error *error) {
    Sql sql = sql_begin(review, viewed ? SQL_CREATE : SQL_CHANGE, error);
    sql_run(&sql,
            viewed ? "INSERT OR IGNORE INTO viewed VALUES (?, ?)"
                   : "DELETE FROM viewed WHERE path = ? AND digest = ?",
            SQL_BYTES(path), SQL_NUMBER(digest));
    return sql_end(&sql);
}
