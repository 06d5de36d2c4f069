#include "view/model/fold.h"

#include "view/model/annotations.h"
#include "view/model/generated.h"
#include "view/model/state.h"

enum { BY_HAND = STATE_FOLDED_BY_HAND | STATE_OPENED_BY_HAND };

const char *fold_reason(const View *view, size_t file) {
    if (annotations_viewed(view, file))
        return "viewed";
    return view->options.fold_generated ? generated_reason(view->reader, file) : NULL;
}

static bool starts_folded(const View *view, size_t file) {
    return fold_reason(view, file) != NULL;
}

bool fold_is_closed(const View *view, size_t file) {
    const File *record = view_file(view, file);
    if (!view->options.folds || record->first == record->body || record->body == record->end ||
        (record->flags & FILE_AS_TEXT))
        return false;
    if (view_state(view, file) & BY_HAND)
        return view_state(view, file) & STATE_FOLDED_BY_HAND;
    if (view->fold_all != FOLD_ALL_UNSET)
        return view->fold_all == FOLD_ALL_CLOSED;
    return view_memo(view, file, MEMO_STARTS_FOLDED, starts_folded);
}

void fold_set(View *view, size_t file, bool closed) {
    view_set_state(view, file, BY_HAND, false);
    view_set_state(view, file, closed ? STATE_FOLDED_BY_HAND : STATE_OPENED_BY_HAND, true);
}

void fold_follow_viewed(View *view, size_t file, bool viewed) {
    view_set_state(view, file, BY_HAND, false);
    if (view->fold_all != FOLD_ALL_UNSET)
        fold_set(view, file, viewed);
}

void fold_toggle_all(View *view) {
    view->fold_all = view->fold_all == FOLD_ALL_CLOSED ? FOLD_ALL_OPEN : FOLD_ALL_CLOSED;
    for (size_t file = 0; file < view->file_states.len; file++)
        view_set_state(view, file, BY_HAND, false);
    view->epoch++;
}
