#include "stage/compose.h"

#include "stage/words.h"

static bool last_ending_is_crlf(Slice text) {
    while (text.len > 0 && !slice_ends(text, "\n"))
        text.len--;
    return slice_ends(text, "\r\n");
}

void compose_add_line(Buffer *out, Slice line, bool adds_cr) {
    Slice before = buffer_slice(out);
    if (before.len > 0 && !slice_ends(before, "\n")) {
        bool is_crlf = adds_cr || slice_ends(line, "\r\n") ||
                       (!slice_ends(line, "\n") && last_ending_is_crlf(before));
        buffer_add_text(out, is_crlf && !slice_ends(before, "\r") ? "\r\n" : "\n");
    }
    bool lacks_cr = adds_cr && !slice_ends(line, "\r\n") && slice_chop(&line, "\n");
    buffer_add(out, line);
    buffer_add_text(out, lacks_cr ? "\r\n" : "");
}

static Slice other_line(const Composition *composition, const PickedRow *row) {
    Side side = other_side(composition->from);
    if (composition->other)
        return lines_at(composition->other, row->at[side]);
    return slice_range(buffer_slice(&composition->file->texts), row->text[side].start,
                       row->text[side].end);
}

/* A line with no partner is compared with an empty one. */
static void add_words(const Composition *composition, const PickedRow *row, Slice own,
                      Buffer *out) {
    const FilePick *file = composition->file;
    Slice other =
        row->has[other_side(composition->from)] ? other_line(composition, row) : SLICE("");
    Buffer line = {0};
    words_blend(own, other, file->words, file->words_side == composition->from, &line);
    compose_add_line(out, buffer_slice(&line), composition->adds_cr && own.len == 0);
    out->failed |= line.failed;
    buffer_free(&line);
}

/* Where a row keeps both its lines, the old one comes first, as in the diff. */
static void add_row(const Composition *composition, const PickedRow *row, Slice own, Buffer *out) {
    static const Side order[] = {SIDE_OLD, SIDE_NEW};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        Side side = order[i];
        if (side == composition->from && row->has[side] && !row->is_picked[side])
            compose_add_line(out, own, false);
        else if (side != composition->from && row->is_picked[side])
            compose_add_line(out, other_line(composition, row), composition->adds_cr);
    }
}

void compose(Composition composition, Buffer *out) {
    const FilePick *file = composition.file;
    const Lines *lines = composition.lines;
    size_t next = 0;
    for (size_t i = composition.rows.start; i < composition.rows.end; i++) {
        const PickedRow *row = &file->rows.at[i];
        while (composition.first + next < row->at[composition.from] && next < lines->count)
            compose_add_line(out, lines_at(lines, next++), false);
        Slice own =
            row->has[composition.from] && next < lines->count ? lines_at(lines, next++) : SLICE("");
        (file->words.end > 0 ? add_words : add_row)(&composition, row, own, out);
    }
    while (next < lines->count)
        compose_add_line(out, lines_at(lines, next++), false);
}
