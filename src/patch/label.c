#include "patch/label.h"

static bool skip_name(Slice *text, const char *names) {
    if (slice_index_in(slice_head(*text, 3), names, '|') == NONE)
        return false;
    *text = slice_from(*text, 3);
    return true;
}

static bool skip_some(Slice *text, const char *set, size_t most) {
    size_t len = slice_span(slice_head(*text, most), set);
    *text = slice_from(*text, len);
    return len > 0;
}

/* In a shape, Y is a year, N one or two digits, W a weekday, M a month, and a space one or two. */
static bool skip_part(Slice *text, char part) {
    switch (part) {
    case 'Y':
        return slice_span(slice_head(*text, 4), "0123456789") == 4 &&
               skip_some(text, "0123456789", 4);
    case 'N':
        return skip_some(text, "0123456789", 2);
    case 'W':
        return skip_name(text, "Mon|Tue|Wed|Thu|Fri|Sat|Sun");
    case 'M':
        return skip_name(text, "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec");
    default:
        return skip_some(text, (char[]){part, '\0'}, part == ' ' ? 2 : 1);
    }
}

static bool is_date(Slice text) {
    static const char *const shapes[] = {
        "Y-N-N N:N", "Y-N-NTN:N",    "Y/N/N N:N",   "N/N/Y N:N", "W M N N:N",
        "N M Y N:N", "W, N M Y N:N", "W N M Y N:N", "W N M N:N", "M N N:N",
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Slice rest = text;
        const char *part = shapes[i];
        while (*part && skip_part(&rest, *part))
            part++;
        if (!*part)
            return true;
    }
    return false;
}

static bool is_label(Slice text) {
    return slice_starts(text, "(revision ") || slice_is(text, "(working copy)") ||
           slice_is(text, "(nonexistent)") || is_date(text);
}

/* Few programs quote a name that has a tab, so the first tab need not end it. */
static size_t find_after_tab(Slice text, size_t first) {
    if (slice_find_byte(slice_from(text, first + 1), '\t') == NONE)
        return first;
    for (size_t at = first; at < text.len; at++) {
        Slice rest = slice_from(text, at + 1);
        if (text.ptr[at] == '\t' && (rest.len == 0 || rest.ptr[0] == '(' || is_label(rest)))
            return at;
    }
    return first;
}

size_t label_find(Slice text) {
    size_t tab = slice_find_byte(text, '\t');
    if (tab != NONE)
        return find_after_tab(text, tab);
    /* A terminal or a mailer turns that tab into spaces. */
    for (size_t at = slice_find_byte(text, ' '); at < text.len; at++) {
        if (text.ptr[at] != ' ' || !is_label(slice_from(text, at + 1)))
            continue;
        while (at > 0 && text.ptr[at - 1] == ' ')
            at--;
        return at;
    }
    return text.len;
}

bool label_is_epoch(Slice label) {
    return slice_starts(label, "1970-01-01 ") || slice_starts(label, "1969-12-31 ") ||
           (slice_starts(label, "Thu Jan") && slice_find(label, SLICE(" 1970")) != NONE) ||
           (slice_starts(label, "Wed Dec 31") && slice_find(label, SLICE(" 1969")) != NONE) ||
           slice_is(label, "(revision 0)");
}
