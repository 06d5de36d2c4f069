#include "mechanical/edits.h"

#include "base/hash.h"
#include "mechanical/blocks.h"
#include "words/align.h"

enum { SEED_OLD = 11, SEED_NEW, KEY_TO_CRLF, KEY_TO_LF, CALLEE_REACH = 64 };

/* A line in which more lone digits or letters change is data, and their edits recur by chance. */
enum { MOST_DIGITS = 2 };

void edit_finder_free(EditFinder *finder) {
    blanks_free(&finder->blanks);
    chain_free(&finder->chain);
    links_free(&finder->links);
}

bool edits_need_states(size_t removed, size_t added) {
    return (removed > 0 && added > 0) || removed + added <= LONGEST_STUDIED_BLOCK;
}

/* Goes through the lines of a change, both sides in step. */
typedef struct {
    const Blanks *blanks;
    RunToken *tokens;
    Repeats *repeats;
    size_t done[SIDE_COUNT]; /* lines that are in some unit */
    Span unit[SIDE_COUNT];   /* the tokens of the latest */
} Walk;

static size_t length(Span span) {
    return span.end - span.start;
}

static bool is_mark(const Walk *walk, size_t token, char mark) {
    return blanks_text(walk->blanks, token).ptr[0] == mark;
}

static bool mate_if_equal(Walk *walk, size_t old, size_t new) {
    if (!slice_equal(blanks_text(walk->blanks, old), blanks_text(walk->blanks, new)))
        return false;
    walk->tokens[old].mate = (uint32_t) new;
    walk->tokens[new].mate = (uint32_t)old;
    return true;
}

/* The alignment is made for the eye, and joins edits that lie close. This parts them again, and
 * returns how many tokens it found to be kept. */
static size_t refine(Walk *walk, Span old, Span new) {
    size_t kept = 0;
    for (; length(old) && length(new) && mate_if_equal(walk, old.start, new.start); kept++) {
        old.start++;
        new.start++;
    }
    for (; length(old) && length(new) && mate_if_equal(walk, old.end - 1, new.end - 1); kept++) {
        old.end--;
        new.end--;
    }
    for (size_t i = 0; length(old) == length(new) && i < length(old); i++)
        kept += mate_if_equal(walk, old.start + i, new.start + i);
    return kept;
}

/* The tokens from the start of `edit` to the next that are kept, or to the end of the unit. */
static void extend_to_mates(const Walk *walk, Span edit[SIDE_COUNT]) {
    size_t end = edit[SIDE_OLD].start;
    while (end < walk->unit[SIDE_OLD].end && !walk->tokens[end].mate)
        end++;
    edit[SIDE_OLD].end = end;
    edit[SIDE_NEW].end =
        end < walk->unit[SIDE_OLD].end ? walk->tokens[end].mate : walk->unit[SIDE_NEW].end;
}

static bool pass_mates(const Walk *walk, Span edit[SIDE_COUNT]) {
    edit[SIDE_OLD].start = edit[SIDE_OLD].end + 1;
    edit[SIDE_NEW].start = edit[SIDE_NEW].end + 1;
    return edit[SIDE_OLD].start <= walk->unit[SIDE_OLD].end;
}

static uint64_t gap_at(const Walk *walk, Side side, size_t token) {
    return token == walk->unit[side].start ? blanks_indentation(walk->blanks, token)
           : token == walk->unit[side].end ? blanks_ending(walk->blanks, token - 1)
                                           : blanks_before(walk->blanks, token);
}

static bool is_same_gap(const Walk *walk, size_t old, size_t new) {
    const RunToken *a = &walk->tokens[old];
    const RunToken *b = &walk->tokens[new];
    if (a->line == a[-1].line && b->line == b[-1].line &&
        slice_equal(slice_range(walk->blanks->texts.at[a->line], a[-1].end, a->start),
                    slice_range(walk->blanks->texts.at[b->line], b[-1].end, b->start)))
        return true;
    return gap_at(walk, SIDE_OLD, old) == gap_at(walk, SIDE_NEW, new);
}

static uint64_t hash_tokens(const Walk *walk, Span tokens, uint64_t hash) {
    for (size_t token = tokens.start; token < tokens.end; token++)
        hash = hash_more(hash + (token > tokens.start ? blanks_before(walk->blanks, token) : 0),
                         blanks_text(walk->blanks, token));
    return hash;
}

/* An argument is the same whether it comes first or last, with its comma after it or before. */
static uint64_t hash_side(const Walk *walk, const Span edit[SIDE_COUNT], Side side) {
    Span tokens = edit[side];
    uint64_t seed = side == SIDE_OLD ? SEED_OLD : SEED_NEW;
    if (length(edit[other_side(side)]) == 0 && length(tokens) > 1) {
        if (is_mark(walk, tokens.start, ','))
            return hash_tokens(walk, (Span){tokens.start + 1, tokens.end}, ~seed);
        if (is_mark(walk, tokens.end - 1, ','))
            return hash_tokens(walk, (Span){tokens.start, tokens.end - 1}, ~seed);
    }
    return hash_tokens(walk, tokens, seed);
}

/* The white space that an edit brings with it, at its two ends. */
static uint64_t hash_margins(const Walk *walk, const Span edit[SIDE_COUNT]) {
    Span old = edit[SIDE_OLD];
    Span new = edit[SIDE_NEW];
    bool keeps_start =
        old.start == walk->unit[SIDE_OLD].start || is_same_gap(walk, old.start, new.start);
    bool keeps_end = is_same_gap(walk, old.end, new.end);
    if ((keeps_start || keeps_end) && !(length(old) && length(new))) {
        Side side = length(old) ? SIDE_OLD : SIDE_NEW;
        return gap_at(walk, side, keeps_start ? edit[side].end : edit[side].start);
    }
    return (keeps_start
                ? 0
                : gap_at(walk, SIDE_OLD, old.start) * 3 + gap_at(walk, SIDE_NEW, new.start) * 17) +
           (keeps_end
                ? 0
                : gap_at(walk, SIDE_OLD, old.end) * 101 + gap_at(walk, SIDE_NEW, new.end) * 1009);
}

static bool has_name(const Walk *walk, Span tokens) {
    for (size_t token = tokens.start; token < tokens.end; token++)
        if (walk->tokens[token].is_word && walk->tokens[token].size > 1)
            return true;
    return false;
}

/* A mark of the unit, or for any word the same, or 0. */
static uint64_t shape_of(const Walk *walk, size_t token) {
    Span unit = walk->unit[SIDE_OLD];
    return token < unit.start || token >= unit.end ? 0
           : walk->tokens[token].is_word           ? 1
                                                   : walk->tokens[token].hash;
}

/* The name of the call that holds a token, or else the two tokens before it. */
static Span surroundings(const Walk *walk, size_t token) {
    size_t first = walk->unit[SIDE_OLD].start;
    size_t depth = 0;
    for (size_t at = token; at > max_size(first + 1, sub_size(token, CALLEE_REACH)); at--) {
        depth += is_mark(walk, at - 1, ')');
        if (is_mark(walk, at - 1, '(') && depth-- == 0)
            return (Span){at - 2, at};
    }
    return (Span){max_size(first, sub_size(token, 2)), token};
}

static uint64_t site_of(const Walk *walk, Span old) {
    if (has_name(walk, old))
        return hash_tokens(walk, old, SEED_OLD);
    Span around = surroundings(walk, old.start);
    return has_name(walk, around) ? hash_tokens(walk, old, hash_tokens(walk, around, SEED_NEW)) : 0;
}

static bool is_named(const Walk *walk, const Span edit[SIDE_COUNT]) {
    return has_name(walk, edit[SIDE_OLD]) || has_name(walk, edit[SIDE_NEW]);
}

static uint64_t key_of(const Walk *walk, const Span edit[SIDE_COUNT]) {
    return hash_side(walk, edit, SIDE_OLD) * 5 + hash_side(walk, edit, SIDE_NEW) +
           hash_margins(walk, edit) * 7;
}

/* The key of the unit's first edit that has a name in it, or 0. */
static uint64_t find_company(const Walk *walk) {
    Span edit[SIDE_COUNT] = {walk->unit[SIDE_OLD], walk->unit[SIDE_NEW]};
    do {
        extend_to_mates(walk, edit);
        if (is_named(walk, edit))
            return key_of(walk, edit);
    } while (pass_mates(walk, edit));
    return 0;
}

static void add_edit(const Walk *walk, const Span edit[SIDE_COUNT], uint64_t company) {
    const Blanks *blanks = walk->blanks;
    Span old = edit[SIDE_OLD];
    TextEdit made = {.key = key_of(walk, edit),
                     .site = company && !is_named(walk, edit) ? 0 : site_of(walk, old)};
    /* A digit or a mark recurs by chance. It is the same edit only between the same marks, and
     * beside the same other edit. */
    if (!is_named(walk, edit))
        made.key +=
            shape_of(walk, old.start - 1) * 65537 + shape_of(walk, old.end) * 257 + company * 3;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        if (length(edit[side]) == 0)
            continue;
        const RunToken *first = &walk->tokens[edit[side].start];
        const RunToken *last = &walk->tokens[edit[side].end - 1];
        Slice line = blanks->texts.at[first->line];
        made.is_cut[side] = last->line != first->line;
        made.texts[side] =
            slice_range(line, first->start, made.is_cut[side] ? line_content_end(line) : last->end);
        made.line = blanks->lines.at[first->line].line;
    }
    repeats_add_edit(walk->repeats, &made);
}

static bool has_word(const Walk *walk, const Span edit[SIDE_COUNT]) {
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        for (size_t token = edit[side].start; token < edit[side].end; token++)
            if (walk->tokens[token].is_word)
                return true;
    return false;
}

/* False if something changes that is no edit of tokens, and no mere format either. */
static bool add_edits(Walk *walk) {
    const TokenFacts *facts = walk->blanks->facts.at;
    Span edit[SIDE_COUNT] = {walk->unit[SIDE_OLD], walk->unit[SIDE_NEW]};
    uint64_t company = find_company(walk);
    size_t digits = 0;
    bool is_plain = is_same_gap(walk, edit[SIDE_OLD].start, edit[SIDE_NEW].start);
    do {
        extend_to_mates(walk, edit);
        if (length(edit[SIDE_OLD]) + length(edit[SIDE_NEW]) == 0)
            is_plain &= is_same_gap(walk, edit[SIDE_OLD].start, edit[SIDE_NEW].start);
        else
            add_edit(walk, edit, company);
        digits += has_word(walk, edit) && !is_named(walk, edit);
        if (edit[SIDE_OLD].end < walk->unit[SIDE_OLD].end)
            is_plain &= facts[edit[SIDE_OLD].end].class == facts[edit[SIDE_NEW].end].class;
    } while (pass_mates(walk, edit));
    return is_plain && digits <= MOST_DIGITS;
}

static void add_line_ending_edit(const Walk *walk, const Span lines[SIDE_COUNT]) {
    const Blanks *blanks = walk->blanks;
    bool had_cr = slice_ends(blanks->texts.at[lines[SIDE_OLD].start], "\r");
    for (size_t line = lines[SIDE_NEW].start; line < lines[SIDE_NEW].end; line++)
        if (slice_ends(blanks->texts.at[line], "\r") != had_cr) {
            Slice names[] = {SLICE("LF"), SLICE("CRLF")};
            repeats_add_edit(walk->repeats, &(TextEdit){.key = had_cr ? KEY_TO_LF : KEY_TO_CRLF,
                                                        .texts = {names[had_cr], names[!had_cr]},
                                                        .line = blanks->lines.at[line].line});
            return;
        }
}

static void add_blocks_before(Walk *walk, size_t old, size_t new) {
    blocks_add(walk->blanks, true,
               (Span[]){{walk->done[SIDE_OLD], old}, {walk->done[SIDE_NEW], new}}, walk->repeats);
}

static void add_unit(Walk *walk, const Span lines[SIDE_COUNT]) {
    const LineFacts *facts = walk->blanks->lines.at;
    add_blocks_before(walk, lines[SIDE_OLD].start, lines[SIDE_NEW].start);
    Unit unit = {.must_be_read = !add_edits(walk)};
    add_line_ending_edit(walk, lines);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        Span span = unit.lines[side] =
            (Span){facts[lines[side].start].line, facts[lines[side].end - 1].line + 1};
        unit.must_be_read |= length(span) != length(lines[side]); /* it is wrapped around a move */
        walk->done[side] = lines[side].end;
    }
    unit.must_be_read |=
        facts[lines[SIDE_OLD].end - 1].is_last != facts[lines[SIDE_NEW].end - 1].is_last;
    repeats_add_unit(walk->repeats, unit);
}

/* Lines must come in order. */
static void choose_tokens(Walk *walk, const Span lines[SIDE_COUNT]) {
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        Span *tokens = &walk->unit[side];
        for (tokens->start = tokens->end; walk->tokens[tokens->start].line < lines[side].start;)
            tokens->start++;
        for (tokens->end = tokens->start; walk->tokens[tokens->end].line < lines[side].end;)
            tokens->end++;
    }
}

/* A long name that changes leaves too little of a short line for the alignment to keep. */
static void add_loose_pairs(Walk *walk, const LinkedLine *linked, size_t old_end, size_t new_end) {
    for (size_t old = walk->done[SIDE_OLD]; old < old_end; old++) {
        size_t new = linked[old].partner;
        if (new < walk->done[SIDE_NEW] || new >= new_end || !linked[old].size || !linked[new].size)
            continue;
        Span lines[SIDE_COUNT] = {{old, old + 1}, {new, new + 1}};
        choose_tokens(walk, lines);
        size_t longer = max_size(length(walk->unit[SIDE_OLD]), length(walk->unit[SIDE_NEW]));
        if (refine(walk, walk->unit[SIDE_OLD], walk->unit[SIDE_NEW]) >= longer / 2)
            add_unit(walk, lines);
    }
}

static void add_linked(Walk *walk, const Span lines[SIDE_COUNT]) {
    choose_tokens(walk, lines);
    Span edit[SIDE_COUNT] = {walk->unit[SIDE_OLD], walk->unit[SIDE_NEW]};
    do {
        extend_to_mates(walk, edit);
        refine(walk, edit[SIDE_OLD], edit[SIDE_NEW]);
    } while (pass_mates(walk, edit));
    add_unit(walk, lines);
}

static void walk_links(EditFinder *finder, Repeats *repeats) {
    const Blanks *blanks = &finder->blanks;
    size_t olds = blanks->run.old_count;
    size_t first_new = blanks->whole.new_before + 1;
    Walk walk = {blanks, blanks->tokens.at, repeats, {0, olds}, {{1, 1}, {first_new, first_new}}};
    const Link *links = finder->links.links.at;
    for (size_t i = 0, count = finder->links.links.len; i < count; i++) {
        const Link *first = &links[i];
        while (i + 1 < count && (links[i + 1].old_line == links[i].old_line ||
                                 links[i + 1].new_line == links[i].new_line))
            i++;
        add_loose_pairs(&walk, finder->links.lines.at, first->old_line, first->new_line);
        add_linked(&walk, (Span[]){{first->old_line, links[i].old_line + 1},
                                   {first->new_line, links[i].new_line + 1}});
    }
    add_loose_pairs(&walk, finder->links.lines.at, olds, blanks->texts.len);
    add_blocks_before(&walk, olds, blanks->texts.len);
}

bool edits_find(EditFinder *finder, const Change *change, size_t *budget, Repeats *repeats) {
    Blanks *blanks = &finder->blanks;
    if (!blanks_take(blanks, change))
        return false;
    size_t olds = blanks->run.old_count;
    bool is_studied = edits_need_states(olds, blanks->run.new_count);
    if (is_studied && !blanks_study(blanks, change))
        return false;
    if (olds == 0 || blanks->run.new_count == 0) {
        blocks_add(blanks, is_studied, (Span[]){{0, olds}, {olds, blanks->texts.len}}, repeats);
        return true;
    }
    AlignStatus status = align_tokens(&finder->chain, blanks->tokens.at, blanks->whole, budget);
    if (status != ALIGN_DONE)
        return status == ALIGN_TOO_COSTLY;
    if (!links_make(&finder->links, &blanks->run, blanks->tokens.at, blanks->whole))
        return false;
    walk_links(finder, repeats);
    return true;
}
