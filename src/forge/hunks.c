#include "forge/hunks.h"

#include "patch/names.h"

static void start_hunk(HunkWalk *walk, Slice header) {
    walk->line.hunk++;
    slice_take_number(&header, UINT32_MAX, &walk->next[SIDE_OLD]);
    slice_cut(&header, '+');
    slice_take_number(&header, UINT32_MAX, &walk->next[SIDE_NEW]);
}

bool hunks_step(HunkWalk *walk) {
    while (walk->rest.len > 0) {
        Slice text = slice_cut(&walk->rest, '\n');
        if (slice_skip(&text, "@@ -")) {
            start_hunk(walk, text);
        } else if (walk->line.hunk > 0 && slice_span(text, " +-") > 0) {
            slice_chop(&text, "\r");
            walk->line.sign = text.ptr[0];
            walk->line.text = slice_from(text, 1);
            memcpy(walk->line.numbers, walk->next, sizeof walk->next);
            walk->next[SIDE_OLD] += text.ptr[0] != '+';
            walk->next[SIDE_NEW] += text.ptr[0] != '-';
            return true;
        }
    }
    return false;
}

bool hunks_find_line(const ForgeFile *file, Side side, size_t number, ForgeLine *line) {
    for (HunkWalk walk = {.rest = slice_of(file->hunks)}; hunks_step(&walk);) {
        if (walk.line.numbers[side] == number && walk.line.sign != (side == SIDE_OLD ? '+' : '-')) {
            *line = walk.line;
            return true;
        }
    }
    return false;
}

const ForgeFile *hunks_find_file(const ForgeFiles *files, const char *path) {
    for (size_t i = 0; i < files->len; i++)
        if (strcmp(files->at[i].path, path) == 0)
            return &files->at[i];
    return NULL;
}

/* "" for /dev/null. */
static const char *read_path(Session *session, Slice text) {
    Buffer name = {0};
    slice_chop(&text, "\t");
    name_unquote(text, &name);
    const char *path = session_take(session, &name);
    return path[0] && path[1] == '/' ? path + 2 : "";
}

void hunks_split(Session *session, const char *diff, ForgeFiles *out) {
    const char *old_path = "";
    for (Slice rest = slice_of(diff); rest.len > 0;) {
        Slice line = slice_cut(&rest, '\n');
        if (slice_skip(&line, "--- "))
            old_path = read_path(session, line);
        if (!slice_skip(&line, "+++ "))
            continue;
        const char *path = read_path(session, line);
        Slice hunks = slice_head(rest, slice_find(rest, SLICE("\ndiff --git ")));
        rest = slice_from(rest, hunks.len);
        ForgeFile file = {old_path[0] ? old_path : path, path[0] ? path : old_path,
                          session_copy(session, hunks)};
        session_has_room(session, vec_push(out, file));
    }
}
