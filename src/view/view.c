/* Making and releasing a view; model/state.c has the rest of view.h. */
#include "io/stop.h"
#include "view/layout/item_layout.h"
#include "view/model/annotations.h"
#include "view/model/file_texts.h"
#include "view/model/line_filter.h"
#include "view/model/state.h"

View *view_new(const Document *document, ViewOptions options, Languages *languages,
               const Operand *compared) {
    View *view = calloc(1, sizeof *view);
    Caches *caches = calloc(1, sizeof *caches);
    ItemLayout *layout = layout_new();
    Languages *own_languages = languages ? NULL : languages_new(NULL);
    if (!view || !caches || !layout || (!languages && !own_languages)) {
        languages_free(own_languages);
        free(view);
        free(caches);
        layout_free(layout);
        return NULL;
    }
    *view = (View){.document = document,
                   .outline = &document->outline,
                   .compared = compared,
                   .caches = caches,
                   .reader = &caches->reader,
                   .layout = layout};
    reader_init(&caches->reader, document, READER_BLOCKS);
    reader_init(&caches->spare_reader, document, 1);
    caches->own_languages = own_languages;
    moved_init(&caches->moved, &caches->surveys.reader, languages ? languages : own_languages);
    surveys_init(&caches->surveys, document, languages ? languages : own_languages);
    caches->pairings.reader = caches->colouring.reader = &caches->reader;
    caches->arranger.reader = &caches->spare_reader;
    caches->colouring.chunks = caches->surveys.colouring.chunks = caches->state_chunks;
    caches->colouring.languages = languages;
    view_set_options(view, options);
    view->made_at = wall_ns();
    return view;
}

void view_free(View *view) {
    if (!view)
        return;
    line_filter_set(view, SLICE(""), NULL);
    annotations_free(view);
    file_texts_free(view);
    layout_free(view->layout);
    reader_free(&view->caches->reader);
    reader_free(&view->caches->spare_reader);
    moved_free(&view->caches->moved);
    surveys_free(&view->caches->surveys);
    languages_free(view->caches->own_languages);
    pairings_free(&view->caches->pairings);
    arranger_free(&view->caches->arranger);
    for (size_t i = 0; i < ARRANGEMENTS_KEPT; i++)
        arrangement_free(&view->caches->arrangements[i].arrangement);
    for (size_t i = 0; i < FILE_FOLDS_KEPT; i++)
        vec_free(&view->caches->file_folds[i].folds);
    buffer_free(&view->caches->listing.name);
    vec_free(&view->caches->listing.states);
    vec_free(&view->opened);
    vec_free(&view->caches->memos);
    vec_free(&view->file_states);
    vec_free(&view->expansions);
    free(view->caches);
    free(view);
}
