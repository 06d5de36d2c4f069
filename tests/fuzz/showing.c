#include "showing.h"

#include "../view/invariants.h"

#include "view/model/file_texts.h"
#include "view/model/fold.h"
#include "view/model/gap.h"
#include "view/move/seek.h"

#include <locale.h>

/* Shown while it arrives, as the viewer shows it. */
static bool feed_in_pieces(Document *document, Viewport *viewport, Slice text, size_t piece) {
    for (; text.len > 0; text = slice_from(text, piece)) {
        if (!document_add(document, slice_head(text, piece), NULL))
            return false;
        viewport_go_to_end(viewport);
    }
    return document_finish(document, NULL);
}

static void compare_with_whole(View *view, Slice text) {
    TwLines lines;
    check(tw_parse(text, &lines) == TW_OK && lines.len == view_document(view)->line_count
              ? NULL
              : "the line count differs");
    for (size_t i = 0; i < lines.len; i++) {
        const Line *line = reader_line(view_reader(view), i);
        bool same = line->is.kind == lines.at[i].kind && line->is.old_no == lines.at[i].old_no &&
                    line->is.new_no == lines.at[i].new_no;
        check(same ? NULL : "chunking changed a line");
    }
    free(lines.at);
}

/* The hunks are applied to nothing, which is right for a file that is new. */
static void show_whole(View *view, size_t file) {
    FilePatch patch;
    FileText *text = file_patch_copy(&patch, view_document(view), file, SIZE_MAX, NULL)
                         ? file_text_from(&patch, SIDE_OLD, &(Buffer){0}, NULL)
                         : NULL;
    file_texts_put(view, file, text);
    gap_show_whole(view, file, true);
    file_text_release(text);
    file_patch_free(&patch);
}

static void wander(Viewport *viewport) {
    View *view = viewport->view;
    ViewOptions options = view_options(view);
    options.folds = true;
    view_set_options(view, options);
    for (size_t file = 0; file < view_outline(view)->files.len; file++) {
        show_whole(view, file);
        fold_set(view, file, file % 3 == 1);
    }
    for (size_t step = 0; step < 24; step++)
        seek(viewport, (SeekTarget)(step / 2 % 4), step / 8 == 1, &(size_t){0});
}

void show_bytes(const uint8_t *data, size_t size) {
    if (size < 3)
        return;
    if (MB_CUR_MAX == 1)
        setlocale(LC_CTYPE, "C.UTF-8");
    Slice text = {(const char *)data, size - 3};
    unsigned choice = data[size - 2];
    ViewOptions options = {.layout = choice & 1 ? LAYOUT_SPLIT : LAYOUT_UNIFIED,
                           .wrap = choice & 2,
                           .ascii = choice & 4,
                           .highlight = (Highlight)((choice >> 3) % 3),
                           .tab_width = 1 + (choice >> 5),
                           .space = (SpaceMode)(data[size - 1] % 3),
                           .mechanical = data[size - 1] & 4 ? TREAT_BY_FOLDING : TREAT_QUIETLY,
                           .prints_folds = true,
                           .moved = true,
                           .fold_generated = true};
    Document document;
    document_init(&document, SIZE_MAX);
    static Languages *languages; /* compiling one for each input would take most of the time */
    languages = languages ? languages : languages_new(NULL);
    View *view = view_new(&document, options, languages, NULL);
    view_set_width(view, 1U + data[size - 3], 0);
    view_set_shift(view, options.wrap ? 0 : choice % 7);
    Viewport viewport = {.view = view, .height = 3, .side = SIDE_NEW};
    if (feed_in_pieces(&document, &viewport, text, 1 + size / 16 + data[size - 1])) {
        if (!document.mail.found) /* tw_parse decodes no mail */
            compare_with_whole(view, text);
        check(view_fault(view));
        wander(&viewport);
    }
    view_free(view);

    document_free(&document);
}
