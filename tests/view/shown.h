/* A view of some text, with the settings that users get. */
#pragma once

#include "support/support.h"
#include "view/move/viewport.h"

typedef struct {
    Document document;
    Languages *languages;
    Viewport viewport;
} Shown;

static inline View *show(Shown *shown, Slice text) {
    document_init(&shown->document, SIZE_MAX);
    assert_true(document_add(&shown->document, text, NULL) &&
                document_finish(&shown->document, NULL));
    shown->languages = languages_new(NULL);
    View *view = view_new(
        &shown->document,
        (ViewOptions){.tab_width = 8, .wrap = true, .moved = true, .mechanical = TREAT_QUIETLY},
        shown->languages, NULL);
    view_set_width(view, 200, 200);
    shown->viewport = (Viewport){.view = view, .height = 50, .side = SIDE_NEW};
    return view;
}

static inline void hide(Shown *shown) {
    view_free(shown->viewport.view);
    languages_free(shown->languages);
    document_free(&shown->document);
}
