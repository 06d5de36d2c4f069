#include "review/kept.h"

#include "base/hash.h"
#include "base/limits.h"
#include "review/sql.h"

/* A stored line number: big-endian, so that a database can move between machines. */
enum { NUMBER_BYTES = 4 };

void kept_version_free(KeptVersion *kept) {
    buffer_free(&kept->text);
    vec_free(&kept->numbers);
    kept->version = (Version){0};
}

static size_t count_lines(Slice text) {
    size_t count = 0;
    for (; text.len; count++)
        slice_cut(&text, '\n');
    return count;
}

void kept_version_load(Sql *sql, int64_t id, const NoteRange *lines, KeptVersion *kept) {
    if (!sql_run(sql, "SELECT numbers, text FROM versions WHERE id = ?", SQL_NUMBER(id)))
        return;
    Slice numbers = sql_bytes(sql, 0);
    Slice text = sql_bytes(sql, 1);
    if (lines && numbers.len == 0 && text.len > LIMIT_KEPT_BYTES) {
        if (!kept_version_cut(kept, text, 1, sub_size(lines->line, LIMIT_KEPT_LINES),
                              lines->end_line + LIMIT_KEPT_LINES))
            sql_fail(sql, "out of memory");
        return;
    }
    buffer_add(&kept->text, text);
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

bool kept_version_read(const Review *review, int64_t id, const NoteRange *lines, KeptVersion *kept,
                       Error *error) {
    Sql sql = sql_begin(review, SQL_READ, error);
    kept_version_load(&sql, id, lines, kept);
    return sql_end(&sql);
}

bool kept_version_cut(KeptVersion *kept, Slice text, size_t origin, size_t first, size_t last) {
    for (size_t number = origin; text.len > 0 && number <= last; number++) {
        Slice line = slice_cut(&text, '\n');
        if (number < first)
            continue;
        buffer_add(&kept->text, line);
        buffer_add_byte(&kept->text, '\n');
        if (!vec_push(&kept->numbers, (uint32_t)number))
            return false;
    }
    kept->version = (Version){buffer_slice(&kept->text), kept->numbers.at};
    return !kept->text.failed;
}

int64_t kept_version_store(Sql *sql, Version version) {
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
