#include "patch/jj_colours.h"

#include "patch/colour.h"

/* Numbered in the order in which jj writes them. */
typedef enum {
    BOLD = 0,
    DIM = 1,
    ITALIC = 2,
    UNDERLINE = 3,
    REVERSE = 4,
    FOREGROUND = 5,
    BACKGROUND = 6,
    TRAIT_COUNT
} Trait;

/* Bold and dim can be ended only by resetting everything. */
static const struct {
    const char *on, *off;
} traits[TRAIT_COUNT] = {
    {"\033[1m", NULL},        {"\033[2m", NULL},       {"\033[3m", "\033[23m"},
    {"\033[4m", "\033[24m"},  {"\033[7m", "\033[27m"}, {"\033[3", "\033[39m"},
    {"\033[48;", "\033[49m"},
};

enum { NEEDS_RESET = 1 << BOLD | 1 << DIM, ENDING_BYTES = 160 };

/* The sequence that switched each trait on, and a bit for each that has one. */
typedef struct {
    Slice on[TRAIT_COUNT];
    unsigned set;
    size_t len; /* of them all */
} Look;

typedef struct {
    char bytes[ENDING_BYTES];
    size_t len;
} Ending;

/* A style that says "underline = false" switches it off as the word starts, and again as it ends.
 */
static bool switches(Trait trait, Slice sequence) {
    if (trait >= ITALIC && trait <= REVERSE && slice_is(sequence, traits[trait].off))
        return true;
    return slice_starts(sequence, traits[trait].on) && !slice_is(sequence, "\033[39m");
}

/* Reads up to `most` sequences that switch traits on, as long as they keep jj's order. */
static Look read_look(Slice text, size_t most) {
    Look look = {0};
    for (Trait trait = 0; trait < TRAIT_COUNT && most > 0; trait++) {
        Slice sequence = slice_range(text, look.len, look.len + sgr_length(text, look.len));
        if (!switches(trait, sequence))
            continue;
        look.on[trait] = sequence;
        look.set |= 1U << trait;
        look.len += sequence.len;
        most--;
    }
    return look;
}

static void add_to_ending(Ending *ending, Slice sequence) {
    sequence = slice_head(sequence, sizeof ending->bytes - ending->len);
    if (sequence.len > 0)
        memcpy(ending->bytes + ending->len, sequence.ptr, sequence.len);
    ending->len += sequence.len;
}

/* What jj writes to end the traits in `set`, and go back to the look `after`. */
static Slice write_ending(unsigned set, const Look *after, Ending *ending) {
    ending->len = 0;
    if (set & NEEDS_RESET)
        add_to_ending(ending, SLICE("\033[0m"));
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        if (set & NEEDS_RESET)
            add_to_ending(ending, after->on[trait]);
        else if (set >> trait & 1)
            add_to_ending(ending,
                          after->on[trait].len ? after->on[trait] : slice_of(traits[trait].off));
    }
    return (Slice){ending->bytes, ending->len};
}

/* Drops the end of the traits in `set` from the end of `text`, if it is there. */
static bool chop_ending(Slice *text, unsigned set) {
    Ending room;
    Slice ending = write_ending(set, &(Look){0}, &room);
    if (!slice_equal(slice_from(*text, sub_size(text->len, ending.len)), ending))
        return false;
    text->len -= ending.len;
    return true;
}

typedef struct {
    Look row;
    bool underlines; /* then that is how words are marked, and nothing else starts one */
    bool unended[1 << TRAIT_COUNT]; /* sets whose ending is not in the rest, lest it be sought again
                                     */
} Stripper;

/* Takes the changed word that `*rest` starts with, if its colours are `word`. */
static bool take_word(Stripper *stripper, const Look *word, Slice *rest, Buffer *out) {
    if (word->set == 0 ||
        (stripper->underlines && !slice_is(word->on[UNDERLINE], traits[UNDERLINE].on)))
        return false;
    Ending room;
    Slice ending = write_ending(word->set, &stripper->row, &room);
    Slice inside = slice_from(*rest, word->len);
    size_t end = stripper->unended[word->set] ? NONE : slice_find(inside, ending);
    stripper->unended[word->set] = end == NONE;
    Slice last = inside;
    if (chop_ending(&last, word->set | stripper->row.set) && end >= last.len) {
        buffer_add(out, last);
        *rest = SLICE("");
    } else if (end != NONE) {
        buffer_add(out, slice_head(inside, end));
        *rest = slice_from(inside, end + ending.len);
    } else {
        return false;
    }
    return true;
}

static bool take_any_word(Stripper *stripper, Slice *rest, Buffer *out) {
    for (size_t most = (size_t)__builtin_popcount(read_look(*rest, TRAIT_COUNT).set); most > 0;
         most--) {
        Look word = read_look(*rest, most);
        if (take_word(stripper, &word, rest, out))
            return true;
    }
    return false;
}

void jj_colours_add_row(Slice opening, Slice text, Buffer *out) {
    Stripper stripper = {.row = read_look(opening, TRAIT_COUNT),
                         .underlines = slice_find(text, SLICE("\033[4m")) != NONE};
    while (text.len > 0) {
        Slice plain = slice_head(text, slice_find_byte(text, ESC));
        buffer_add(out, plain);
        text = slice_from(text, plain.len);
        Slice unended = text;
        if (chop_ending(&unended, stripper.row.set) && unended.len == 0)
            return;
        if (!take_any_word(&stripper, &text, out)) {
            buffer_add(out, slice_head(text, 1));
            text = slice_from(text, 1);
        }
    }
}
