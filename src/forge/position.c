#include "forge/position.h"

#include "forge/hunks.h"
#include "review/placement.h"
#include "review/snapshot.h"

static bool skip_to_ascii(Slice *text) {
    while (text->len > 0 && (text->ptr[0] <= ' ' || text->ptr[0] > '~'))
        *text = slice_from(*text, 1);
    return text->len > 0;
}

/* Only ASCII counts, since a forge recodes what is not UTF-8. */
static bool reads_the_same(Slice a, Slice b) {
    while (skip_to_ascii(&a) && skip_to_ascii(&b) && a.ptr[0] == b.ptr[0]) {
        a = slice_from(a, 1);
        b = slice_from(b, 1);
    }
    return !skip_to_ascii(&a) && !skip_to_ascii(&b);
}

/* A forge that compares with another base has other code under the same number. */
static bool find_line(const ForgeFile *file, const Page *page, Side side, size_t number,
                      ForgeLine *line) {
    size_t index = page_find(page, number);
    return file && index != NONE && hunks_find_line(file, side, number, line) &&
           reads_the_same(line->text, page->lines.at[index].text);
}

static const char *name_lines(Session *session, const char *name, NoteRange range,
                              const char *remark) {
    return range.end_line > range.line
               ? session_printf(session, "%s:%zu-%zu%s", name, range.line, range.end_line, remark)
               : session_printf(session, "%s:%zu%s", name, range.line, remark);
}

static void find_lines(Session *session, const Note *note, Position *position) {
    const Review *review = &session->review;
    const char *path = note_path_now(note);
    Buffer text = {0};
    Page page = {0};
    bool exists = false;
    PlacedNote placed = {.note = note, .state = NOTE_OUTDATED};
    PlacedNotes all = {&placed, 1, 1};
    if (session_check(session, snapshot_read_file(review->snapshot, review->git, note->side, path,
                                                  &text, &exists, session_error(session))) &&
        exists &&
        session_has_room(session, page_read(&page, (Version){.text = buffer_slice(&text)})))
        session_check(session, notes_place_on(review, &page, &all, session_error(session)));
    NoteRange range = placed.range;
    if (placed.state != NOTE_ACTIVE) {
        position->place = name_lines(session, path, note->range, " (earlier version)");
        position->obstacle = "its code is not in the change as it is now";
    } else {
        position->place = name_lines(session, path, range, note->side == SIDE_OLD ? " (old)" : "");
        position->count = range.end_line - range.line + 1;
        position->has_lines =
            find_line(position->file, &page, note->side, range.line, &position->first) &&
            find_line(position->file, &page, note->side, range.end_line, &position->last) &&
            position->first.hunk == position->last.hunk;
        if (!position->has_lines)
            position->obstacle =
                session_printf(session, "%s of %s's diff",
                               position->count > 1 ? "its lines are not within one hunk"
                                                   : "its line is in no hunk",
                               session->site.forge->name);
    }
    page_free(&page);
    buffer_free(&text);
}

Position position_find(Session *session, const ForgeFiles *files, const Note *note) {
    const Forge *forge = session->site.forge;
    Position position = {.place = note_path_now(note)};
    if (note_has_file(note))
        position.file = hunks_find_file(files, position.place);
    if (note->subject == ON_CODE) {
        find_lines(session, note, &position);
    } else if (note->subject == ON_MESSAGE) {
        position.place = session_printf(session, "the message of %.10s", note->commit);
        position.obstacle =
            session_printf(session, "%s has no comments on a commit's message", forge->name);
    } else if (note->subject == ON_FILE && !forge->has_file_notes) {
        position.obstacle = session_printf(session, "%s has no comments on a file", forge->name);
    } else if (note->subject == ON_FILE && !position.file) {
        position.obstacle = session_printf(session, "its file is not in %s's diff", forge->name);
    }
    return position;
}
