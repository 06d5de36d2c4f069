#include "review/follow.h"

#include "review/excerpt.h"
#include "review/scope.h"

/* A change within so many lines of a note is near it. */
enum { NEARBY_LINES = 5 };

/* Where one old line went, as indexes into the new page. */
typedef struct {
    size_t line; /* NONE if it, or the words asked about, did not survive */
    size_t near; /* NONE if the new page shows nothing of its surroundings */
} Trace;

static PageLines whole_page(const Page *page) {
    return (PageLines){page->lines.at, page->lines.len};
}

static bool is_same_excerpt(const Page *old, const Page *new) {
    if (!slice_equal(buffer_slice(&old->text), buffer_slice(&new->text)))
        return false;
    for (size_t i = 0; i < old->lines.len; i++)
        if (old->lines.at[i].number != new->lines.at[i].number)
            return false;
    return true;
}

bool follower_init(Follower *follower, Version kept, const Page *new) {
    *follower = (Follower){.new = new};
    if (!page_read(&follower->old, kept))
        return false;
    follower->aligned =
        !(follower->old.partial || new->partial) || is_same_excerpt(&follower->old, new);
    return !follower->aligned || !follower->old.lines.len || !new->lines.len ||
           align_passages(&follower->alignment, whole_page(&follower->old), whole_page(new));
}

void follower_free(Follower *follower) {
    page_free(&follower->old);
    align_free(&follower->alignment);
}

/* Traces the line or, unless `words` is NULL, that span of it. */
static bool trace_aligned(const Follower *follower, const Alignment *alignment, size_t line,
                          Span *words, Trace *trace) {
    size_t base = (size_t)(alignment->new.at - follower->new->lines.at);
    line -= (size_t)(alignment->old.at - follower->old.lines.at);
    trace->near = base + align_nearest(alignment, line);
    if (!words)
        line = align_line(alignment, line);
    else if (!align_words(alignment, &line, words))
        return false;
    trace->line = line == NONE ? NONE : base + line;
    return true;
}

static bool trace_by_diff(const Follower *follower, size_t line, Span *words, Trace *trace) {
    const Page *old = &follower->old;
    const Page *new = follower->new;
    *trace = (Trace){NONE, NONE};
    if (follower->aligned)
        return trace_aligned(follower, &follower->alignment, line, words, trace);
    LineGuess guess = excerpt_find(old, line, new);
    if (guess.line == NONE)
        return true;
    PageLines from =
        guess.certain ? (PageLines){&old->lines.at[line], 1} : excerpt_around(old, line);
    PageLines to = guess.certain ? (PageLines){&new->lines.at[guess.line], 1}
                                 : excerpt_around(new, guess.line);
    Alignment alignment;
    bool ok = align_passages(&alignment, from, to) &&
              trace_aligned(follower, &alignment, line, words, trace);
    align_free(&alignment);
    if (trace->line != NONE && !guess.certain && !excerpt_confirms(old, line, new, trace->line))
        trace->line = NONE;
    return ok;
}

static bool trace_line(const Follower *follower, size_t line, Span *words, Trace *trace) {
    Span asked = words ? *words : (Span){0};
    if (!trace_by_diff(follower, line, words, trace))
        return false;
    if (trace->line == NONE || (follower->aligned && follower->alignment.exact.len == 0))
        return true;
    size_t found = scope_correct(&follower->old, line, follower->new, trace->line);
    if (found != trace->line && words)
        *words = asked;
    trace->near = found == NONE ? trace->near : found;
    trace->line = found;
    return true;
}

/* Makes the note active at `range` if its quote is there. */
static bool settle(const Page *page, NoteRange range, PlacedNote *placed) {
    Slice quote;
    if (!page_quote(page, &range, &quote) ||
        !slice_equal(quote, buffer_slice(&placed->note->quote)))
        return false;
    placed->state = NOTE_ACTIVE;
    placed->range = range;
    return true;
}

static void set_nearest(const Page *page, size_t index, PlacedNote *placed) {
    size_t number = page->lines.at[index].number;
    placed->state = NOTE_OUTDATED;
    placed->range = (NoteRange){number, 0, number, 0};
}

static bool follow_words(const Follower *follower, size_t line, PlacedNote *placed) {
    const Page *new = follower->new;
    size_t margin = page_margin(&follower->old, line);
    Span words = {placed->note->range.start - margin, placed->note->range.end - margin};
    Trace trace;
    if (!trace_line(follower, line, &words, &trace))
        return false;
    if (trace.near != NONE)
        set_nearest(new, trace.near, placed);
    if (trace.line != NONE) {
        size_t number = new->lines.at[trace.line].number;
        margin = page_margin(new, trace.line);
        settle(new, (NoteRange){number, words.start + margin, number, words.end + margin}, placed);
    }
    return true;
}

/* Whether the old `lines`, put at the new line `number` on, agree with all that is shown there. */
static bool agrees_where_shown(const Follower *follower, Span lines, size_t number) {
    for (size_t i = lines.start; i < lines.end; i++, number++) {
        size_t shown = page_find(follower->new, number);
        if (shown != NONE &&
            !slice_equal(follower->old.lines.at[i].text, follower->new->lines.at[shown].text))
            return false;
    }
    return true;
}

/* An edit that the diff put among the lines could as well lie beside them, if they are all
 * together at the first or at the last. */
static bool follow_lines(const Follower *follower, Span lines, PlacedNote *placed) {
    const Page *new = follower->new;
    size_t extra = lines.end - lines.start - 1;
    bool located = false;
    for (size_t offset = 0; offset <= extra; offset += max_size(extra, 1)) {
        Trace trace;
        if (!trace_line(follower, lines.start + offset, NULL, &trace))
            return false;
        if (trace.near != NONE && !located)
            set_nearest(new, trace.near, placed);
        located |= trace.near != NONE;
        if (trace.line == NONE || new->lines.at[trace.line].number <= offset)
            continue;
        size_t number = new->lines.at[trace.line].number - offset;
        if (settle(new, range_of_lines(number, number + extra), placed))
            break;
        if (new->partial && agrees_where_shown(follower, lines, number))
            placed->state = NOTE_NOT_SHOWN;
    }
    return true;
}

/* Whether the lines at two numbers differ. An excerpt says nothing of a line that it lacks. */
static bool lines_differ(const Follower *follower, size_t old_number, size_t new_number) {
    size_t old = page_find(&follower->old, old_number);
    size_t new = page_find(follower->new, new_number);
    if (old == NONE || new == NONE)
        return old != new && !(old == NONE ? follower->old.partial : follower->new->partial);
    return !slice_equal(follower->old.lines.at[old].text, follower->new->lines.at[new].text);
}

static Fate fate_of_active(const Follower *follower, NoteRange then, NoteRange now) {
    for (size_t i = 0; i <= NEARBY_LINES; i++)
        if (lines_differ(follower, sub_size(then.line, i), sub_size(now.line, i)) ||
            lines_differ(follower, then.end_line + i, now.end_line + i))
            return FATE_NEARBY;
    return FATE_UNTOUCHED;
}

static void judge_fate(const Follower *follower, Span lines, PlacedNote *placed) {
    if (placed->state != NOTE_OUTDATED) {
        placed->fate = placed->state == NOTE_ACTIVE
                           ? fate_of_active(follower, placed->note->range, placed->range)
                           : FATE_UNKNOWN;
        return;
    }
    placed->fate = FATE_CHANGED;
    placed->now = (Span){placed->range.line, placed->range.line + 1};
    if (follower->aligned && !follower->new->partial) {
        Span now = align_replacement(&follower->alignment, lines);
        placed->now = (Span){now.start + 1, now.end + 1};
    }
}

static void follow_file(const Follower *follower, PlacedNote *placed) {
    placed->state = NOTE_ACTIVE;
    if (follower->aligned && !placed->note->is_trimmed)
        placed->fate =
            slice_equal(buffer_slice(&follower->old.text), buffer_slice(&follower->new->text))
                ? FATE_UNTOUCHED
                : FATE_CHANGED;
}

bool follow_note(const Follower *follower, PlacedNote *placed) {
    const Note *note = placed->note;
    const Page *new = follower->new;
    *placed = (PlacedNote){.note = note, .range = {1, 0, 1, 0}};
    if (note->subject == ON_FILE) {
        follow_file(follower, placed);
        return true;
    }
    if (new->lines.len)
        set_nearest(new, page_nearest(new, note->range.line), placed);
    placed->state = new->partial ? NOTE_NOT_SHOWN : NOTE_OUTDATED;
    placed->fate = new->partial ? FATE_UNKNOWN : FATE_CHANGED;
    /* The stored place is checked, as anything from a file is. */
    NoteRange range = note->range;
    Slice quote;
    if (!new->lines.len || !page_quote(&follower->old, &range, &quote) ||
        memcmp(&range, &note->range, sizeof range) != 0)
        return true;
    size_t first = page_find(&follower->old, range.line);
    Span lines = {first, first + range.end_line - range.line + 1};
    bool ok = note->whole || range.line != range.end_line || quote.len == 0
                  ? follow_lines(follower, lines, placed)
                  : follow_words(follower, first, placed);
    judge_fate(follower, lines, placed);
    return ok;
}
