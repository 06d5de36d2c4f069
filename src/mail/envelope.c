#include "mail/envelope.h"

#include "base/glyph.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "patch/transfer.h"

#include <strings.h>

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

/* git send-email unfolds a field, which must then still fit in mail's 998 bytes. */
enum {
    LONGEST_PLAIN_SUBJECT = 900,
    LONGEST_ENCODED_TEXT = 220,
    LONGEST_ADDRESS = 254,
    LONGEST_MESSAGE_ID = 900,
    LONGEST_REFERENCES = 950,
    MOST_RECIPIENTS = 1000,
};

void envelope_take(Envelope *envelope, Slice field) {
    static const char *const names[FIELD_COUNT] = {[FIELD_FROM] = "from:",
                                                   [FIELD_REPLY_TO] = "reply-to:",
                                                   [FIELD_TO] = "to:",
                                                   [FIELD_CC] = "cc:",
                                                   [FIELD_SUBJECT] = "subject:",
                                                   [FIELD_DATE] = "date:",
                                                   [FIELD_MESSAGE_ID] = "message-id:",
                                                   [FIELD_IN_REPLY_TO] = "in-reply-to:",
                                                   [FIELD_REFERENCES] = "references:"};
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        Buffer *value = &envelope->values[i];
        if (!transfer_starts(field, names[i]) || (value->len && i != FIELD_TO && i != FIELD_CC))
            continue;
        buffer_add_repeat(value, ',', value->len > 0);
        buffer_add(value, slice_trim(slice_from(field, strlen(names[i]))));
    }
}

bool envelope_failed(const Envelope *envelope) {
    bool failed = false;
    for (size_t i = 0; i < FIELD_COUNT; i++)
        failed |= envelope->values[i].failed;
    return failed;
}

void envelope_free(Envelope *envelope) {
    for (size_t i = 0; i < FIELD_COUNT; i++)
        buffer_free(&envelope->values[i]);
}

/* Adds `text` decoded, on one line, and with stand-ins for controls. */
static void add_readable(const Envelope *envelope, Slice text, Buffer *out) {
    Buffer decoded = {0};
    if (envelope->is_plain)
        buffer_add(&decoded, text);
    else
        transfer_add_words(text, &decoded);
    for (size_t i = 0; i < decoded.len; i++)
        if (decoded.ptr[i] == '\t')
            decoded.ptr[i] = ' ';
    glyph_add_safe(out, slice_trim(buffer_slice(&decoded)), "");
    out->failed |= decoded.failed;
    buffer_free(&decoded);
}

static bool is_ascii(Slice text) {
    return glyph_plain_span(text) == text.len;
}

static bool has_encoded_word(Slice text) {
    return slice_find(text, SLICE("=?")) != NONE;
}

/* As RFC 2047's words, each of which is short and holds whole characters. */
static void add_encoded(Slice text, Buffer *out) {
    enum { FULL_WORD = 52 };
    if (text.len > LONGEST_ENCODED_TEXT)
        text.len = utf8_start(text, LONGEST_ENCODED_TEXT);
    size_t start = out->len;
    buffer_add_text(out, "=?UTF-8?q?");
    for (size_t at = 0; at < text.len; at++) {
        if (out->len - start >= FULL_WORD && utf8_start(text, at) == at) {
            buffer_add_text(out, "?=\n ");
            start = out->len;
            buffer_add_text(out, "=?UTF-8?q?");
        }
        if (slice_span(slice_range(text, at, at + 1), ALPHANUMERIC "-/") > 0)
            buffer_add_byte(out, text.ptr[at]);
        else if (text.ptr[at] == ' ')
            buffer_add_byte(out, '_');
        else
            buffer_printf(out, "=%02X", (unsigned char)text.ptr[at]);
    }
    buffer_add_text(out, "?=");
}

/* Borrowed; either may be empty. */
typedef struct {
    Slice name, address;
} Mailbox;

/* Stricter than the standard: a mailer may take a leading sign for an option, a file or a pipe. */
static bool is_address(Slice text) {
    Slice host = text;
    Slice user = slice_cut(&host, '@');
    return text.len <= LONGEST_ADDRESS && slice_span(user, ALPHANUMERIC "_") > 0 &&
           slice_span(user, ALPHANUMERIC ".+-_='~/#&") == user.len && host.len > 0 &&
           slice_span(host, ALPHANUMERIC ".-_") == host.len;
}

/* Takes "NAME <ADDRESS>" or "ADDRESS (NAME)" from a list, in which groups have no meaning. */
static Mailbox take_mailbox(Slice *list, bool is_list) {
    size_t start = 0;
    size_t angle = NONE;
    size_t end = 0;
    size_t depth = 0;
    for (bool is_quoted = false; end < list->len; end++) {
        char byte = list->ptr[end];
        bool is_bare = !is_list || (!is_quoted && depth == 0);
        if (is_list && is_bare && (byte == ',' || byte == ';'))
            break;
        start = is_list && is_bare && byte == ':' && angle == NONE ? end + 1 : start;
        angle = is_bare && byte == '<' ? end : angle;
        is_quoted ^= byte == '"' && depth == 0;
        depth = is_quoted ? depth : byte == ')' ? sub_size(depth, 1) : depth + (byte == '(');
        end += byte == '\\' && !is_bare;
    }
    Slice rest = slice_range(*list, angle == NONE ? start : angle + 1, end);
    Mailbox box = {.address = slice_trim(slice_cut(&rest, angle == NONE ? '(' : '>'))};
    box.name = angle == NONE ? slice_cut(&rest, ')') : slice_range(*list, start, angle);
    box.address.len = is_address(box.address) ? box.address.len : 0;
    *list = slice_from(*list, end + 1);
    return box;
}

/* Without anything that could make an address of it. Quotes are no protection: git send-email
 * takes them off before it looks for one. */
static void add_name(const Envelope *envelope, Slice name, Buffer *out) {
    size_t kept = out->len;
    add_readable(envelope, name, out);
    for (size_t at = kept; at < out->len; at++)
        if (!strchr("\"\\<>()[]@:;", out->ptr[at]))
            out->ptr[kept++] = out->ptr[at];
    out->len = kept;
}

void envelope_add_sender(const Envelope *envelope, Buffer *out) {
    Slice from = envelope_value(envelope, FIELD_FROM);
    Mailbox box = take_mailbox(&from, !envelope->is_plain);
    size_t start = out->len;
    add_name(envelope, box.name, out);
    buffer_add(out, out->len == start ? box.address : SLICE(""));
}

static void add_mailbox(const Envelope *envelope, Mailbox box, Buffer *out) {
    Buffer name = {0};
    add_name(envelope, box.name, &name);
    Slice text = buffer_slice(&name);
    if (has_encoded_word(text) || text.len > LONGEST_ENCODED_TEXT)
        text.len = 0;
    const char *quote = slice_span(text, ALPHANUMERIC " -'") == text.len ? "" : "\"";
    if (is_ascii(text))
        buffer_printf(out, "%s%.*s%s", quote, SLICE_ARGS(text), quote);
    else
        add_encoded(text, out);
    buffer_printf(out, text.len ? " <%.*s>" : "%.*s", SLICE_ARGS(box.address));
    out->failed |= name.failed;
    buffer_free(&name);
}

static bool is_named(const Strings *named, Slice address) {
    for (size_t i = 0; i < named->len; i++)
        if (strlen(named->at[i]) == address.len &&
            strncasecmp(named->at[i], address.ptr, address.len) == 0)
            return true;
    return false;
}

/* Adds those of a field who are not yet `named`, to the field that began when `first` were. */
static void add_recipients(const Envelope *envelope, EnvelopeField field, size_t first,
                           Strings *named, Buffer *out) {
    for (Slice list = envelope_value(envelope, field); list.len && named->len < MOST_RECIPIENTS;) {
        Mailbox box = take_mailbox(&list, !envelope->is_plain);
        if (box.address.len == 0 || is_named(named, box.address))
            continue;
        buffer_add_text(out, named->len > first ? ",\n " : first == 0 ? "To: " : "Cc: ");
        add_mailbox(envelope, box, out);
        strings_add(named, box.address);
    }
}

static void add_all_recipients(const Envelope *envelope, Buffer *out) {
    Strings named = {0};
    add_recipients(envelope, FIELD_REPLY_TO, 0, &named, out);
    if (named.len == 0)
        add_recipients(envelope, FIELD_FROM, 0, &named, out);
    size_t direct = named.len;
    buffer_add_repeat(out, '\n', direct > 0);
    add_recipients(envelope, FIELD_FROM, direct, &named, out);
    add_recipients(envelope, FIELD_TO, direct, &named, out);
    add_recipients(envelope, FIELD_CC, direct, &named, out);
    buffer_add_repeat(out, '\n', named.len > direct);
    out->failed |= named.failed;
    strings_free(&named);
}

static void add_subject(const Envelope *envelope, Buffer *out) {
    Slice raw = envelope_value(envelope, FIELD_SUBJECT);
    Buffer subject = {0};
    add_readable(envelope, raw, &subject);
    Slice text = buffer_slice(&subject);
    /* Words in a character set that we do not know stay as their sender encoded them. */
    bool is_as_sent = !envelope->is_plain && slice_equal(text, raw);
    buffer_add_text(out, transfer_starts(text, "re:") ? "Subject: " : "Subject: Re: ");
    if (is_ascii(text) && (is_as_sent || !has_encoded_word(text)))
        buffer_add(out, slice_head(text, LONGEST_PLAIN_SUBJECT));
    else
        add_encoded(text, out);
    buffer_add_byte(out, '\n');
    out->failed |= subject.failed;
    buffer_free(&subject);
}

/* Takes the next well-formed id, and gives it without its brackets; or nothing. */
static Slice take_id(Slice *rest) {
    while (rest->len > 0) {
        slice_cut(rest, '<');
        size_t len = slice_span(*rest, ALPHANUMERIC "!#$%&'*+-/=?^_`{|}~.@[]:");
        Slice id = slice_head(*rest, len);
        *rest = slice_from(*rest, len);
        if (len > 0 && len <= LONGEST_MESSAGE_ID && slice_starts(*rest, ">") &&
            !has_encoded_word(id))
            return id;
    }
    return SLICE("");
}

/* Of a long thread, the references keep the first and the latest. */
static void add_thread(const Envelope *envelope, Buffer *out) {
    Slice rest = envelope_value(envelope, FIELD_MESSAGE_ID);
    Slice id = take_id(&rest);
    if (id.len == 0)
        return;
    buffer_printf(out, "In-Reply-To: <%.*s>\nReferences:", SLICE_ARGS(id));
    rest = envelope_value(envelope, FIELD_REFERENCES);
    rest = rest.len ? rest : envelope_value(envelope, FIELD_IN_REPLY_TO);
    size_t room = LONGEST_REFERENCES - id.len;
    bool is_first = true;
    for (Slice earlier; (earlier = take_id(&rest)).len > 0; is_first = false) {
        size_t len = earlier.len + strlen(" <>");
        if (len + (is_first ? 0 : rest.len) > room)
            continue;
        buffer_printf(out, " <%.*s>\n", SLICE_ARGS(earlier));
        room -= len;
    }
    buffer_printf(out, " <%.*s>\n", SLICE_ARGS(id));
}

void envelope_add_reply(const Envelope *envelope, Buffer *out) {
    buffer_add_text(out, "From twain Mon Sep 17 00:00:00 2001\n");
    add_all_recipients(envelope, out);
    add_subject(envelope, out);
    add_thread(envelope, out);
    buffer_add_text(out, "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
                         "Content-Transfer-Encoding: 8bit\n\n");
}
