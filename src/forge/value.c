#include "forge/value.h"

#include "review/sql.h"

#include <time.h>

/* Rows come depth first, so a value's parent is the one before it, or among that one's own. */
static Value *read_row(Session *session, Sql *sql, Value *previous) {
    Value *value = session_allocate(session, sizeof *value);
    if (!value)
        return NULL;
    Value *parent = previous;
    while (parent && parent->id != sql_number(sql, 1))
        parent = parent->parent;
    *value = (Value){.id = sql_number(sql, 0),
                     .key = session_copy(session, sql_bytes(sql, 2)),
                     .text = session_copy(session, sql_bytes(sql, 3)),
                     .is_list = sql_number(sql, 4),
                     .parent = parent};
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = value;
        parent->last = value;
    }
    return value;
}

Value *value_parse(Session *session, Slice text) {
    Error error;
    Value *root = NULL;
    Value *last = NULL;
    Sql sql = sql_begin_in_memory(&error);
    for (bool row = sql_run(&sql,
                            "SELECT id, parent, key, atom, type = 'array'"
                            " FROM json_tree(CAST(? AS TEXT))",
                            SQL_BYTES(text));
         row && (last = read_row(session, &sql, last)); row = sql_next(&sql))
        root = root ? root : last;
    if (sql_end(&sql))
        return root;
    session_has_room(session, !error_blames_memory(&error));
    return NULL;
}

const Value *value_at(const Value *value, const char *path) {
    for (Slice rest = slice_of(path); value && rest.len > 0;) {
        Slice key = slice_cut(&rest, '.');
        value = value->first;
        while (value && !slice_is(key, value->key))
            value = value->next;
    }
    return value;
}

const Value *value_first(const Value *value, const char *path) {
    value = value_at(value, path);
    return value ? value->first : NULL;
}

const char *value_text(const Value *value, const char *path) {
    value = value_at(value, path);
    return value ? value->text : "";
}

size_t value_number(const Value *value, const char *path) {
    Slice text = slice_of(value_text(value, path));
    size_t number = 0;
    return slice_take_number(&text, PTRDIFF_MAX, &number) ? number : 0;
}

bool value_is(const Value *value, const char *path, const char *text) {
    return strcmp(value_text(value, path), text) == 0;
}

int64_t value_time(const Value *value, const char *path) {
    struct tm time = {0};
    const char *rest = strptime(value_text(value, path), "%Y-%m-%dT%H:%M:%S", &time);
    if (!rest)
        return 0;
    Slice zone = slice_of(rest + strspn(rest, ".0123456789"));
    int64_t sign = slice_skip(&zone, "+") ? 1 : slice_skip(&zone, "-") ? -1 : 0;
    size_t hours = 0;
    size_t minutes = 0;
    if (slice_take_number(&zone, 23, &hours) && slice_skip(&zone, ":"))
        slice_take_number(&zone, 59, &minutes);
    return timegm(&time) - sign * (int64_t)(hours * 60 + minutes) * 60;
}
