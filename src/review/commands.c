/* Adding a note from the command line. */
#include "review/commands.h"

#include "base/utf8.h"
#include "review/note_path.h"
#include "review/page.h"

/* As typed: from 1, inclusive. */
typedef struct {
    Slice file;
    size_t line, first_column, last_column;
    bool has_columns;
} Address;

/* Moves what follows the last colon of `text` to `field`. */
static bool take_last_field(Slice *text, Slice *field) {
    for (size_t at = text->len; at > 1; at--) {
        if (text->ptr[at - 1] == ':') {
            *field = slice_from(*text, at);
            text->len = at - 1;
            return true;
        }
    }
    return false;
}

/* From the right, since a file's name may hold colons. */
static bool parse_address(const char *where, Address *address) {
    *address = (Address){.file = slice_of(where)};
    Slice field;
    if (!take_last_field(&address->file, &field))
        return false;
    address->has_columns = slice_find_byte(field, '-') != NONE;
    if (address->has_columns &&
        !(slice_take_number(&field, SIZE_MAX, &address->first_column) && slice_skip(&field, "-") &&
          slice_take_number(&field, SIZE_MAX, &address->last_column) && field.len == 0 &&
          take_last_field(&address->file, &field)))
        return false;
    return slice_take_number(&field, SIZE_MAX, &address->line) && field.len == 0;
}

static bool find_range(const Page *page, const Address *address, NoteRange *range, Error *error) {
    size_t index = page_find(page, address->line);
    if (index == NONE)
        return fail_with(error, "%.*s has no line %zu: it has %zu", SLICE_ARGS(address->file),
                         address->line, page->lines.len);
    *range = range_of_lines(address->line, address->line);
    if (!address->has_columns)
        return true;
    Slice text = page->lines.at[index].text;
    size_t first = address->first_column;
    size_t last = address->last_column;
    if (first == 0 || first > last || last > utf8_count(text))
        return fail_with(error, "%.*s:%zu has no columns %zu-%zu: it has %zu",
                         SLICE_ARGS(address->file), address->line, first, last, utf8_count(text));
    range->start = page_margin(page, index) + utf8_offset(text, first - 1);
    range->end = page_margin(page, index) + utf8_offset(text, last);
    return true;
}

/* git's test: a NUL near the start. */
static bool is_binary(Slice text) {
    enum { BYTES_EXAMINED = 8000 };
    return slice_find_byte(slice_head(text, BYTES_EXAMINED), '\0') != NONE;
}

static bool add_on_file(const Review *review, const RepoPaths *paths, const char *path,
                        const Address *address, Slice text, int64_t *id, Error *error) {
    if (paths->work_tree && path[0] == '/')
        return fail_with(error, "%.*s: outside the repository", SLICE_ARGS(address->file));
    Buffer contents = {0};
    Page page = {0};
    NoteDraft draft = {.path = slice_of(path), .side = SIDE_NEW, .text = text};
    bool ok = note_read_file(paths, path, &contents, error);
    draft.version.text = buffer_slice(&contents);
    ok = ok &&
         (!is_binary(draft.version.text) ||
          fail_with(error, "%.*s: a binary file takes no notes", SLICE_ARGS(address->file))) &&
         (page_read(&page, draft.version) || fail_memory(error)) &&
         find_range(&page, address, &draft.range, error);
    page_free(&page);
    ok = ok && note_add(review, &draft, id, error);
    buffer_free(&contents);
    return ok;
}

bool note_add_at(const Review *review, const char *where, Slice text, int64_t *id, Error *error) {
    Address address;
    if (!parse_address(where, &address))
        return fail_with(error, "%s: expected FILE:LINE or FILE:LINE:COL-COL", where);
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    if (paths->git_dir && !paths->work_tree)
        return fail_with(error, "the repository has no work tree to add a note in");
    char *file = slice_dup(address.file);
    if (!file)
        return fail_memory(error);
    char *path = note_path_of(paths, file, error);
    bool ok = path && add_on_file(review, paths, path, &address, text, id, error);
    free(path);
    free(file);
    return ok;
}

bool note_parse_id(const char *text, int64_t *id, Error *error) {
    Slice rest = slice_of(text);
    size_t number = 0;
    bool ok = slice_take_number(&rest, PTRDIFF_MAX, &number) && rest.len == 0;
    *id = (int64_t)number;
    return ok || fail_with(error, "%s: not a note's id", text);
}
