#include "view/model/file_texts.h"

#include "base/limits.h"
#include "view/model/state.h"

#define KEPT_BYTES (1 * MIB)

FileText *file_texts_find(const View *view, size_t file) {
    const KeptText *kept = view_kept_text(view, file);
    return kept ? kept->text : NULL;
}

bool file_texts_would_help(const View *view, size_t file) {
    const File *record = view_file(view, file);
    Colouring *colouring = &view->caches->colouring;
    if (!colouring->languages || (view_state(view, file) & STATE_NO_TEXT) ||
        record->body == record->end || (record->flags & FILE_AS_TEXT) ||
        view_kept_text(view, file) || !document_file_is_whole(view->document, file))
        return false;
    Slice name = slice_basename(outline_path(view->outline, record));
    bool may_have_shebang = slice_find_byte(name, '.') == NONE;
    if (!may_have_shebang && !colouring_language(colouring, file, NULL))
        return false;
    /* A hunk at the top of its file, with none after it, has nothing to guess. */
    size_t hunks = reader_line(view->reader, record->end - 1)->hunks;
    const Line *first = reader_line(view->reader, record->body);
    return first->new_next > 1 || first->hunks != hunks;
}

bool file_texts_are_needed(const View *view, size_t file) {
    if (!file_texts_would_help(view, file))
        return false;
    Colouring *colouring = &view->caches->colouring;
    const Language *language = colouring_language(colouring, file, NULL);
    return !language || colouring_is_in_doubt(colouring, language, view_file(view, file));
}

void file_texts_put(View *view, size_t file, FileText *text) {
    if (view_kept_text(view, file))
        return;
    KeptText kept = {.file = file, .text = text, .used = view->text_clock};
    bool is_kept = text && vec_push(&view->texts, kept);
    if (is_kept)
        file_text_hold(text);
    view->caches->ran_out |= text && !is_kept;
    view_set_state(view, file, STATE_NO_TEXT, !is_kept);
}

static void release(KeptText *kept) {
    file_text_release(kept->text);
    vec_free(&kept->states[SIDE_OLD]);
    vec_free(&kept->states[SIDE_NEW]);
}

void file_texts_trim(View *view) {
    size_t bytes = 0;
    for (size_t i = view->texts.len; i-- > 0;) {
        KeptText *kept = &view->texts.at[i];
        const SideText *sides = kept->text->sides;
        bytes += sizeof *kept->text + sides[SIDE_OLD].text.cap + sides[SIDE_NEW].text.cap;
        if (bytes > KEPT_BYTES && !kept->pinned && kept->used < view->text_clock) {
            release(kept);
            memmove(kept, kept + 1, (--view->texts.len - i) * sizeof *kept);
            view->epoch++;
        }
    }
    view->text_clock++;
}

void file_texts_free(View *view) {
    for (size_t i = 0; i < view->texts.len; i++)
        release(&view->texts.at[i]);
    vec_free(&view->texts);
}
