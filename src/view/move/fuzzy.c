#include "view/move/fuzzy.h"

#include "base/utf8.h"
#include "view/layout/passage.h"

#include <utf8proc.h>

enum {
    FILES_PER_STEP = 1024,
    /* What makes a match the one that was meant, against a point for each byte of path. */
    ADJACENT_BONUS = 160,
    WORD_START_BONUS = 120,
    FILE_NAME_BONUS = 60,
    GAP_PENALTY = 4,
};

static bool starts_word(Slice path, size_t at) {
    if (at == 0)
        return true;
    char before = path.ptr[at - 1];
    return slice_span((Slice){&before, 1}, "/_-. ") ||
           (before >= 'a' && before <= 'z' && path.ptr[at] >= 'A' && path.ptr[at] <= 'Z');
}

static bool matches_point(int32_t wanted, int32_t point) {
    return wanted == point || (point > 0 && wanted == utf8proc_tolower(point));
}

/* Takes each character of the query where it first occurs from `at` on. */
static bool match_from(Slice query, Slice path, size_t at, long *score, Spans *out) {
    size_t name = path.len - slice_basename(path).len;
    size_t previous_end = NONE;
    *score = -(long)path.len;
    for (size_t next = 0; next < query.len;) {
        int32_t wanted;
        int32_t point = 0;
        next += utf8_decode(query, next, &wanted);
        size_t start = at;
        for (bool found = wanted == ' '; !found; found = matches_point(wanted, point)) {
            if (at == path.len)
                return false;
            start = at;
            at += utf8_decode(path, at, &point);
        }
        if (wanted == ' ')
            continue;
        *score += (start == previous_end      ? ADJACENT_BONUS
                   : starts_word(path, start) ? WORD_START_BONUS
                                              : 0) +
                  (start >= name ? FILE_NAME_BONUS : 0) -
                  GAP_PENALTY * (long)sub_size(start, previous_end);
        previous_end = at;
        if (out)
            (void)vec_push(out, ((Span){start, at}));
    }
    return true;
}

bool fuzzy_match(Slice query, Slice path, long *score, Spans *out) {
    if (!match_from(query, path, 0, score, NULL))
        return false;
    size_t best = 0;
    long other;
    for (size_t at = 1; query.len > 0 && at < path.len; at++) {
        if (!starts_word(path, at) && (path.ptr[at] | 0x20) != (query.ptr[0] | 0x20))
            continue;
        if (!match_from(query, path, at, &other, NULL))
            break;
        if (other > *score) {
            *score = other;
            best = at;
        }
    }
    return !out || match_from(query, path, best, score, out);
}

void fuzzy_paint(Slice query, Slice text, Style style, Row *row) {
    Spans matched = {0};
    fuzzy_match(query, text, &(long){0}, &matched);
    Passage passage = {
        .text = text, .base = style, .noted = {matched.at, matched.len}, .tab_width = 1};
    passage_paint(&passage, (Span){0, text.len}, 0, row);
    vec_free(&matched);
}

static void keep(Ranking *ranking, Found found) {
    size_t place = ranking->kept;
    while (place > 0 && ranking->best[place - 1].score < found.score)
        place--;
    if (place == RANKING_KEPT)
        return;
    ranking->kept += ranking->kept < RANKING_KEPT;
    memmove(&ranking->best[place + 1], &ranking->best[place],
            (ranking->kept - place - 1) * sizeof found);
    ranking->best[place] = found;
}

bool ranking_step(Ranking *ranking, const Outline *outline, Slice query) {
    size_t end = min_size(outline->files.len, ranking->scanned + FILES_PER_STEP);
    bool had_work = ranking->scanned < end;
    for (; ranking->scanned < end; ranking->scanned++) {
        long score;
        if (!fuzzy_match(query, outline_path(outline, &outline->files.at[ranking->scanned]), &score,
                         NULL))
            continue;
        ranking->matched++;
        keep(ranking, (Found){ranking->scanned, query.len ? score : 0});
    }
    return had_work;
}
