/* INI text as people type it: in any letter case, with quotes, and with comments after values. */
#pragma once

#include "base/ini.h"

typedef enum {
    TYPED_WORDS,   /* loses the quotes around any of its words */
    TYPED_LITERAL, /* the same, but only after it has been refused as it was written */
    TYPED_COMMAND, /* leaves quotes to the shell, except a pair around the whole */
    TYPED_BINDING, /* keeps all its quotes, and its name keeps its letter case, being a key */
} TypedValue;

typedef TypedValue TypedValueOf(const char *section, const char *key);

/* As ini_read, but sections and keys come in lower case. A value loses a "# comment" after it, and
 * if it is refused it is offered again in lower case, so `handler` must change nothing when it
 * fails. Without `kind_of`, all values are TYPED_WORDS. */
bool typed_ini_read(const char *name, Slice text, TypedValueOf *kind_of, IniHandler *handler,
                    void *context, Error *error);
