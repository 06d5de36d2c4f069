#include "patch/transfer.h"

static char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool transfer_starts(Slice text, const char *lower) {
    for (size_t i = 0; lower[i]; i++)
        if (i == text.len || to_lower(text.ptr[i]) != lower[i])
            return false;
    return true;
}

static size_t hex_value(Slice text, size_t at) {
    return at < text.len ? slice_find_byte(SLICE(HEX_DIGITS), to_lower(text.ptr[at])) : NONE;
}

void transfer_add_quoted(Slice text, Buffer *out) {
    for (size_t at; (at = slice_find_byte(text, '=')) != NONE;) {
        size_t high = hex_value(text, at + 1);
        size_t low = hex_value(text, at + 2);
        bool is_escape = high != NONE && low != NONE;
        buffer_add(out, slice_head(text, at));
        buffer_add_byte(out, (char)(is_escape ? high << 4 | low : '='));
        text = slice_from(text, at + (is_escape ? 3 : 1));
    }
    buffer_add(out, text);
}

static size_t base64_value(char c) {
    if (c >= 'A' && c <= 'Z')
        return (size_t)(c - 'A');
    if (c >= 'a' && c <= 'z')
        return (size_t)(c - 'a') + 26;
    return is_digit(c) ? (size_t)(c - '0') + 52 : c == '+' ? 62 : c == '/' ? 63 : NONE;
}

bool transfer_is_base64(Slice text) {
    for (size_t i = 0; i < text.len; i++)
        if (base64_value(text.ptr[i]) == NONE && text.ptr[i] != '=')
            return false;
    return true;
}

void transfer_add_base64(Base64 *state, Slice text, Buffer *out) {
    for (size_t i = 0; i < text.len; i++) {
        size_t value = base64_value(text.ptr[i]);
        if (value == NONE) {
            *state = (Base64){0};
            continue;
        }
        state->bits = (state->bits & 0xFF) << 6 | (unsigned)value;
        state->count += 6;
        if (state->count >= 8) {
            state->count -= 8;
            buffer_add_byte(out, (char)(state->bits >> state->count & 0xFF));
        }
    }
}

static void add_latin1(Slice text, Buffer *out) {
    for (size_t i = 0; i < text.len; i++) {
        unsigned byte = (unsigned char)text.ptr[i];
        if (byte >= 0x80)
            buffer_add_byte(out, (char)(0xC0 | byte >> 6));
        buffer_add_byte(out, (char)(byte >= 0x80 ? byte & 0xBF : byte));
    }
}

static void add_quoted_word(Slice text, Buffer *out) {
    for (size_t at; (at = slice_find_byte(text, '_')) != NONE; text = slice_from(text, at + 1)) {
        transfer_add_quoted(slice_head(text, at), out);
        buffer_add_byte(out, ' ');
    }
    transfer_add_quoted(text, out);
}

/* Takes "CHARSET?ENCODING?TEXT?=". */
static bool take_word(Slice *text, Buffer *out) {
    Slice rest = *text;
    Slice charset = slice_cut(&rest, '?');
    Slice encoding = slice_cut(&rest, '?');
    Slice encoded = slice_cut(&rest, '?');
    bool is_latin1 = charset.len == strlen("iso-8859-1") && transfer_starts(charset, "iso-8859-1");
    if (!slice_skip(&rest, "=") || encoding.len != 1 ||
        !(is_latin1 || transfer_starts(charset, "utf-8") || transfer_starts(charset, "us-ascii")))
        return false;
    Buffer bytes = {0};
    if (transfer_starts(encoding, "b"))
        transfer_add_base64(&(Base64){0}, encoded, &bytes);
    else
        add_quoted_word(encoded, &bytes);
    if (is_latin1)
        add_latin1(buffer_slice(&bytes), out);
    else
        buffer_add(out, buffer_slice(&bytes));
    buffer_free(&bytes);
    *text = rest;
    return true;
}

void transfer_add_words(Slice text, Buffer *out) {
    for (size_t at; (at = slice_find(text, SLICE("=?"))) != NONE;) {
        Slice before = slice_head(text, at);
        bool only_separates = slice_trim(before).len == 0;
        buffer_add(out, only_separates ? SLICE("") : before);
        text = slice_from(text, at + strlen("=?"));
        if (!take_word(&text, out))
            buffer_printf(out, "%.*s=?", only_separates ? (int)before.len : 0, before.ptr);
    }
    buffer_add(out, text);
}
