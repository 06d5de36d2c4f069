/* Adding a note from the command line. */
#include "review/commands.h"

#include "base/utf8.h"
#include "diff/lines.h"
#include "git/revisions.h"
#include "review/note_path.h"
#include "review/page.h"
#include "review/snapshot.h"
#include "review/versions.h"

/* As typed: from 1, inclusive. */
typedef struct {
    Slice file;
    size_t line, last_line, first_column, last_column;
    bool has_columns;
    NoteSubject subject;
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

/* "N", or "N-N". */
static bool parse_span(Slice field, size_t *first, size_t *last) {
    if (!slice_take_number(&field, SIZE_MAX, first))
        return false;
    *last = *first;
    return field.len == 0 ||
           (slice_skip(&field, "-") && slice_take_number(&field, SIZE_MAX, last) && field.len == 0);
}

/* From the right, since a file's name may hold colons. */
static bool parse_address(const char *where, Address *address) {
    *address = (Address){.file = slice_of(where)};
    Slice field = slice_from(address->file, 1);
    if (where[0] == ':' && parse_span(field, &address->line, &address->last_line)) {
        address->file = SLICE("the message");
        address->subject = ON_MESSAGE;
        return true;
    }
    if (!take_last_field(&address->file, &field))
        return false;
    address->subject = slice_is(field, "file") ? ON_FILE : ON_CODE;
    Slice file = address->file;
    Slice line;
    address->has_columns = slice_find_byte(field, '-') != NONE && take_last_field(&file, &line) &&
                           slice_span(line, "0123456789") == line.len;
    if (!address->has_columns)
        return address->subject == ON_FILE ||
               parse_span(field, &address->line, &address->last_line);
    address->file = file;
    return parse_span(line, &address->line, &address->last_line) &&
           parse_span(field, &address->first_column, &address->last_column);
}

static bool find_range(const Page *page, const Address *address, NoteRange *range, Error *error) {
    size_t index = page_find(page, address->line);
    if (index == NONE ||
        (address->last_line > address->line && page_find(page, address->last_line) == NONE))
        return fail_with(error, "%.*s has no line %zu: it has %zu", SLICE_ARGS(address->file),
                         index == NONE ? address->line : address->last_line, page->lines.len);
    if (address->last_line < address->line)
        return fail_with(error, "lines %zu-%zu are the wrong way round", address->line,
                         address->last_line);
    *range = range_of_lines(address->line, address->last_line);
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

/* A file that is not on disk has no real path, so its name is worked out from the user's folder. */
static void add_path_by_name(const RepoPaths *paths, Slice file, Buffer *path) {
    bool is_absolute =
        paths->work_tree && slice_starts(file, "/") && slice_skip(&file, paths->work_tree);
    buffer_add_text(path, paths->prefix && !is_absolute ? paths->prefix : "");
    path->len -= slice_ends(buffer_slice(path), "/");
    while (file.len > 0) {
        Slice part = slice_cut(&file, '/');
        if (slice_is(part, "..") && path->len > 0)
            path->len = sub_size(path->len, slice_basename(buffer_slice(path)).len + 1);
        else if (part.len > 0 && !slice_is(part, "."))
            buffer_printf(path, "%s%.*s", path->len ? "/" : "", SLICE_ARGS(part));
    }
}

static bool find_path(const Review *review, bool is_on_disk, Slice file, Buffer *path,
                      Error *error) {
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    if (is_on_disk && paths->git_dir && !paths->work_tree)
        return fail_with(error, "the repository has no work tree to add a note in");
    char *real = NULL;
    if (is_on_disk) {
        buffer_add(path, file);
        if (path->failed || !(real = note_path_of(paths, buffer_text(path), error)))
            return path->failed && fail_memory(error);
        path->len = 0;
        buffer_add_text(path, real);
        free(real);
    } else {
        add_path_by_name(paths, file, path);
    }
    Slice found = slice_of(buffer_text(path));
    if (paths->work_tree && (slice_starts(found, "/") || slice_starts(found, "../")))
        return fail_with(error, "%.*s: outside the repository", SLICE_ARGS(file));
    return !path->failed || fail_memory(error);
}

/* Owns what a draft borrows. */
typedef struct {
    Buffer commit, title, path, contents;
    KeptVersion shown; /* by a patch file, if it has numbers */
} Parts;

static bool find_commit(Git git, const char *name, Parts *parts, Error *error) {
    if (!git_resolve_commit(git, name, &parts->commit))
        return parts->commit.failed ? fail_memory(error)
                                    : fail_with(error, "%s is no commit", name);
    git_read_title(git, parts->commit.ptr, &parts->title);
    return !parts->title.failed || fail_memory(error);
}

static bool read_subject(const Review *review, const Address *address, Side side, Parts *parts,
                         Error *error) {
    const char *commit = buffer_text(&parts->commit);
    if (address->subject == ON_MESSAGE) {
        git_read_message(review->git, commit, &parts->contents);
        return (commit[0] || fail_with(error, "a note on a message needs --commit")) &&
               (!parts->contents.failed || fail_memory(error));
    }
    bool is_on_disk = !commit[0] && side == SIDE_NEW && !review_branch(review);
    if (!find_path(review, is_on_disk, address->file, &parts->path, error) ||
        !version_read(review, commit, side, buffer_text(&parts->path), &parts->contents, error))
        return false;
    return address->subject == ON_FILE || !text_is_binary(buffer_slice(&parts->contents)) ||
           fail_with(error, "%.*s: a binary file takes no notes on lines",
                     SLICE_ARGS(address->file));
}

static bool read_patched(const Review *review, const Address *address, Side side,
                         PatchLookup *look_up, Parts *parts, Error *error) {
    Error why = {""};
    bool is_here = read_subject(review, address, side, parts, &why);
    if (!is_here && error_blames_memory(&why))
        return fail_memory(error);
    if (!is_here) {
        parts->path.len = parts->contents.len = 0;
        if (!find_path(review, false, address->file, &parts->path, error))
            return false;
    }
    NoteDraft draft = {.subject = address->subject,
                       .path = buffer_slice(&parts->path),
                       .side = side,
                       .version.text = buffer_slice(&parts->contents),
                       .range = range_of_lines(address->line, address->last_line)};
    return look_up(review, &draft, &parts->shown, error) &&
           (is_here || parts->shown.version.numbers || fail_with(error, "%s", why.text));
}

bool note_add_at(const Review *review, NoteRequest request, int64_t *id, Error *error) {
    Address address;
    if (!parse_address(request.where, &address))
        return fail_with(error,
                         "%s: expected FILE:LINE, FILE:LINE-LINE, FILE:LINE:COL-COL or FILE:file",
                         request.where);
    Parts parts = {0};
    Page page = {0};
    Side side = request.is_old && address.subject != ON_MESSAGE ? SIDE_OLD : SIDE_NEW;
    bool is_patched = request.look_up && review->snapshot && review->snapshot->is_patch &&
                      !request.commit && address.subject != ON_MESSAGE;
    bool ok = (!request.commit || find_commit(review->git, request.commit, &parts, error)) &&
              (is_patched ? read_patched(review, &address, side, request.look_up, &parts, error)
                          : read_subject(review, &address, side, &parts, error));
    NoteDraft draft = {.subject = address.subject,
                       .path = buffer_slice(&parts.path),
                       .side = side,
                       .version.text = buffer_slice(&parts.contents),
                       .text = request.text,
                       .commit = buffer_slice(&parts.commit),
                       .title = buffer_slice(&parts.title),
                       .suggests = request.suggestion != NULL,
                       .suggestion = slice_of(request.suggestion ? request.suggestion : ""),
                       .is_current =
                           !request.commit && (side == SIDE_NEW || review_branch(review))};
    if (parts.shown.version.numbers) {
        draft.version = parts.shown.version;
        draft.is_current = false;
    }
    ok = ok &&
         (address.subject == ON_FILE || ((page_read(&page, draft.version) || fail_memory(error)) &&
                                         find_range(&page, &address, &draft.range, error)));
    draft.page = &page;
    ok = ok && note_add(review, &draft, id, error);
    page_free(&page);
    buffer_free(&parts.commit);
    buffer_free(&parts.title);
    buffer_free(&parts.path);
    buffer_free(&parts.contents);
    kept_version_free(&parts.shown);
    return ok;
}

bool note_parse_id(const char *text, int64_t *id, Error *error) {
    Slice rest = slice_of(text);
    size_t number = 0;
    bool ok = slice_take_number(&rest, PTRDIFF_MAX, &number) && rest.len == 0;
    *id = (int64_t)number;
    return ok || fail_with(error, "%s: not a note's id", text);
}
