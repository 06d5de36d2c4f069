#include "term/decoder.h"

#include "base/utf8.h"

#include <stdlib.h>

enum {
    ESCAPE_MS = 60,     /* a lone Escape is a key after this long */
    OPENER_MS = 400,    /* and "[", "]", "O" or "P" after one is a key again after this long */
    SEQUENCE_MS = 2000, /* nobody types the rest of a sequence by hand */
    LATE_TAIL_MS = 700,
    LONGEST_SEQUENCE = 256,
    INCOMPLETE = 0,
};

static bool is_opener(char c) {
    return c == '[' || c == ']' || c == 'O' || c == 'P';
}

void decoder_add(Decoder *decoder, Slice bytes, int64_t now) {
    if (bytes.len == 0)
        return;
    if (decoder->len == 0 && decoder->escape_at && now - decoder->escape_at < LATE_TAIL_MS &&
        is_opener(bytes.ptr[0])) {
        decoder->bytes[decoder->len++] = PRESS_ESCAPE;
        decoder->rejoined = true;
    }
    bytes = slice_head(bytes, DECODER_BYTES - decoder->len);
    memcpy(decoder->bytes + decoder->len, bytes.ptr, bytes.len);
    decoder->len += bytes.len;
    decoder->arrived = now;
    decoder->escape_at = 0;
}

int64_t decoder_deadline(const Decoder *decoder) {
    if (decoder->len == 0)
        return 0;
    bool escaped = decoder->bytes[0] == PRESS_ESCAPE;
    return decoder->arrived + (!escaped || decoder->len > 2 ? SEQUENCE_MS
                               : decoder->len == 1          ? ESCAPE_MS
                                                            : OPENER_MS);
}

static size_t next_number(Slice *parameters) {
    size_t value = 0;
    Slice text = slice_cut(parameters, ';');
    slice_take_number(&text, UINT16_MAX, &value);
    return value;
}

static Event mouse_event(size_t button, size_t column, size_t row, bool released) {
    size_t plain = button & ~(size_t)0x1C; /* without Shift, Alt and Ctrl */
    EventKind kind = released      ? EVENT_NONE
                     : plain == 0  ? EVENT_CLICK
                     : plain == 32 ? EVENT_DRAG
                     : plain == 64 ? EVENT_WHEEL_UP
                     : plain == 65 ? EVENT_WHEEL_DOWN
                                   : EVENT_NONE;
    return (Event){.kind = kind, .column = sub_size(column, 1), .row = sub_size(row, 1)};
}

static KeyCode key_of_final(char final) {
    static const KeyCode arrows[] = {PRESS_UP,   PRESS_DOWN, PRESS_RIGHT,
                                     PRESS_LEFT, PRESS_HOME, PRESS_END};
    size_t arrow = slice_find_byte(SLICE("ABCDHF"), final);
    size_t shifted = slice_find_byte(SLICE("abcd"), final);
    size_t function = slice_find_byte(SLICE("PQRS"), final);
    return arrow != NONE      ? arrows[arrow]
           : shifted != NONE  ? arrows[shifted] | WITH_SHIFT
           : function != NONE ? PRESS_F1 + (KeyCode)function
           : final == 'Z'     ? PRESS_TAB | WITH_SHIFT
                              : 0;
}

static KeyCode key_of_number(size_t number) {
    static const KeyCode editing[] = {0,         PRESS_HOME,    PRESS_INSERT,    PRESS_DELETE,
                                      PRESS_END, PRESS_PAGE_UP, PRESS_PAGE_DOWN, PRESS_HOME,
                                      PRESS_END};
    if (number < COUNT_OF(editing))
        return editing[number];
    bool is_function = number >= 11 && number <= 24 && number != 16 && number != 22;
    return is_function ? PRESS_F1 + (KeyCode)(number - 11 - (number > 16) - (number > 22)) : 0;
}

static Event control_event(Decoder *decoder, Slice parameters, char final) {
    if (slice_starts(parameters, "?") && final == 'c')
        return (Event){.kind = EVENT_ANSWER};
    if (slice_starts(parameters, ">") && final == 'c')
        return (Event){.kind = EVENT_IDENTITY, .is_gnu_screen = slice_starts(parameters, ">83;")};
    bool is_mouse = slice_skip(&parameters, "<");
    size_t first = next_number(&parameters);
    size_t second = next_number(&parameters);
    if (is_mouse)
        return mouse_event(first, second, next_number(&parameters), final != 'M');
    if (final == '~' && (first == 200 || first == 201))
        decoder->pasting = first == 200;
    KeyCode key = final == '~' ? key_of_number(first) : first <= 1 ? key_of_final(final) : 0;
    return (Event){.kind = key ? EVENT_KEY : EVENT_NONE,
                   .key = key | (KeyCode)(sub_size(second, 1) & 7) << 24};
}

/* Each of these returns the bytes that it used, or INCOMPLETE. */
static size_t read_control(Decoder *decoder, Slice bytes, Event *event) {
    const unsigned char *raw = (const unsigned char *)bytes.ptr;
    if (slice_starts(bytes, "\033[M")) {
        if (bytes.len >= 6)
            *event = mouse_event(sub_size(raw[3], 32), sub_size(raw[4], 32), sub_size(raw[5], 32),
                                 false);
        return bytes.len >= 6 ? 6 : INCOMPLETE;
    }
    if (slice_starts(bytes, "\033[[")) { /* the Linux console's function keys */
        if (bytes.len >= 4 && raw[3] >= 'A' && raw[3] <= 'E')
            *event = (Event){.kind = EVENT_KEY, .key = PRESS_F1 + raw[3] - 'A'};
        return bytes.len >= 4 ? 4 : INCOMPLETE;
    }
    size_t end = 2;
    while (end < bytes.len && raw[end] >= ' ' && raw[end] < '@')
        end++;
    if (end == bytes.len)
        return end < LONGEST_SEQUENCE ? INCOMPLETE : end;
    if (raw[end] < '@' || raw[end] > '~')
        return end;
    *event = slice_starts(bytes, "\033OM")
                 ? (Event){.kind = EVENT_KEY, .key = PRESS_ENTER}
                 : control_event(decoder, slice_range(bytes, 2, end), bytes.ptr[end]);
    return end + 1;
}

/* "rgb:RRRR/GGGG/BBBB", with one to four digits each; the first digit is enough. */
static Event background_event(Slice reply) {
    static const long weights[] = {30, 59, 11};
    if (!slice_skip(&reply, "11;rgb"))
        return (Event){.kind = EVENT_NONE};
    slice_cut(&reply, ':');
    long brightness = 0;
    for (size_t i = 0; i < COUNT_OF(weights) && reply.len > 0; i++) {
        char digit[2] = {reply.ptr[0]};
        brightness += weights[i] * strtol(digit, NULL, 16);
        slice_cut(&reply, '/');
    }
    return (Event){.kind = EVENT_BACKGROUND, .is_light = brightness >= 800};
}

/* XTGETTCAP succeeds with "1+rNAME=VALUE" in hex, though xterm gives RGB as -1 if it has none.
 * DECRQSS gives the colour back with colons or semicolons, and perhaps a colour space. */
static Event depth_event(Slice reply) {
    bool has_capability = slice_skip(&reply, "1+r") && reply.len > 0 &&
                          !slice_ends(reply, "=2D31") && !slice_ends(reply, "=2d31");
    bool kept_colour = slice_starts(slice_from(reply, 1), "$r") &&
                       (slice_find(reply, SLICE(PROBED_COLOUR)) != NONE ||
                        slice_find(reply, SLICE(":1:2:3")) != NONE);
    return (Event){.kind = has_capability || kept_colour ? EVENT_24BIT : EVENT_NONE};
}

static size_t read_string(Slice bytes, Event *event) {
    for (size_t end = 2; end < bytes.len; end++) {
        if ((unsigned char)bytes.ptr[end] >= ' ')
            continue;
        if (bytes.ptr[end] == PRESS_ESCAPE && end + 1 == bytes.len)
            return INCOMPLETE;
        Slice reply = slice_range(bytes, 2, end);
        *event = bytes.ptr[1] == ']' ? background_event(reply) : depth_event(reply);
        return end + (slice_starts(slice_from(bytes, end), "\033\\") ? 2 : bytes.ptr[end] == '\a');
    }
    return bytes.len < LONGEST_SEQUENCE ? INCOMPLETE : bytes.len;
}

static size_t read_character(const Decoder *decoder, Slice bytes, Event *event) {
    int32_t point;
    size_t len = utf8_decode(bytes, 0, &point);
    unsigned char lead = (unsigned char)bytes.ptr[0];
    size_t needed = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC2 ? 2 : 1;
    if (point == UTF8_INVALID)
        return bytes.len < needed && (unsigned char)bytes.ptr[bytes.len - 1] >= 0x80 ? INCOMPLETE
                                                                                     : 1;
    *event = (Event){.kind = decoder->pasting ? EVENT_PASTED : EVENT_KEY, .key = (KeyCode)point};
    return len;
}

/* After an Escape that was already given out, only a sequence that we know can be its tail. */
static bool is_plausible(const Decoder *decoder, Slice bytes) {
    if (bytes.len < 3)
        return true;
    Slice tail = slice_from(bytes, 2);
    if (bytes.ptr[1] == ']')
        return is_digit(tail.ptr[0]);
    if (bytes.ptr[1] == 'P')
        return slice_span(tail, "01") == 1 && (tail.len == 1 || strchr("$+", tail.ptr[1]));
    return !decoder->rejoined || slice_span(tail, "ABCDHFPQRSMZ<?0123456789") > 0;
}

static size_t read_event(Decoder *decoder, Slice bytes, bool timed_out, Event *event) {
    if (bytes.ptr[0] != PRESS_ESCAPE) {
        size_t len = read_character(decoder, bytes, event);
        return len == INCOMPLETE && timed_out ? 1 : len;
    }
    bool is_sequence = bytes.len > 1 && is_opener(bytes.ptr[1]) && is_plausible(decoder, bytes);
    if (is_sequence) {
        bool is_string = bytes.ptr[1] == ']' || bytes.ptr[1] == 'P';
        size_t len = is_string ? read_string(bytes, event) : read_control(decoder, bytes, event);
        if (len != INCOMPLETE || !timed_out)
            return len;
        if (bytes.len > 2)
            return bytes.len;
    } else if (bytes.len == 1 && !timed_out) {
        return INCOMPLETE;
    }
    if (bytes.len > 1 && (!is_sequence || bytes.ptr[1] == 'P') && !decoder->rejoined &&
        bytes.ptr[1] != PRESS_ESCAPE && (unsigned char)bytes.ptr[1] < 0x80) {
        *event = (Event){.kind = decoder->pasting ? EVENT_NONE : EVENT_KEY,
                         .key = WITH_ALT | (KeyCode)bytes.ptr[1]};
        return 2;
    }
    if (!decoder->rejoined && !decoder->pasting)
        *event = (Event){.kind = EVENT_KEY, .key = PRESS_ESCAPE};
    return 1;
}

bool decoder_next(Decoder *decoder, int64_t now, Event *event) {
    if (decoder->len == 0)
        return false;
    *event = (Event){.kind = EVENT_NONE};
    size_t len = read_event(decoder, (Slice){decoder->bytes, decoder->len},
                            now >= decoder_deadline(decoder), event);
    if (len == INCOMPLETE)
        return false;
    bool lone_escape = decoder->len == 1 && decoder->bytes[0] == PRESS_ESCAPE;
    decoder->escape_at = lone_escape ? now : 0;
    decoder->rejoined = false;
    decoder->len -= len;
    memmove(decoder->bytes, decoder->bytes + len, decoder->len);
    return true;
}
