/* JSON from a forge, parsed by SQLite. Whatever is missing reads as null, which is "" and 0. */
#pragma once

#include "forge/session.h"

/* The session's. */
typedef struct Value {
    const char *key;
    const char *text; /* of a string or a number; "1" and "0" for true and false */
    bool is_list;
    struct Value *first, *last, *next;
    struct Value *parent;
    int64_t id;
} Value;

/* NULL if the text is no JSON, which does not fail the session. */
Value *value_parse(Session *session, Slice text);

/* Each takes NULL, and a path of keys between dots. */
const Value *value_at(const Value *value, const char *path);
const Value *value_first(const Value *value, const char *path);
const char *value_text(const Value *value, const char *path);
size_t value_number(const Value *value, const char *path);
bool value_is(const Value *value, const char *path, const char *text);
/* Of an ISO 8601 time, the seconds since 1970. */
int64_t value_time(const Value *value, const char *path);
