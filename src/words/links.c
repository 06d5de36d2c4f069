#include "words/links.h"

enum {
    /* A line that keeps less than this is new text, and what it shares is chance... */
    LEAST_KEPT_PERCENT = 25,
    /* ...unless it holds most of a shorter line, with some words. */
    CONTAINED_PERCENT = 70,
    CONTAINED_WORD_SIZE = 3,
    /* Dropping one link can weaken the next. Those left after this many rounds stay. */
    MOST_ROUNDS = 4,
    BLANK_LOOKAHEAD = 8,
};

void links_free(Links *links) {
    vec_free(&links->links);
    vec_free(&links->lines);
}

static bool same_text(const RunText *run, const RunToken *a, const RunToken *b) {
    size_t len = a->end - a->start;
    if (len != b->end - b->start || a->hash != b->hash)
        return false;
    return len == 1 || memcmp(run_text_line(run, a->line).ptr + a->start,
                              run_text_line(run, b->line).ptr + b->start, len) == 0;
}

static void collect(Links *links, const RunText *run, RunToken *tokens, Region whole) {
    LinkedLine *lines = links->lines.at;
    for (uint32_t at = whole.new_before + 1; at < whole.new_after; at++)
        lines[tokens[at].line].size += tokens[at].size;
    Link *link = NULL;
    for (uint32_t at = whole.old_before + 1; at < whole.old_after; at++) {
        RunToken *token = &tokens[at];
        RunToken *mate = &tokens[token->mate];
        lines[token->line].size += token->size;
        if (!token->mate || !same_text(run, token, mate)) {
            token->mate = 0;
            continue;
        }
        mate->mate = at;
        if (!link || link->old_line != token->line || link->new_line != mate->line) {
            link = &links->links.at[links->links.len++];
            *link = (Link){.old_line = token->line, .new_line = mate->line, .first_token = at};
        }
        link->end_token = at + 1;
        link->size += token->size;
        link->word_size += token->is_word ? token->size : 0;
        lines[token->line].kept += token->size;
        lines[mate->line].kept += token->size;
    }
}

static bool reaches(uint32_t part, uint32_t whole, uint32_t percent) {
    return part * 100 >= whole * percent;
}

static bool is_weak(const Link *link, const LinkedLine *old, const LinkedLine *new) {
    if (reaches(old->kept, old->size, LEAST_KEPT_PERCENT) &&
        reaches(new->kept, new->size, LEAST_KEPT_PERCENT))
        return false;
    return link->word_size < CONTAINED_WORD_SIZE ||
           !(reaches(link->size, old->size, CONTAINED_PERCENT) ||
             reaches(link->size, new->size, CONTAINED_PERCENT));
}

/* Returns whether any link was dropped. */
static bool drop_weak(Links *links, RunToken *tokens) {
    size_t count = links->links.len;
    links->links.len = 0;
    for (size_t i = 0; i < count; i++) {
        Link link = links->links.at[i];
        LinkedLine *old = &links->lines.at[link.old_line];
        LinkedLine *new = &links->lines.at[link.new_line];
        if (!is_weak(&link, old, new)) {
            links->links.at[links->links.len++] = link;
            continue;
        }
        old->kept -= link.size;
        new->kept -= link.size;
        for (uint32_t at = link.first_token; at < link.end_token; at++) {
            tokens[tokens[at].mate].mate = 0;
            tokens[at].mate = 0;
        }
    }
    return links->links.len < count;
}

static void place_lines(Links *links, size_t old_count) {
    uint32_t at = 0;
    for (size_t i = 0; i < links->lines.len; i++) {
        if (i == old_count)
            at = 0;
        links->lines.at[i].first_link = at;
        while (at < links->links.len &&
               (links->links.at[at].old_line == i || links->links.at[at].new_line == i))
            at++;
        links->lines.at[i].end_link = at;
    }
}

static void join(LinkedLine *lines, size_t old_line, size_t new_line) {
    lines[old_line].partner = new_line;
    lines[new_line].partner = old_line;
}

/* How many of the spare lines at `from` to pass, to come to one that is blank if `other` is. */
static size_t lines_to_pass(const LinkedLine *from, size_t spare, const LinkedLine *other) {
    for (size_t i = 0; i <= min_size(spare, BLANK_LOOKAHEAD); i++)
        if ((from[i].size == 0) == (other->size == 0))
            return i;
    return 0;
}

/* Lines between two pairs of partners take each other's places, in order. */
static void join_by_position(LinkedLine *lines, Span old, Span new) {
    while (old.start < old.end && new.start < new.end) {
        size_t old_left = old.end - old.start;
        size_t new_left = new.end - new.start;
        if (old_left > new_left)
            old.start += lines_to_pass(&lines[old.start], old_left - new_left, &lines[new.start]);
        else
            new.start += lines_to_pass(&lines[new.start], new_left - old_left, &lines[old.start]);
        join(lines, old.start++, new.start++);
    }
}

static uint32_t best_of_first(const Link *links, size_t count) {
    return count ? links[count - 1].best : 0;
}

/* A line that was wrapped, or lines that were joined, pair where they start, wherever most of the
 * text went. So the link that opens them weighs as much as all those of its two lines. */
static uint32_t weight_of(const Links *links, size_t index) {
    const Link *link = &links->links.at[index];
    const LinkedLine *old = &links->lines.at[link->old_line];
    const LinkedLine *new = &links->lines.at[link->new_line];
    bool opens = old->first_link == index && new->first_link == index && link->word_size > 0;
    return opens ? old->kept + new->kept - link->size : link->size;
}

/* Picks the links that share the most text while no line is in two of them. */
static void choose_partners(Links *links, size_t old_count) {
    Link *all = links->links.at;
    LinkedLine *lines = links->lines.at;
    for (size_t i = 0; i < links->links.len; i++) {
        all[i].apart = (uint32_t)min_size(lines[all[i].old_line].first_link,
                                          lines[all[i].new_line].first_link);
        all[i].best = (uint32_t)max_size(best_of_first(all, i),
                                         best_of_first(all, all[i].apart) + weight_of(links, i));
    }
    Span old = {0, old_count};
    Span new = {old_count, links->lines.len};
    for (size_t count = links->links.len; count > 0;) {
        const Link *link = &all[--count];
        if (link->best == best_of_first(all, count))
            continue;
        join(lines, link->old_line, link->new_line);
        join_by_position(lines, (Span){link->old_line + 1, old.end},
                         (Span){link->new_line + 1, new.end});
        old.end = link->old_line;
        new.end = link->new_line;
        count = link->apart;
    }
    join_by_position(lines, old, new);
}

bool links_make(Links *links, const RunText *run, RunToken *tokens, Region whole) {
    size_t count = run->old_count + run->new_count;
    links->links.len = links->lines.len = 0;
    if (!vec_reserve(&links->links, count) || !vec_reserve(&links->lines, count))
        return false;
    while (links->lines.len < count)
        links->lines.at[links->lines.len++] = (LinkedLine){.partner = NONE};
    collect(links, run, tokens, whole);
    for (int round = 0; round < MOST_ROUNDS && drop_weak(links, tokens); round++) {
    }
    place_lines(links, run->old_count);
    choose_partners(links, run->old_count);
    return true;
}
