#include "view/model/state.h"

#include "base/limits.h"
#include "base/require.h"

enum {
    NARROWEST_SPLIT = 24, /* below this, two halves have no room for text */
    LONGEST_UNDEFERRED_COMMIT = 400,
    SURVEY_STEP_LINES = 1000,
    LONGEST_SURVEYED_AT_ONCE = 10000,
    /* Surveys made ahead: far fewer than are kept, in steps that no key would notice. */
    COMMITS_AHEAD = 8,
    LINES_AHEAD = 1000,
    AHEAD_STEP_LINES = 100,
};

const Document *view_document(const View *view) {
    return view->document;
}

const Outline *view_outline(const View *view) {
    return view->outline;
}

const File *view_file(const View *view, size_t file) {
    REQUIRE(file < view->outline->files.len);
    return &view->outline->files.at[file];
}

Reader *view_reader(const View *view) {
    return view->reader;
}

ViewOptions view_options(const View *view) {
    return view->options;
}

static bool would_split(const View *view, size_t width, size_t columns) {
    Layout layout = view->options.layout;
    return width >= NARROWEST_SPLIT &&
           (layout == LAYOUT_SPLIT || (layout == LAYOUT_AUTO && columns >= SPLIT_FROM_COLUMNS));
}

void view_set_options(View *view, ViewOptions options) {
    if (options.fold_generated != view->options.fold_generated)
        view_forget_memos(view);
    view->shape += options.space != view->options.space ||
                   options.highlight != view->options.highlight ||
                   options.mechanical != view->options.mechanical;
    view->options = options;
    view->caches->moved.takes_open = options.takes_open_commit;
    view->caches->moved.most_lines =
        options.defers_moves ? LONGEST_UNDEFERRED_COMMIT : LIMIT_MOVED_LINES;
    view_set_width(view, view->width, view->columns);
}

void view_set_width(View *view, size_t width, size_t columns) {
    view->width = width;
    view->columns = columns;
    view->shape += view->split != would_split(view, width, columns);
    view->split = would_split(view, width, columns);
    view->epoch++;
}

bool view_has_width(const View *view, size_t width, size_t columns) {
    return width == view->width && columns == view->columns;
}

size_t view_width(const View *view) {
    return view->width;
}

bool view_is_split(const View *view) {
    return view->split;
}

bool view_splits(const View *view, size_t file) {
    return view->split && !(view_file(view, file)->flags & (FILE_COMBINED | FILE_ONE_SIDED));
}

size_t view_shift(const View *view) {
    return view->shift;
}

void view_set_shift(View *view, size_t shift) {
    view->shift = shift;
}

void view_show_matches(View *view, Query *query) {
    view->query = query;
    view->epoch++;
}

const char *view_problem(const View *view) {
    const Caches *caches = view->caches;
    const Reader *readers[] = {&caches->reader, &caches->spare_reader, &caches->surveys.reader};
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (readers[i]->failed)
            return readers[i]->error.text;
    return caches->ran_out || caches->moved.ran_out || languages_ran_out(caches->moved.languages) ||
                   caches->surveys.ran_out || caches->pairings.ran_out
               ? "out of memory"
               : NULL;
}

static unsigned bits_of(const FileBits *all, size_t file) {
    return file < all->len ? all->at[file] : 0;
}

static bool put_bits(FileBits *all, size_t file, unsigned bits) {
    if (!vec_reserve(all, sub_size(file + 1, all->len)))
        return false;
    while (all->len <= file)
        all->at[all->len++] = 0;
    all->at[file] = (uint8_t)bits;
    return true;
}

unsigned view_state(const View *view, size_t file) {
    return bits_of(&view->file_states, file);
}

void view_set_state(View *view, size_t file, unsigned bits, bool on) {
    unsigned state = view_state(view, file);
    view->caches->ran_out |= !put_bits(&view->file_states, file, on ? state | bits : state & ~bits);
    view->unfoldings += (bits & STATE_WHOLE) != 0;
    view->epoch++;
}

/* Each memo has two bits: whether it is known, and the answer. */
bool view_memo(const View *view, size_t file, Memo memo, bool (*work_out)(const View *, size_t)) {
    FileBits *memos = &view->caches->memos;
    unsigned known = 1U << 2 * memo;
    unsigned yes = known << 1;
    if (bits_of(memos, file) & known)
        return bits_of(memos, file) & yes;
    bool answer = work_out(view, file);
    if (document_file_is_whole(view->document, file))
        put_bits(memos, file, bits_of(memos, file) | known | (answer ? yes : 0));
    return answer;
}

void view_forget_memos(View *view) {
    view->caches->memos.len = 0;
    view->epoch++;
}

void view_keep_more(View *view) {
    view->unfoldings++;
    view->epoch++;
}

const Moves *view_moves(const View *view, size_t line) {
    return view->options.moved ? moved_in_commit(&view->caches->moved, line) : NULL;
}

const Survey *view_survey(const View *view, size_t line) {
    Caches *caches = view->caches;
    if (view->options.mechanical == TREAT_PLAINLY)
        return NULL;
    Span lines = document_change_span(view->document, line);
    const Survey *found = surveys_find(&caches->surveys, lines, view->options.moved);
    if (found || !moved_can_search(&caches->moved, lines))
        return found;
    /* Folds cannot come later: the keys that follow would act on other rows. */
    if (!view->options.folds || view->options.mechanical == TREAT_BY_FOLDING ||
        lines.end - lines.start <= LONGEST_SURVEYED_AT_ONCE)
        return surveys_work(&caches->surveys, lines, view_moves(view, line), SIZE_MAX);
    if (!caches->survey_wanted)
        caches->survey_wanted = line + 1;
    return NULL;
}

bool view_awaits_survey(const View *view) {
    return view->caches->survey_wanted != 0;
}

bool view_survey_step(View *view) {
    Caches *caches = view->caches;
    size_t line = caches->survey_wanted - 1;
    Span lines = document_change_span(view->document, line);
    if (!surveys_find(&caches->surveys, lines, view->options.moved) &&
        moved_can_search(&caches->moved, lines) &&
        !surveys_work(&caches->surveys, lines, view_moves(view, line), SURVEY_STEP_LINES))
        return false;
    caches->survey_wanted = 0;
    view->epoch++;
    return true;
}

bool view_survey_ahead(View *view, size_t line) {
    Caches *caches = view->caches;
    if (view->options.mechanical == TREAT_PLAINLY || view_awaits_survey(view))
        return false;
    Span lines = document_change_span(view->document, line);
    for (size_t i = 0; i < COMMITS_AHEAD && lines.end < view->document->line_count &&
                       lines.end < line + LINES_AHEAD;
         i++) {
        lines = document_change_span(view->document, lines.end);
        if (lines.end - lines.start <= LONGEST_SURVEYED_AT_ONCE &&
            moved_can_search(&caches->moved, lines) &&
            !surveys_find(&caches->surveys, lines, view->options.moved)) {
            surveys_work(&caches->surveys, lines, view_moves(view, lines.start), AHEAD_STEP_LINES);
            return true;
        }
    }
    return false;
}

const Pairing *view_pairing(const View *view, size_t line) {
    return pairings_get(&view->caches->pairings, line, view->options.highlight,
                        view_moves(view, line));
}

KeptText *view_kept_text(const View *view, size_t file) {
    for (size_t i = view->texts.len; i-- > 0;)
        if (view->texts.at[i].file == file) {
            view->texts.at[i].used = view->text_clock;
            return &view->texts.at[i];
        }
    return NULL;
}
