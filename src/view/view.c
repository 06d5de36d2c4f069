#include "view/view.h"

#include "base/limits.h"
#include "view/layout/item_layout.h"
#include "view/model/annotations.h"

/* Below this, two panes have no room for text. */
enum { NARROWEST_SPLIT = 24 };

View *view_new(const Document *document, ViewOptions options, const Origin *origin,
               Languages *languages) {
    View *view = calloc(1, sizeof *view);
    if (!view)
        return NULL;
    view->document = document;
    view->outline = &document->outline;
    view->options = options;
    view->wanted_source = NONE;
    reader_init(&view->reader, document, READER_BLOCKS);
    moved_init(&view->moved, document);
    file_texts_init(&view->texts, document, origin);
    view->pairings.reader = view->colouring.reader = &view->reader;
    view->colouring.languages = languages;
    view->layout = layout_new();
    if (view->layout)
        return view;
    view_free(view);
    return NULL;
}

void view_free(View *view) {
    if (!view)
        return;
    annotations_free(view);
    layout_free(view->layout);
    reader_free(&view->reader);
    moved_free(&view->moved);
    pairings_free(&view->pairings);
    file_texts_free(&view->texts);
    vec_free(&view->file_states);
    vec_free(&view->expansions);
    free(view);
}

bool view_would_split(const View *view, size_t width, size_t columns) {
    Layout layout = view->options.layout;
    return width >= NARROWEST_SPLIT &&
           (layout == LAYOUT_SPLIT || (layout == LAYOUT_AUTO && columns >= SPLIT_FROM_COLUMNS));
}

void view_set_width(View *view, size_t width, size_t columns) {
    view->width = width;
    view->split = view_would_split(view, width, columns);
    view->epoch++;
}

unsigned view_state(const View *view, size_t file) {
    return file < view->file_states.len ? view->file_states.at[file] : 0;
}

void view_set_state(View *view, size_t file, unsigned bits, bool on) {
    if (!vec_reserve(&view->file_states, sub_size(file + 1, view->file_states.len)))
        return;
    while (view->file_states.len <= file)
        view->file_states.at[view->file_states.len++] = 0;
    uint8_t *state = &view->file_states.at[file];
    uint8_t changed = (uint8_t)(on ? *state | bits : *state & ~bits);
    view->epoch += changed != *state;
    *state = changed;
}

bool view_splits(const View *view, size_t file) {
    return view->split && !(view_file(view, file)->flags & (FILE_COMBINED | FILE_ONE_SIDED));
}

const Moves *view_moves(View *view, size_t line) {
    return view->options.moved ? moved_in_commit(&view->moved, line) : NULL;
}

const Pairing *view_pairing(View *view, size_t line) {
    return pairings_get(&view->pairings, line, view->options.highlight, view_moves(view, line));
}

bool view_fetch_source(View *view, size_t file) {
    bool found = file_texts_load(&view->texts, file, LIMIT_SYNTAX_SOURCE_BYTES, NULL) != NULL;
    view_set_state(view, file, STATE_NO_SOURCE, !found);
    return found;
}
