#include "panes/note_target.h"

#include "base/limits.h"
#include "origin/file_notes.h"
#include "view/model/file_texts.h"
#include "view/move/selection.h"

#define MESSAGE_INDENT "    "

void note_target_free(NoteTarget *target) {
    buffer_free(&target->before);
    buffer_free(&target->where);
    buffer_free(&target->message);
    source_release(target->source);
    file_patch_free(&target->patch);
    file_text_release(target->text);
    *target = (NoteTarget){0};
}

/* A jump to a change lands on its first removed line, but what there is to say is mostly about the
 * line that replaced it. */
static void prefer_new_line(DiffPane *diff) {
    Viewport *viewport = diff_viewport(diff);
    Item item;
    if ((!app_follows(diff_app(diff), "next-change") &&
         !app_follows(diff_app(diff), "previous-change")) ||
        viewport->side != SIDE_NEW || viewport->selection.kind != SELECTED_NOTHING ||
        !viewport_item(viewport, &item))
        return;
    bool more = true;
    while (more && item_is_change(&item) && item.numbers[SIDE_NEW] == 0)
        more = item_after(viewport->view, item.id, &item);
    if (more && item_is_change(&item))
        viewport_reveal(viewport, (BytePos){item.id, 0});
}

/* The lines of one file that are selected, by that file's own numbers. Adds their text to `code`,
 * unless that is NULL. */
static bool find_lines(const DiffPane *diff, NoteDraft *draft, size_t *file, Buffer *code,
                       Error *error) {
    const Viewport *viewport = diff_viewport(diff);
    Side side = draft->side = selection_side(viewport);
    Item item;
    size_t first = 0;
    size_t last = 0;
    for (bool start = true; selection_next(viewport, start, &item); start = false) {
        if (item.kind == ITEM_CODE && !item.numbers[SIDE_OLD] && !item.numbers[SIDE_NEW] &&
            !(view_file(viewport->view, item.file)->flags & FILE_COMBINED))
            return fail_with(error, "a note needs line numbers, and this hunk gives none");
        if (item.numbers[side] == 0)
            continue;
        if (first > 0 && item.file != *file)
            return fail_with(error, "a note's lines must be in one file");
        if (code && first > 0 && item.numbers[side] != last + 1)
            return fail_with(error, "a suggestion's lines must all be in view");
        if (code) {
            Slice line = item_text(viewport->view, &item, side);
            slice_chop(&line, "\r");
            buffer_add(code, line);
            buffer_add_byte(code, '\n');
        }
        *file = item.file;
        last = item.numbers[side];
        first = first ? first : last;
    }
    Span words = viewport->selection.words;
    draft->range = viewport->selection.kind == SELECTED_WORDS && !code
                       ? (NoteRange){first, words.start, first, words.end}
                       : range_of_lines(first, last);
    return first > 0 ||
           fail_with(error,
                     "a note goes on a line of code, a file's heading or a commit's message");
}

static bool take_file(const DiffPane *diff, size_t file, NoteTarget *target, Error *error) {
    if (!file_patch_copy(&target->patch, diff_document(diff), file, LIMIT_SOURCE_BYTES, error))
        return false;
    target->source = source_hold(diff->reading->feed.source);
    target->text = file_text_hold(file_texts_find(diff_view(diff), file));
    buffer_add(&target->where, file_patch_path(&target->patch, SIDE_NEW));
    if (target->draft.subject == ON_FILE)
        return true;
    buffer_printf(&target->where, ":%zu", target->draft.range.line);
    const char *omission = target->patch.omission.text;
    return !omission[0] || fail_with(error, "%s", omission);
}

/* git's log indents the message, and a line above it stands for its first. Elsewhere there is no
 * telling where the message is, so the line is all of it. */
static bool take_message(const DiffPane *diff, size_t commit, size_t index, NoteTarget *target,
                         Error *error) {
    enum { MOST_LINES = 10000 };
    Reader *reader = view_reader(diff_view(diff));
    const Commit *record = &diff_outline(diff)->commits.at[commit];
    size_t end = min_size(document_commit_span(diff_document(diff), record->first).end,
                          record->first + (size_t)MOST_LINES);
    size_t count = 0;
    size_t number = 1;
    for (size_t at = record->first; record->style == COMMIT_LOG && at < end; at++) {
        Slice line = reader_content(reader, at);
        bool is_in = slice_skip(&line, MESSAGE_INDENT);
        if (!is_in && count > 0)
            break;
        count += is_in;
        number = is_in && at <= index && slice_trim(line).len > 0 ? count : number;
        if (is_in)
            buffer_printf(&target->message, "%.*s\n", SLICE_ARGS(line));
    }
    if (count == 0)
        buffer_add(&target->message, slice_trim(reader_content(reader, index)));
    reader_commit_title(reader, commit, &target->patch.commit, &target->patch.title);
    target->draft = (NoteDraft){
        .subject = ON_MESSAGE, .side = SIDE_NEW, .range = range_of_lines(number, number)};
    target->source = source_hold(diff->reading->feed.source);
    buffer_printf(&target->where, "message of %s", buffer_text(&target->patch.commit));
    if (target->message.failed || target->patch.commit.failed || target->patch.title.failed)
        return fail_memory(error);
    if (snapshot_is_uncommitted(diff_snapshot(diff), buffer_slice(&target->patch.commit)))
        return fail_with(error, "uncommitted work has no message yet");
    return target->message.len > 0 || fail_with(error, "this line is blank");
}

void note_target_review(ReviewVerdict verdict, NoteTarget *target) {
    target->draft = (NoteDraft){.subject = ON_REVIEW, .side = SIDE_NEW, .verdict = verdict};
    buffer_add_text(&target->where, "the review");
}

bool note_target_here(DiffPane *diff, NoteTarget *target, Error *error) {
    prefer_new_line(diff);
    Item item;
    size_t file = NONE;
    bool is_one = diff_viewport(diff)->selection.kind != SELECTED_LINES &&
                  viewport_item(diff_viewport(diff), &item);
    if (is_one && item.kind == ITEM_FILE) {
        bool is_deleted = view_file(diff_view(diff), item.file)->flags & FILE_DELETED;
        target->draft = (NoteDraft){.subject = ON_FILE, .side = is_deleted ? SIDE_OLD : SIDE_NEW};
        return take_file(diff, item.file, target, error);
    }
    bool is_text = is_one && item.kind == ITEM_TEXT && item.file == NONE;
    size_t commit = is_text ? outline_commit_before(diff_outline(diff), item.id.line) : NONE;
    if (commit != NONE)
        return take_message(diff, commit, item.id.line, target, error);
    if (is_text && diff_snapshot(diff)) {
        note_target_review(VERDICT_COMMENT, target);
        return true;
    }
    return find_lines(diff, &target->draft, &file, NULL, error) &&
           take_file(diff, file, target, error);
}

bool note_target_suggestion(DiffPane *diff, NoteTarget *target, Error *error) {
    prefer_new_line(diff);
    size_t file = NONE;
    target->draft.suggests = true;
    return find_lines(diff, &target->draft, &file, &target->before, error) &&
           (target->draft.side == SIDE_NEW ||
            fail_with(error, "a suggestion replaces lines of the new side")) &&
           (!target->before.failed || fail_memory(error)) && take_file(diff, file, target, error);
}

void note_target_add_label(const NoteTarget *target, Buffer *label) {
    static const char *const verdicts[] = {[VERDICT_COMMENT] = "note on the review",
                                           [VERDICT_APPROVE] = "approve",
                                           [VERDICT_REQUEST_CHANGES] = "request changes"};
    const NoteDraft *draft = &target->draft;
    const char *kind = draft->suggests ? "suggestion for" : "note on";
    const char *side = draft->side == SIDE_OLD ? "old " : "";
    if (target->id)
        buffer_add_text(label, target->replies ? "reply: " : "edit note: ");
    else if (draft->subject == ON_REVIEW)
        buffer_printf(label, "%s: ", verdicts[draft->verdict]);
    else if (draft->subject == ON_FILE)
        buffer_add_text(label, "note on the file: ");
    else if (draft->subject == ON_MESSAGE)
        buffer_printf(label, "note on line %zu of the message: ", draft->range.line);
    else if (draft->range.line == draft->range.end_line)
        buffer_printf(label, "%s %sline %zu: ", kind, side, draft->range.line);
    else
        buffer_printf(label, "%s %slines %zu-%zu: ", kind, side, draft->range.line,
                      draft->range.end_line);
}

bool note_target_write(NoteTarget *target, const Review *review, Slice text, Error *error) {
    int64_t id;
    if (target->id)
        return target->replies ? note_reply(review, target->id, slice_trim(text), &id, error)
                               : note_edit(review, target->id, slice_trim(text), error);
    NoteDraft draft = target->draft;
    if (draft.suggests)
        draft.suggestion = text;
    else
        draft.text = slice_trim(text);
    if (draft.subject == ON_REVIEW)
        return note_add(review, &draft, &id, error);
    Origin origin = source_origin(target->source, review->git);
    if (draft.subject == ON_MESSAGE) {
        draft.version.text = buffer_slice(&target->message);
        draft.commit = buffer_slice(&target->patch.commit);
        draft.title = buffer_slice(&target->patch.title);
        draft.patch_file = origin.patch_file;
        return note_add(review, &draft, &id, error);
    }
    if (!target->text)
        target->text = origin_read_text(&origin, &target->patch, LIMIT_SOURCE_BYTES, NULL);
    return file_notes_add(&origin, review, &target->patch, target->text, draft, error);
}
