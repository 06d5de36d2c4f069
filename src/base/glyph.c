#include "base/glyph.h"

#include "base/utf8.h"

#include <stdio.h>
#include <utf8proc.h>
#include <wchar.h>

enum {
    ZWNJ = 0x200C,
    ZWJ = 0x200D,
    KEYCAP = 0x20E3,
    MARKS_PER_CELL = 4, /* what an ncurses cell holds besides its base */
    LONGEST_PIECE = 12, /* "<U+10FFFF>" */
    FIRST_JOINING_SCRIPT = 0x600,
    LAST_JOINING_SCRIPT = 0x1CFF,
};

size_t glyph_plain_span(Slice text) {
    const uint64_t ones = 0x0101010101010101U;
    size_t n = 0;
    for (uint64_t word; n + sizeof word <= text.len; n += sizeof word) {
        memcpy(&word, text.ptr + n, sizeof word);
        if (((word - ones * ' ') | (word + ones) | word) & (ones * 0x80))
            break;
    }
    while (n < text.len && is_printable_ascii(text.ptr[n]))
        n++;
    return n > 0 && n < text.len && (unsigned char)text.ptr[n] >= 0x80 ? n - 1 : n;
}

static bool is_selector(int32_t point) {
    return (point >= 0xFE00 && point <= 0xFE0F) || (point >= 0xE0100 && point <= 0xE01EF);
}

static bool is_skin_tone(int32_t point) {
    return point >= 0x1F3FB && point <= 0x1F3FF;
}

static bool is_flag_letter(int32_t point) {
    return point >= 0x1F1E6 && point <= 0x1F1FF;
}

static bool is_emoji(int32_t point) {
    return (point >= 0x2190 && point <= 0x2BFF) || (point >= 0x1F000 && point <= 0x1FAFF) ||
           point == 0xA9 || point == 0xAE || point == 0x203C || point == 0x2049 ||
           point == 0x2122 || point == 0x2139;
}

/* Controls, formats such as bidi overrides, separators, and what Unicode lets a font ignore. */
static bool is_invisible(int32_t point) {
    utf8proc_category_t category = utf8proc_category(point);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
           is_selector(point) || point == 0x34F || point == 0x115F || point == 0x1160 ||
           point == 0x3164 || point == 0xFFA0 || point == 0x17B4 || point == 0x17B5 ||
           (point >= 0x180B && point <= 0x180F);
}

static void show_bytes(Glyph *glyph, Slice bytes, size_t width) {
    memcpy(glyph->shown + glyph->shown_len, bytes.ptr, bytes.len);
    glyph->shown_len += bytes.len;
    glyph->width += width;
}

static void show_stand_in(Glyph *glyph, int32_t point, char byte) {
    char name[LONGEST_PIECE + 4];
    if (point == UTF8_INVALID)
        snprintf(name, sizeof name, "<%02X>", (unsigned char)byte);
    else if (point < 0x80)
        snprintf(name, sizeof name, "^%c", point ^ 0x40);
    else if (point == 0xFEFF)
        snprintf(name, sizeof name, "<BOM>");
    else
        snprintf(name, sizeof name, "<U+%04X>", (unsigned)point);
    show_bytes(glyph, slice_of(name), strlen(name));
    glyph->stand_in = true;
}

/* Terminals give a joined, toned or selected emoji anything from one to six columns. They agree
 * on its first code point alone. Tags are left out only of the three flags made with them. */
static bool is_disputed_emoji(Slice cluster, int32_t base, size_t base_len) {
    if (base_len == cluster.len || is_flag_letter(base))
        return false;
    bool keycap = base < 0x80 && slice_ends(cluster, "\xE2\x83\xA3");
    if (!keycap && !is_emoji(base))
        return false;
    int32_t point = 0;
    int32_t previous = base;
    for (size_t at = base_len; at < cluster.len; previous = point) {
        at += utf8_decode(cluster, at, &point);
        bool flag_tag =
            base == 0x1F3F4 && cluster.len == 28 && point >= 0xE0061 && point <= 0xE007F;
        bool selects = (point == 0xFE0E || point == 0xFE0F) && !is_selector(previous);
        if (!flag_tag && !selects && !is_skin_tone(point) && point != KEYCAP && point != ZWJ &&
            previous != ZWJ)
            return false;
    }
    return point != ZWJ;
}

/* Persian and the Indic scripts spell words with joiners, so there they are no surprise. */
static bool joins_letters(int32_t base, int32_t point) {
    return (point == ZWJ || point == ZWNJ) && base >= FIRST_JOINING_SCRIPT &&
           base <= LAST_JOINING_SCRIPT;
}

void glyph_read(Slice text, size_t at, bool exact, Glyph *glyph) {
    Slice cluster = slice_range(text, at, cluster_end(text, at));
    glyph->len = glyph->width = glyph->shown_len = 0;
    glyph->stand_in = false;
    int32_t base;
    size_t base_len = utf8_decode(cluster, 0, &base);
    if (!exact && base > 0 && wcwidth(base) > 0 && is_disputed_emoji(cluster, base, base_len)) {
        show_bytes(glyph, slice_head(cluster, base_len), (size_t)wcwidth(base));
        glyph->len = cluster.len;
        return;
    }
    size_t marks = MARKS_PER_CELL; /* a mark with nothing to sit on would vanish */
    while (glyph->len < cluster.len && glyph->shown_len + LONGEST_PIECE <= GLYPH_BYTES) {
        int32_t point;
        size_t start = glyph->len;
        glyph->len += utf8_decode(cluster, start, &point);
        int width = point == UTF8_INVALID ? -1 : wcwidth(point);
        bool hidden = width < 0 || (is_invisible(point) && (exact || !joins_letters(base, point)));
        bool look_alike = exact && point > 0x80 && utf8proc_category(point) == UTF8PROC_CATEGORY_ZS;
        if (hidden || look_alike || (width == 0 && marks == MARKS_PER_CELL) ||
            (start > 0 && is_skin_tone(point))) {
            show_stand_in(glyph, point, cluster.ptr[start]);
            marks = MARKS_PER_CELL;
        } else {
            show_bytes(glyph, slice_range(cluster, start, glyph->len), (size_t)width);
            marks = width == 0 ? marks + 1 : 0;
        }
    }
}

void glyph_add_safe(Buffer *out, Slice text, const char *keep) {
    for (size_t at = 0; at < text.len;) {
        Slice rest = slice_from(text, at);
        size_t plain = max_size(glyph_plain_span(rest), slice_span(rest, keep));
        buffer_add(out, slice_head(rest, plain));
        at += plain;
        if (plain == 0) {
            Glyph glyph;
            glyph_read(text, at, false, &glyph);
            buffer_add(out, (Slice){glyph.shown, glyph.shown_len});
            at += glyph.len;
        }
    }
}

size_t glyph_width(Slice text) {
    size_t at = glyph_plain_span(text);
    size_t width = at;
    for (Glyph glyph; at < text.len; at += glyph.len) {
        glyph_read(text, at, false, &glyph);
        width += glyph.width;
    }
    return width;
}

bool glyph_can_drive_terminal(int32_t point, char byte) {
    if (point == UTF8_INVALID)
        return (unsigned char)byte < 0xA0;
    return (point < ' ' && point != '\t') || (point >= 0x7F && point < 0xA0) ||
           (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}
