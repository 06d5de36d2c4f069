#include "view/move/search.h"

#include "base/require.h"
#include "view/model/file_texts.h"
#include "view/model/gap.h"
#include "view/model/line_filter.h"
#include "view/model/state.h"

enum { WINDOWS_PER_STEP = 4, LARGEST_PROBED_BLOCK = 1 << 20 };

Search *search_new(const View *view, Slice pattern, Error *error) {
    Query *compiled = query_new(pattern, view->options.ignores_case, error);
    Search *search = compiled ? calloc(1, sizeof *search) : NULL;
    if (!search) {
        if (compiled)
            error_set(error, "out of memory");
        query_free(compiled);
        return NULL;
    }
    search->view = view;
    search->query = compiled;
    reader_init(&search->reader, view->document, 2);
    return search;
}

void search_free(Search *search) {
    if (!search)
        return;
    REQUIRE(search->view->query != search->query);
    query_free(search->query);
    reader_free(&search->reader);
    buffer_free(&search->raw);
    vec_free(&search->spans);
    vec_free(&search->matches);
    vec_free(&search->before_block);
    free(search);
}

/* What the view shows of a line. False if nothing: a file's header is searched as its path. */
static bool searched_text(Search *search, size_t index, Slice *text) {
    const Line *line = reader_line(&search->reader, index);
    if (search->reader.failed)
        query_fail(search->query, search->reader.error.text);
    *text =
        line->is.kind == TW_HUNK ? heading_of_hunk(line->text) : listing_text(search->view, line);
    if (line_filter_hides(search->view, index, NULL))
        return false;
    if (line->is.kind != TW_META)
        return line->is.kind != TW_NO_NEWLINE && (line->is.kind != TW_HUNK || text->len > 0);
    size_t file = outline_file_at(search->view->outline, index);
    const File *record = file == NONE ? NULL : view_file(search->view, file);
    if (!record || index >= record->body || (record->flags & FILE_AS_TEXT))
        return true;
    *text = outline_path(search->view->outline, record);
    return index == record->first;
}

static void match_text(Search *search, ItemId id, char sign, Slice text, size_t window) {
    search->spans.len = 0;
    query_match_signed(search->query, sign, text, window, &search->spans);
    for (size_t i = 0; i < search->spans.len; i++)
        if (!vec_push(&search->matches, ((Match){id, search->spans.at[i]})))
            query_fail(search->query, "out of memory");
}

static void match_expanded(Search *search, size_t line) {
    Gap gap;
    if (!search->view->has_expansions || !gap_before(search->view, line, &gap) ||
        line_filter_hides(search->view, line - gap.trailing, NULL))
        return;
    const FileText *whole = file_texts_find(search->view, gap.file);
    for (size_t i = 0; whole && i < gap.size; i++) {
        if (i == gap.below)
            i += gap_hidden(&gap);
        if (i < gap.size)
            match_text(search, (ItemId){line, SLOT_GAP + i}, ' ',
                       side_text_line(&whole->sides[SIDE_NEW], gap.new_first + i), 0);
    }
}

/* An author or an id counts as one match, at the start of the code. */
static void match_blame_margin(Search *search, size_t index, const Line *line) {
    BlameLine blame;
    if (!listing_blame(search->view, line, &blame))
        return;
    Slice whole = line_content(line);
    match_text(search, (ItemId){index, SLOT_OWN}, '\0',
               slice_head(whole, whole.len - blame.code.len), 0);
    search->matches.len = min_size(search->matches.len, 1);
    if (search->matches.len > 0)
        search->matches.at[0].span = (Span){0, 0};
}

/* Replaces search->matches with those in one window, and returns how many windows its line has. */
static size_t match_window(Search *search, ScanPoint at) {
    search->matches.len = 0;
    if (at.window == 0)
        match_expanded(search, at.line);
    Slice text;
    if (at.line >= search->view->document->line_count || !searched_text(search, at.line, &text))
        return 1;
    size_t windows = text.len / QUERY_WINDOW + 1;
    const Line *line = reader_line(&search->reader, at.line);
    if (at.window < windows)
        match_text(search, (ItemId){at.line, SLOT_OWN}, line_sign(line), text, at.window);
    if (windows == 1 && search->matches.len == 0)
        match_blame_margin(search, at.line, line);
    return windows;
}

/* Most blocks hold no match, and that shows in their raw bytes without parsing them. */
static bool can_skip_block(Search *search, size_t block) {
    const Document *document = search->view->document;
    uint64_t start = document_block_offset(document, block);
    uint64_t end = document_block_offset(document, block + 1);
    buffer_clear(&search->raw);
    return !search->view->has_expansions && !document->checkpoints.at[block].split_text &&
           document->outline.word_diffs == 0 && end - start <= LARGEST_PROBED_BLOCK &&
           store_read(&document->store, start, end, &search->raw, NULL) &&
           !query_may_match(search->query, buffer_slice(&search->raw));
}

/* The lines that a scan covers: one more at the very end, for the gap after the last hunk. */
static size_t scan_end(const Search *search) {
    size_t reach = line_filter_reach(search->view);
    return reach + (line_filter_is_done(search->view) && reach > 0);
}

static bool skip_forward(Search *search, ScanPoint *at) {
    const Document *document = search->view->document;
    size_t block = document_block_of(document, at->line);
    if (at->window > 0 || document->checkpoints.at[block].first != at->line ||
        !can_skip_block(search, block))
        return false;
    at->line = document_block_end(document, block);
    return true;
}

static void advance(ScanPoint *at, size_t windows) {
    *at = at->window + 1 < windows ? (ScanPoint){at->line, at->window + 1}
                                   : (ScanPoint){at->line + 1, 0};
}

static int match_compare(Match a, Match b) {
    int by_key = item_id_compare(a.item, b.item);
    return by_key ? by_key : (a.span.start > b.span.start) - (a.span.start < b.span.start);
}

Scan scan_start(Match from, bool forward, bool includes_from) {
    size_t window = from.item.slot == SLOT_OWN ? from.span.start / QUERY_WINDOW : 0;
    return (Scan){from, forward, includes_from, {from.item.line, window}};
}

static bool pick_match(const Search *search, const Scan *scan, Match *match) {
    for (size_t i = 0; i < search->matches.len; i++) {
        *match = search->matches.at[scan->forward ? i : search->matches.len - 1 - i];
        int order = match_compare(*match, scan->from);
        if (order == 0 ? scan->includes_from : (order > 0) == scan->forward)
            return true;
    }
    return false;
}

/* Moves to the last window of the line before, or of the last block that may hold a match. */
static bool retreat(Search *search, ScanPoint *at) {
    const Document *document = search->view->document;
    if (at->window > 0) {
        at->window--;
        return true;
    }
    if (at->line == 0)
        return false;
    size_t block = document_block_of(document, --at->line);
    Slice text;
    if (document_block_end(document, block) == at->line + 1 && can_skip_block(search, block))
        at->line = document->checkpoints.at[block].first;
    else if (searched_text(search, at->line, &text))
        at->window = text.len / QUERY_WINDOW;
    return true;
}

ScanResult search_step(Search *search, Scan *scan, Match *match) {
    for (size_t i = 0; i < WINDOWS_PER_STEP; i++) {
        if ((scan->forward && scan->at.line >= scan_end(search)) || query_failure(search->query))
            return SCAN_AT_END;
        if (scan->forward && skip_forward(search, &scan->at))
            continue;
        size_t windows = match_window(search, scan->at);
        if (pick_match(search, scan, match))
            return SCAN_FOUND;
        if (scan->forward)
            advance(&scan->at, windows);
        else if (!retreat(search, &scan->at))
            return SCAN_AT_END;
    }
    return SCAN_GOING;
}

bool search_can_count(const Search *search) {
    return search->counted.line < scan_end(search) && !query_failure(search->query);
}

bool search_count_step(Search *search) {
    ScanPoint *at = &search->counted;
    for (size_t i = 0; i < WINDOWS_PER_STEP; i++) {
        if (!search_can_count(search))
            return false;
        if (search->before_block.len == document_block_of(search->view->document, at->line) &&
            !vec_push(&search->before_block, search->count))
            query_fail(search->query, "out of memory");
        if (skip_forward(search, at))
            continue;
        advance(at, match_window(search, *at));
        search->count += search->matches.len;
    }
    return true;
}

size_t search_ordinal(Search *search, Match match) {
    const Document *document = search->view->document;
    size_t block = document_block_of(document, match.item.line);
    if (block >= search->before_block.len)
        return 0;
    size_t ordinal = search->before_block.at[block];
    for (ScanPoint at = {document->checkpoints.at[block].first, 0}; at.line <= match.item.line;) {
        advance(&at, match_window(search, at));
        for (size_t i = 0; i < search->matches.len; i++) {
            if (match_compare(search->matches.at[i], match) > 0)
                return ordinal;
            ordinal++;
        }
    }
    return ordinal;
}
