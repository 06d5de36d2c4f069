#include "view/model/fold.h"

#include "view/model/annotations.h"
#include "view/model/state.h"

/* Generators sign their output at its top. */
enum { SIGNATURE_LINES = 5, SIGNATURE_BYTES = 200 };
enum { BY_HAND = STATE_FOLDED_BY_HAND | STATE_OPENED_BY_HAND };

static const char *reason_from_name(Slice name) {
    static const char *const lock_names[] = {"go.sum", "go.work.sum", "npm-shrinkwrap.json",
                                             "Package.resolved"};
    static const char *const lock_endings[] = {".lock",      "-lock.json", "-lock.yaml",
                                               ".lock.json", ".lockfile",  ".lock.hcl"};
    static const char *const generated_endings[] = {
        ".min.js", ".min.css", ".js.map", ".css.map", ".pb.go",        ".pb.cc",
        ".pb.h",   "_pb2.py",  ".g.dart", ".g.cs",    ".freezed.dart", ".Designer.cs",
    };
    for (size_t i = 0; i < COUNT_OF(lock_names); i++)
        if (slice_is(name, lock_names[i]))
            return "lock file";
    for (size_t i = 0; i < COUNT_OF(lock_endings); i++)
        if (slice_ends(name, lock_endings[i]))
            return "lock file";
    for (size_t i = 0; i < COUNT_OF(generated_endings); i++)
        if (slice_ends(name, generated_endings[i]))
            return "generated file";
    return NULL;
}

static bool is_signature(Slice line) {
    line = slice_trim(slice_head(line, SIGNATURE_BYTES));
    bool is_comment = slice_span(line, "/#*<;-%") > 0;
    return is_comment && (slice_find(line, SLICE("@generated")) != NONE ||
                          (slice_find(line, SLICE("enerated")) != NONE &&
                           slice_find(line, SLICE("DO NOT EDIT")) != NONE));
}

const char *fold_reason(const View *view, size_t file) {
    const File *record = view_file(view, file);
    if (annotations_viewed(view, file))
        return "viewed";
    if (!view->options.fold_generated)
        return NULL;
    const char *reason = reason_from_name(slice_basename(outline_path(view->outline, record)));
    size_t end = min_size(record->end, record->body + 2 * (size_t)SIGNATURE_LINES);
    for (size_t index = record->body; !reason && index < end; index++) {
        const Line *line = reader_line(view->reader, index);
        size_t number = record->flags & FILE_DELETED ? line->is.old_no : line->is.new_no;
        if (number > 0 && number <= SIGNATURE_LINES && is_signature(line_content(line)))
            reason = "generated file";
    }
    return reason;
}

static bool starts_folded(const View *view, size_t file) {
    return fold_reason(view, file) != NULL;
}

bool fold_is_closed(const View *view, size_t file) {
    const File *record = view_file(view, file);
    if (!view->options.folds || record->first == record->body || record->body == record->end ||
        (record->flags & FILE_WORD_DIFF))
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
