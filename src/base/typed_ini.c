#include "base/typed_ini.h"

#include "base/buffer.h"

typedef struct {
    TypedValueOf *kind_of;
    IniHandler *handler;
    void *context;
    Buffer section, key, value;
} Typed;

/* False if it was in lower case already. */
static bool lower(Buffer *text) {
    bool changed = false;
    for (size_t i = 0; i < text->len; i++)
        if (text->ptr[i] >= 'A' && text->ptr[i] <= 'Z') {
            text->ptr[i] += 'a' - 'A';
            changed = true;
        }
    return changed;
}

static const char *set_name(Buffer *out, const char *name) {
    buffer_clear(out);
    buffer_add(out, slice_trim(slice_of(name)));
    lower(out);
    return buffer_text(out);
}

static size_t word_len(Slice text) {
    size_t len = 0;
    while (len < text.len && !is_blank(text.ptr[len]))
        len++;
    return len;
}

/* "#" and hex digits are a colour, or else a mistake worth reporting. */
static bool starts_comment(Slice text) {
    size_t digits = slice_span(slice_from(text, 1), "0123456789abcdefABCDEF");
    return slice_starts(text, "#") && (digits < 3 || 1 + digits < word_len(text));
}

/* With both its quotes; 0 if `text` starts with no quoted words. */
static size_t quoted_len(Slice text) {
    if (slice_span(text, "\"'") == 0)
        return 0;
    for (size_t len = 2; len <= text.len; len++)
        if (text.ptr[len - 1] == text.ptr[0] && (len == text.len || is_blank(text.ptr[len])))
            return len;
    return 0;
}

static void set_value(Buffer *out, Slice rest, TypedValue kind) {
    buffer_clear(out);
    while (rest.len > 0) {
        size_t quoted = quoted_len(rest);
        size_t len = quoted ? quoted : word_len(rest);
        Slice next = slice_trim(slice_from(rest, len));
        bool is_last = next.len == 0 || starts_comment(next);
        bool unquotes = quoted && kind != TYPED_BINDING &&
                        (kind != TYPED_COMMAND || (out->len == 0 && is_last));
        buffer_add(out, unquotes ? slice_range(rest, 1, len - 1) : slice_head(rest, len));
        if (is_last)
            return;
        buffer_add_repeat(out, ' ', rest.len - len - next.len);
        rest = next;
    }
}

static bool take_setting(void *context, const char *section, const char *key, const char *value,
                         Error *cause) {
    Typed *typed = context;
    section = set_name(&typed->section, section);
    const char *lowered = set_name(&typed->key, key);
    TypedValue kind = typed->kind_of ? typed->kind_of(section, lowered) : TYPED_WORDS;
    key = kind == TYPED_BINDING ? key : lowered;
    set_value(&typed->value, slice_trim(slice_of(value)), kind);
    if (typed->section.failed || typed->key.failed || typed->value.failed)
        return fail_memory(cause);
    Error ignored;
    if ((kind == TYPED_LITERAL && typed->handler(typed->context, section, key, value, &ignored)) ||
        typed->handler(typed->context, section, key, buffer_text(&typed->value), cause))
        return true;
    return lower(&typed->value) &&
           typed->handler(typed->context, section, key, buffer_text(&typed->value), &ignored);
}

bool typed_ini_read(const char *name, Slice text, TypedValueOf *kind_of, IniHandler *handler,
                    void *context, Error *error) {
    Typed typed = {.kind_of = kind_of, .handler = handler, .context = context};
    bool ok = ini_read(name, text, take_setting, &typed, error);
    buffer_free(&typed.section);
    buffer_free(&typed.key);
    buffer_free(&typed.value);
    return ok;
}
