/* A version cut into lines, without what no note is about: a BOM, and how lines end. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"
#include "review/version.h"

typedef struct {
    uint64_t key;    /* equal for lines that differ only in white space */
    Slice text;      /* followed in memory by LF and the next line */
    uint32_t number; /* in the file */
    uint32_t weight; /* how much it says: its bytes of words */
} PageLine;

typedef struct {
    uint64_t key;
    size_t index;
} KeyedLine;

/* Owns its lines. */
typedef struct {
    VEC(PageLine) lines;
    VEC(KeyedLine) by_key; /* empty until page_index */
    Buffer text;
    size_t bom; /* bytes dropped from the start of line 1 */
    bool partial;
} Page;

/* Borrowed lines of a page. An index into them counts from the first. */
typedef struct {
    const PageLine *at;
    size_t len;
} PageLines;

/* Fills a zeroed page, which the caller releases even when memory runs out. */
bool page_read(Page *page, Version version);
void page_free(Page *page);

/* Sorts the lines by key, unless that is done. False when memory runs out. */
bool page_index(Page *page);
/* The entries of `by_key` that have that key. */
Span page_with_key(const Page *page, uint64_t key);
/* The index of the one line with that key, or NONE. */
size_t page_only_line(const Page *page, uint64_t key);

/* The index of the line with that number, or NONE. */
size_t page_find(const Page *page, size_t number);
/* The index of the first line with that number or more, else the last. The page has a line. */
size_t page_nearest(const Page *page, size_t number);
/* Whether there are lines at both indexes, with none of the file's missing between them. */
bool page_is_unbroken(const Page *page, size_t first, size_t last);

/* What to add to an offset in the line at `index` to get one in the version's own line. */
static inline size_t page_margin(const Page *page, size_t index) {
    return page->lines.at[index].number == 1 ? page->bom : 0;
}

/* The text from the start of `first` to the end of `last`, without the final LF. */
static inline Slice page_lines_text(const PageLine *first, const PageLine *last) {
    return (Slice){first->text.ptr, (size_t)(last->text.ptr - first->text.ptr) + last->text.len};
}

/* Trims `range` to its lines' contents and gives the text that it covers. False if the page lacks
 * any of the lines. */
bool page_quote(const Page *page, NoteRange *range, Slice *quote);
