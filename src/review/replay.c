#include "review/replay.h"

#include "diff/script.h"

static Slice text_of(const Lines *lines, Span span) {
    return span.start == span.end
               ? SLICE("")
               : slice_range(lines->text, lines->starts[span.start], lines->starts[span.end]);
}

/* The edits of one text, from the first that has not been passed. */
typedef struct {
    Script script;
    size_t next;
    size_t old_at, new_at; /* the same line in both, just after the last edit passed */
} Walk;

static size_t next_start(const Walk *walk) {
    return walk->next < walk->script.edits.len ? walk->script.edits.at[walk->next].old_start : NONE;
}

/* The new line that an old one is, with no edit between it and those passed. */
static size_t shifted(const Walk *walk, size_t line) {
    return walk->new_at + sub_size(line, walk->old_at);
}

/* Passes the next edit, and stretches `old` over it. */
static void pass(Walk *walk, Span *old) {
    Edit edit = walk->script.edits.at[walk->next++];
    walk->old_at = edit.old_start + edit.old_len;
    walk->new_at = edit.new_start + edit.new_len;
    old->end = max_size(old->end, walk->old_at);
}

/* A conflict's lines in the base, in what was reviewed, and in upstream. */
typedef struct {
    Span base, reviewed, upstream;
} Region;

/* The next stretch of edits that overlap or touch. */
static Region next_region(Walk *reviewed, Walk *upstream) {
    size_t start = min_size(next_start(reviewed), next_start(upstream));
    Region region = {{start, start}, {shifted(reviewed, start), 0}, {shifted(upstream, start), 0}};
    while (min_size(next_start(reviewed), next_start(upstream)) <= region.base.end)
        pass(next_start(reviewed) <= region.base.end ? reviewed : upstream, &region.base);
    region.reviewed.end = shifted(reviewed, region.base.end);
    region.upstream.end = shifted(upstream, region.base.end);
    return region;
}

/* What the old lines became, with every edit that touches them. Spans must come in order. */
static Span follow_span(Walk *walk, Span old) {
    const Edits *edits = &walk->script.edits;
    while (next_start(walk) != NONE && next_start(walk) + edits->at[walk->next].old_len < old.start)
        pass(walk, &(Span){0});
    Span new = {shifted(walk, min_size(old.start, next_start(walk))), 0};
    Walk ahead = *walk;
    while (next_start(&ahead) <= old.end)
        pass(&ahead, &old);
    new.end = shifted(&ahead, old.end);
    return new;
}

typedef struct {
    Walk reviewed, upstream;
    Walk now; /* from the text with upstream's side at every conflict */
    const char *path;
    UpstreamConflicts *conflicts; /* NULL while that text is being made */
} Replay;

/* How many of `lines` are left once those that `other` ends with too are taken off. */
static size_t count_to_last_difference(const Lines *text, Span lines, Slice other) {
    for (; lines.end > lines.start; lines.end--) {
        Slice last = text_of(text, (Span){lines.end - 1, lines.end});
        size_t start = sub_size(other.len, last.len);
        if (!slice_equal(slice_from(other, start), last) ||
            (start > 0 && other.ptr[start - 1] != '\n'))
            break;
        other.len = start;
    }
    return lines.end - lines.start;
}

static bool settle(Replay *replay, Slice reviewed, Slice upstream, Span place, Buffer *out) {
    if (!replay->conflicts) {
        buffer_add(out, upstream);
        return true;
    }
    Span lines = follow_span(&replay->now, place);
    Slice now = text_of(&replay->now.script.new_lines, lines);
    Slice taken = slice_equal(now, reviewed) ? upstream : reviewed;
    buffer_add(out, taken);
    UpstreamConflict *conflict = upstream_conflicts_add(replay->conflicts, replay->path);
    if (!conflict)
        return false;
    conflict->line = lines.start + 1;
    conflict->under =
        lines.start + count_to_last_difference(&replay->now.script.new_lines, lines, taken);
    buffer_add(&conflict->upstream, upstream);
    buffer_add(&conflict->reviewed, reviewed);
    buffer_add(&conflict->now, now);
    return !conflict->upstream.failed && !conflict->reviewed.failed && !conflict->now.failed;
}

static bool weave(Replay replay, Buffer *out) {
    const Lines *base = &replay.reviewed.script.old_lines;
    size_t copied = 0;
    size_t written = 0; /* lines, with upstream's side at every conflict */
    bool ok = true;
    while (ok && min_size(next_start(&replay.reviewed), next_start(&replay.upstream)) != NONE) {
        Region region = next_region(&replay.reviewed, &replay.upstream);
        Slice before = text_of(base, region.base);
        Slice reviewed = text_of(&replay.reviewed.script.new_lines, region.reviewed);
        Slice upstream = text_of(&replay.upstream.script.new_lines, region.upstream);
        Span taken = slice_equal(upstream, before) ? region.reviewed : region.upstream;
        buffer_add(out, text_of(base, (Span){copied, region.base.start}));
        written += region.base.start - copied;
        Span place = {written, written + taken.end - taken.start};
        if (slice_equal(upstream, before))
            buffer_add(out, reviewed);
        else if (slice_equal(reviewed, before) || slice_equal(reviewed, upstream))
            buffer_add(out, upstream);
        else
            ok = settle(&replay, reviewed, upstream, place, out);
        written = place.end;
        copied = region.base.end;
    }
    buffer_add(out, text_of(base, (Span){copied, base->count}));
    return ok && !out->failed;
}

/* A script between equal texts has no lines of its own accord. */
static bool start_walk(Walk *walk, Slice from, Slice to) {
    Script *script = &walk->script;
    return script_find(from, to, SPACE_EXACT, SIZE_MAX, script) == TW_OK &&
           (!slice_equal(from, to) ||
            (lines_split(from, &script->old_lines) && lines_split(to, &script->new_lines)));
}

bool replay_texts(FourTexts texts, const char *path, Buffer *out, UpstreamConflicts *conflicts) {
    Replay replay = {.path = path};
    Buffer draft = {0};
    bool ok = start_walk(&replay.reviewed, texts.base, texts.reviewed) &&
              start_walk(&replay.upstream, texts.base, texts.upstream) && weave(replay, &draft) &&
              start_walk(&replay.now, buffer_slice(&draft), texts.now);
    replay.conflicts = conflicts;
    ok = ok && weave(replay, out);
    script_free(&replay.reviewed.script);
    script_free(&replay.upstream.script);
    script_free(&replay.now.script);
    buffer_free(&draft);
    return ok;
}
