#include "patch/names.h"

#include "patch/label.h"

/* Places tried for the split between two names; each try can cost a name's length. */
enum { MOST_SPLITS = 256 };

static void set_name(Buffer *name, Slice text) {
    buffer_clear(name);
    buffer_add(name, text);
}

static char unescape(Slice text, size_t *at) {
    size_t digits = slice_span(slice_range(text, *at, *at + 3), "01234567");
    if (digits == 0) {
        char c = text.ptr[(*at)++];
        size_t known = slice_find_byte(SLICE("abfnrtv"), c);
        if (known != NONE)
            c = "\a\b\f\n\r\t\v"[known];
        return c;
    }
    unsigned value = 0;
    while (digits-- > 0)
        value = value * 8 + (unsigned)(text.ptr[(*at)++] - '0');
    return (char)value;
}

/* Returns the length of the quoted name at the start of `text`, or 0 if there is none. */
static size_t read_quoted(Slice text, Buffer *name) {
    if (!slice_starts(text, "\""))
        return 0;
    buffer_clear(name);
    for (size_t at = 1; at < text.len;) {
        char c = text.ptr[at++];
        if (c == '"')
            return at;
        if (c == '\\' && at < text.len)
            c = unescape(text, &at);
        buffer_add_byte(name, c);
    }
    return 0;
}

void name_unquote(Slice text, Buffer *name) {
    if (text.len == 0 || read_quoted(text, name) != text.len)
        set_name(name, text);
}

Slice name_read_labelled(Slice text, Buffer *name) {
    size_t end = read_quoted(text, name);
    if (end > 0)
        return slice_trim(slice_from(text, end));
    end = label_find(text);
    set_name(name, slice_head(text, end));
    return slice_trim(slice_from(text, end));
}

static size_t common_suffix(Slice a, Slice b) {
    size_t n = 0;
    while (n < a.len && n < b.len && a.ptr[a.len - 1 - n] == b.ptr[b.len - 1 - n])
        n++;
    return n;
}

/* The default prefixes, and those of diff.mnemonicPrefix. */
static bool have_usual_prefixes(Slice a, Slice b) {
    return a.len > 2 && b.len > 2 && a.ptr[1] == '/' && b.ptr[1] == '/' && a.ptr[0] != b.ptr[0] &&
           ((a.ptr[0] == 'a' && b.ptr[0] == 'b') ||
            (slice_span(a, "abciow12") == 1 && slice_span(b, "abciow12") == 1));
}

/* Both names end with the same path, so the right split is the one whose halves end most alike. */
static size_t best_split(Slice pair, Slice separator) {
    size_t best = NONE;
    size_t best_score = 0;
    size_t from = 0;
    for (size_t tries = 0; tries < MOST_SPLITS; tries++) {
        size_t at = slice_find(slice_from(pair, from), separator);
        if (at == NONE)
            break;
        at += from;
        Slice a = slice_head(pair, at);
        Slice b = slice_from(pair, at + separator.len);
        size_t score = 1 + common_suffix(a, b) + (have_usual_prefixes(a, b) ? pair.len : 0);
        if (score > best_score) {
            best = at;
            best_score = score;
        }
        from = at + 1;
    }
    return best;
}

static size_t known_split(Slice pair, Slice old_name, Slice new_name) {
    size_t at = old_name.len;
    if (at > 0 && at < pair.len && pair.ptr[at] == ' ' &&
        slice_equal(slice_head(pair, at), old_name))
        return at;
    at = sub_size(pair.len, new_name.len + 1);
    if (new_name.len > 0 && at > 0 && pair.ptr[at] == ' ' &&
        slice_equal(slice_from(pair, at + 1), new_name))
        return at;
    return NONE;
}

void names_split_git(Slice pair, Buffer *old_name, Buffer *new_name) {
    size_t at = known_split(pair, buffer_slice(old_name), buffer_slice(new_name));
    if (at == NONE && slice_starts(pair, "\""))
        at = read_quoted(pair, old_name);
    else if (at == NONE && slice_ends(pair, "\""))
        at = slice_find(pair, SLICE(" \""));
    if (at == NONE || at == 0)
        at = best_split(pair, SLICE(" "));
    name_unquote(slice_head(pair, at), old_name);
    name_unquote(at == NONE ? pair : slice_from(pair, at + 1), new_name);
}

bool names_split_binary(Slice pair, Buffer *old_name, Buffer *new_name) {
    size_t at = best_split(pair, SLICE(" and "));
    if (at == NONE)
        return false;
    name_unquote(slice_head(pair, at), old_name);
    name_unquote(slice_from(pair, at + strlen(" and ")), new_name);
    return true;
}

static bool starts_component(Slice name, size_t suffix, const char *separators) {
    Slice before = slice_range(name, name.len - suffix - 1, name.len - suffix);
    /* The slashes of a prefix such as "src://" are all its own. */
    return suffix == name.len ||
           (slice_span(before, separators) > 0 && name.ptr[name.len - suffix] != '/');
}

void names_drop_prefixes(Slice *old_name, Slice *new_name) {
    if (have_usual_prefixes(*old_name, *new_name)) {
        *old_name = slice_from(*old_name, 2);
        *new_name = slice_from(*new_name, 2);
        return;
    }
    /* A prefix need not end with a slash, but one that does is likelier. */
    static const char *const endings[] = {"/:", "-_ "};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        for (size_t len = common_suffix(*old_name, *new_name); len > 0; len--)
            if (starts_component(*old_name, len, endings[i]) &&
                starts_component(*new_name, len, endings[i])) {
                *old_name = *new_name = slice_from(*new_name, new_name->len - len);
                return;
            }
}
