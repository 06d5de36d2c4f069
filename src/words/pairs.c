/* Pairs removed lines with added lines by position. */
#include "base/vec.h"
#include "twain.h"

static size_t skip_markers(const TwLine *lines, size_t count, size_t at) {
    while (at < count && lines[at].kind == TW_NO_NEWLINE)
        at++;
    return at;
}

TwStatus tw_pair_runs(const TwLine *lines, size_t count, TwPairs *out) {
    *out = (TwPairs){0};
    VEC(TwPair) pairs = {0};
    size_t waiting = 0; /* the run's first removed line that has no partner yet */
    TwKind previous = TW_META;
    for (size_t at = 0; (at = skip_markers(lines, count, at)) < count; at++) {
        TwKind kind = lines[at].kind;
        if (kind != TW_ADD && (kind != TW_DEL || previous != TW_DEL))
            waiting = at;
        previous = kind;
        if (kind != TW_ADD || lines[waiting].kind != TW_DEL)
            continue;
        if (!vec_push(&pairs, (TwPair){waiting, at})) {
            vec_free(&pairs);
            return TW_NO_MEMORY;
        }
        waiting = skip_markers(lines, count, waiting + 1);
    }
    *out = (TwPairs){pairs.at, pairs.len};
    return TW_OK;
}
