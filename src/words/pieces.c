#include "words/pieces.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "words/split.h"
#include "words/tokens.h"

enum {
    PROBE_BYTES = 48,  /* this much equal text means the lines are in step */
    LONGEST_WORD = 32, /* a piece grows by at most this much to hold a whole word */
    PIECE_COST = 256,  /* in places tried; it bounds the number of pieces */
};
#define FARTHEST_PROBE (64 * KIB)
#define MOST_SEARCHED (2 * MIB)

static bool holds_at(Slice text, size_t at, Slice probe) {
    return slice_equal(slice_range(text, at, at + probe.len), probe) &&
           cluster_start(text, at) == at;
}

/* Cuts both texts where they are next in step, trying the smallest shifts first. */
static void cut_at_agreement(Slice *a, Slice *b, size_t *searched) {
    for (size_t distance = PROBE_BYTES; distance <= FARTHEST_PROBE; distance += distance / 2) {
        size_t at = cluster_start(*a, distance);
        if (at + PROBE_BYTES > a->len)
            return;
        Slice probe = slice_range(*a, at, at + PROBE_BYTES);
        for (size_t shift = 0; shift <= at && ++*searched < MOST_SEARCHED; shift++) {
            bool later = holds_at(*b, at + shift, probe);
            if (later || holds_at(*b, at - shift, probe)) {
                a->len = at;
                b->len = later ? at + shift : at - shift;
                return;
            }
        }
    }
}

/* The ASCII word that ends at `at`, unless it is too long or part of something wider. */
static size_t word_before(Slice text, size_t at) {
    for (size_t len = 0; len <= LONGEST_WORD; len++)
        if (len == at || !is_word_byte(text.ptr[at - len - 1]))
            return cluster_start(text, at - len) == at - len ? len : 0;
    return 0;
}

static size_t word_after(Slice text, size_t at) {
    for (size_t len = 0; len <= LONGEST_WORD; len++)
        if (at + len == text.len || !is_word_byte(text.ptr[at + len]))
            return cluster_start(text, at + len) == at + len ? len : 0;
    return 0;
}

bool pieces_next(PieceWalk *walk, Span *old_piece, Span *new_piece) {
    Slice a = slice_from(walk->old_line, walk->old_at);
    Slice b = slice_from(walk->new_line, walk->new_at);
    size_t same = shared_cluster_head(a, b);
    if (same == a.len && same == b.len)
        return false;
    size_t skipped = same - word_before(a, same);
    Slice a_rest = slice_from(a, same);
    Slice b_rest = slice_from(b, same);
    walk->searched += PIECE_COST;
    cut_at_agreement(&a_rest, &b_rest, &walk->searched);
    size_t suffix = shared_clusters(a_rest, b_rest).suffix;
    suffix -= word_after(a_rest, a_rest.len - suffix);
    *old_piece = (Span){walk->old_at + skipped, walk->old_at + same + a_rest.len - suffix};
    *new_piece = (Span){walk->new_at + skipped, walk->new_at + same + b_rest.len - suffix};
    walk->old_at += same + a_rest.len;
    walk->new_at += same + b_rest.len;
    return true;
}
