#include "review/page.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "review/order.h"

static void describe(PageLine *line, Buffer *scratch) {
    buffer_clear(scratch);
    for (size_t i = 0; i < line->text.len; i++) {
        char byte = line->text.ptr[i];
        if (!is_blank(byte))
            buffer_add_byte(scratch, byte);
        line->weight += (unsigned char)byte >= 0x80 || is_word_point(byte);
    }
    line->key = hash_bytes(buffer_slice(scratch));
}

bool page_read(Page *page, Version version) {
    Slice rest = version.text;
    page->partial = version.numbers != NULL;
    if (rest.len && (!version.numbers || version.numbers[0] == 1) && slice_skip(&rest, UTF8_BOM))
        page->bom = strlen(UTF8_BOM);
    /* Lines point into the text, so it must never move. */
    if (!buffer_reserve(&page->text, rest.len + 1))
        return false;
    Buffer scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && rest.len; i++) {
        Slice text = slice_cut(&rest, '\n');
        slice_chop(&text, "\r");
        PageLine line = {.text = {page->text.ptr + page->text.len, text.len},
                         .number = version.numbers ? version.numbers[i] : i + 1};
        buffer_add(&page->text, text);
        buffer_add_byte(&page->text, '\n');
        describe(&line, &scratch);
        ok = !scratch.failed && vec_push(&page->lines, line);
    }
    buffer_free(&scratch);
    return ok;
}

void page_free(Page *page) {
    vec_free(&page->lines);
    vec_free(&page->by_key);
    buffer_free(&page->text);
    *page = (Page){0};
}

bool page_index(Page *page) {
    if (page->by_key.len == page->lines.len)
        return true;
    if (!vec_reserve(&page->by_key, page->lines.len))
        return false;
    for (size_t i = 0; i < page->lines.len; i++)
        page->by_key.at[page->by_key.len++] = (KeyedLine){page->lines.at[i].key, i};
    qsort(page->by_key.at, page->by_key.len, sizeof(KeyedLine), order_by_hash);
    return true;
}

static size_t keys_before(const Page *page, uint64_t key, bool with_equal) {
    size_t low = 0;
    for (size_t high = page->by_key.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (page->by_key.at[middle].key < key || (with_equal && page->by_key.at[middle].key == key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Span page_with_key(const Page *page, uint64_t key) {
    return (Span){keys_before(page, key, false), keys_before(page, key, true)};
}

size_t page_only_line(const Page *page, uint64_t key) {
    if (page->by_key.len > 0) {
        Span found = page_with_key(page, key);
        return found.end - found.start == 1 ? page->by_key.at[found.start].index : NONE;
    }
    size_t found = NONE;
    for (size_t i = 0; i < page->lines.len; i++) {
        if (page->lines.at[i].key != key)
            continue;
        if (found != NONE)
            return NONE;
        found = i;
    }
    return found;
}

size_t page_nearest(const Page *page, size_t number) {
    size_t low = 0;
    for (size_t high = page->lines.len - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (page->lines.at[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t page_find(const Page *page, size_t number) {
    if (page->lines.len == 0)
        return NONE;
    size_t index = page_nearest(page, number);
    return page->lines.at[index].number == number ? index : NONE;
}

bool page_is_unbroken(const Page *page, size_t first, size_t last) {
    return first < page->lines.len && last < page->lines.len &&
           (size_t)page->lines.at[last].number - page->lines.at[first].number == last - first;
}

bool page_quote(const Page *page, NoteRange *range, Slice *quote) {
    size_t first = page_find(page, range->line);
    size_t last = page_find(page, range->end_line);
    if (first > last || !page_is_unbroken(page, first, last))
        return false;
    const PageLine *lines = page->lines.at;
    size_t start =
        min_size(sub_size(range->start, page_margin(page, first)), lines[first].text.len);
    size_t end = min_size(sub_size(range->end, page_margin(page, last)), lines[last].text.len);
    Slice text = page_lines_text(&lines[first], &lines[last]);
    *quote = slice_range(text, start, text.len - (lines[last].text.len - end));
    range->start = start + page_margin(page, first);
    range->end = end + page_margin(page, last);
    return true;
}
