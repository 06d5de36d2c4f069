#include "review/likeness.h"

#include "review/order.h"

static bool is_line_comment(Slice text) {
    static const char *const leaders[] = {"//", "# ", "#!", "##", "#\t",
                                          "--", ";",  "% ", "%%", "' "};
    for (size_t i = 0; i < COUNT_OF(leaders); i++)
        if (slice_starts(text, leaders[i]))
            return true;
    return text.len == 0 || slice_is(text, "#") || slice_is(text, "<?php");
}

static size_t count_top_comment(const Page *page) {
    static const char *const blocks[][2] = {
        {"/*", "*/"}, {"<!--", "-->"}, {"\"\"\"", "\"\"\""}, {"(*", "*)"}, {"{-", "-}"}};
    const char *closer = NULL;
    for (size_t line = 0; line < page->lines.len; line++) {
        Slice text = slice_trim(page->lines.at[line].text);
        for (size_t i = 0; !closer && i < COUNT_OF(blocks); i++)
            closer = slice_skip(&text, blocks[i][0]) ? blocks[i][1] : NULL;
        if (!closer && !is_line_comment(text))
            return line;
        if (closer && slice_find(text, slice_of(closer)) != NONE)
            closer = NULL;
    }
    return 0; /* there is nothing else to go by */
}

bool likeness_read(Page *page, Version version) {
    if (!page_read(page, version))
        return false;
    for (size_t i = count_top_comment(page); i-- > 0;)
        page->lines.at[i].weight = 0;
    if (page->lines.len)
        qsort(page->lines.at, page->lines.len, sizeof *page->lines.at, order_by_hash);
    return true;
}

static size_t page_weight(const Page *page) {
    size_t weight = 0;
    for (size_t i = 0; i < page->lines.len; i++)
        weight += page->lines.at[i].weight;
    return weight;
}

size_t likeness(const Page *kept, const Page *file) {
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < kept->lines.len && j < file->lines.len;) {
        int order = order_by_hash(&kept->lines.at[i], &file->lines.at[j]);
        shared += order == 0 ? min_size(kept->lines.at[i].weight, file->lines.at[j].weight) : 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 100 * shared /
           max_size(max_size(page_weight(kept), kept->partial ? 0 : page_weight(file)), 1);
}
