#include "forge/anchor.h"

#include "base/limits.h"
#include "forge/hunks.h"
#include "git/remotes.h"
#include "git/revisions.h"
#include "review/opening.h"

void anchors_free(Anchors *anchors) {
    snapshot_release(anchors->snapshot);
    vec_free(&anchors->files);
    strings_free(&anchors->sought);
}

/* A commit that a force-push dropped may still be given to whoever asks for it by id. */
static void seek_commit(Anchors *anchors, const char *commit) {
    Session *session = anchors->session;
    if (strings_have(&anchors->sought, slice_of(commit)))
        return;
    strings_add(&anchors->sought, slice_of(commit));
    strings_sort(&anchors->sought);
    Buffer id = {0};
    Stop stop = {.deadline = now_ms() + session->timeout_ms, .outer = session->review.git.stop};
    if (!git_resolve_commit(session->review.git, commit, &id))
        git_fetch((Git){session->review.git.repo, &stop},
                  (Fetch){session->site.remote, commit, false}, NULL);
    session_has_room(session, !id.failed && !anchors->sought.failed);
    buffer_free(&id);
}

/* Comments come in order of time, so those on one commit come together. */
static const Snapshot *open_commit(Anchors *anchors, const char *commit, Error *why) {
    Session *session = anchors->session;
    if (anchors->commit && strcmp(anchors->commit, commit) == 0)
        return anchors->snapshot;
    seek_commit(anchors, commit);
    ReviewChoice choice = {session_printf(session, "%s..%s", anchors->pull->base, commit),
                           session->name, LENS_WHOLE, .skips_since = true};
    snapshot_release(anchors->snapshot);
    anchors->commit = commit;
    return anchors->snapshot = review_open(&session->review, choice, why);
}

/* A note keeps the version that it gets, so only a lasting cause may leave it without one. */
static void read_file(Anchors *anchors, const Comment *comment, AnchorFile *file) {
    Session *session = anchors->session;
    Error why = {""};
    const Snapshot *snapshot = open_commit(anchors, comment->commit, &why);
    Buffer text = {0};
    bool exists = false;
    if (snapshot &&
        snapshot_read_file(snapshot, session->review.git, comment->side, comment->path, &text,
                           &exists, &why) &&
        exists) {
        const char *copy = session_copy(session, buffer_slice(&text));
        file->text = (Slice){copy, session->failed ? 0 : text.len};
        for (Slice rest = file->text; rest.len > 0; file->lines++)
            slice_cut(&rest, '\n');
    }
    buffer_free(&text);
    session_has_room(session, !error_blames_memory(&why));
    if (stop_is_due(session->review.git.stop))
        session_fail(session, "interrupted");
}

static AnchorFile find_file(Anchors *anchors, const Comment *comment) {
    Session *session = anchors->session;
    AnchorFile file = {.key = session_printf(session, "%s %d %s", comment->commit,
                                             (int)comment->side, comment->path)};
    for (size_t i = 0; i < anchors->files.len; i++)
        if (strcmp(anchors->files.at[i].key, file.key) == 0)
            return anchors->files.at[i];
    if (git_is_id(slice_of(comment->commit)))
        read_file(anchors, comment, &file);
    session_has_room(session, vec_push(&anchors->files, file));
    return file;
}

/* Where the commit is gone, the lines that the forge quotes stand for the file. */
static bool use_hunk(Session *session, const Comment *comment, NoteDraft *draft) {
    uint32_t *numbers = session_allocate(session, (strlen(comment->hunk) + 1) * sizeof *numbers);
    size_t count = 0;
    Buffer text = {0};
    for (HunkWalk walk = {.rest = slice_of(comment->hunk)};
         numbers && hunks_step(&walk) && walk.line.hunk == 1;) {
        size_t number = walk.line.numbers[comment->side];
        if (walk.line.sign == (comment->side == SIDE_OLD ? '+' : '-') || number > comment->line ||
            number == 0)
            continue;
        numbers[count++] = (uint32_t)number;
        buffer_printf(&text, "%.*s\n", SLICE_ARGS(walk.line.text));
    }
    Version version = {slice_of(session_take(session, &text)), numbers};
    if (count == 0 || numbers[count - 1] != comment->line)
        return false;
    draft->version = version;
    draft->range.line = max_size(draft->range.line, numbers[0]);
    return true;
}

void anchors_place(Anchors *anchors, const Comment *comment, NoteDraft *draft) {
    AnchorFile file = find_file(anchors, comment);
    size_t first =
        comment->first_line ? min_size(comment->first_line, comment->line) : comment->line;
    draft->path = slice_of(comment->path);
    draft->side = comment->side;
    draft->version.text = file.text;
    draft->range = range_of_lines(first, comment->line);
    bool has_lines = comment->line > 0 &&
                     (comment->line <= file.lines || use_hunk(anchors->session, comment, draft));
    draft->subject = has_lines ? ON_CODE : ON_FILE;
    if (!has_lines)
        draft->range = (NoteRange){0};
}
