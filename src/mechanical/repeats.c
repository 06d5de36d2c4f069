#include "mechanical/repeats.h"

#include "base/sorted.h"
#include "base/utf8.h"

/* Of an edit, of a site, or of one edit at one site. Tally 0 stands for none. */
typedef struct {
    uint64_t key;
    uint32_t times;
    uint32_t files, last_file;
    uint32_t repeat;   /* 1 + its place among the repeats, or 0 */
    uint32_t shown_to; /* the line after its example, or 0 */
    uint32_t usual;    /* of a site: the sighting of its commonest edit */
    bool is_shown_folded;
} Tally;

typedef struct {
    uint32_t edit, site, edit_at_site; /* tallies */
    uint32_t line;
} Sighting;

typedef struct {
    uint32_t starts[SIDE_COUNT], ends[SIDE_COUNT];
    uint32_t end_sighting;
    bool must_be_read, is_part, is_folded;
} KeptUnit;

struct Repeats {
    VEC(Tally) tallies;
    VEC(uint32_t) slots; /* a table of the tallies, by key */
    VEC(Sighting) sightings;
    VEC(KeptUnit) units;
    VEC(Repeat) repeats;
    uint32_t file;
    bool is_folded, ran_out;
};

enum { FIRST_SLOTS = 256 };

void findings_free(Findings *findings) {
    vec_free(&findings->kinds);
    vec_free(&findings->repeats);
    vec_free(&findings->remarks);
}

const Remark *findings_remark(const Findings *findings, size_t line) {
    size_t at = last_at_most(&findings->remarks, line);
    return at != NONE && findings->remarks.at[at].line == line ? &findings->remarks.at[at] : NULL;
}

Repeats *repeats_new(void) {
    return calloc(1, sizeof(Repeats));
}

void repeats_free(Repeats *repeats) {
    if (!repeats)
        return;
    vec_free(&repeats->tallies);
    vec_free(&repeats->slots);
    vec_free(&repeats->sightings);
    vec_free(&repeats->units);
    vec_free(&repeats->repeats);
    free(repeats);
}

void repeats_reset(Repeats *repeats) {
    repeats->tallies.len = repeats->slots.len = repeats->sightings.len = 0;
    repeats->units.len = repeats->repeats.len = 0;
    repeats->ran_out = !vec_push(&repeats->tallies, (Tally){0});
}

void repeats_enter_file(Repeats *repeats, bool is_folded) {
    repeats->file++;
    repeats->is_folded = is_folded;
}

static uint32_t *slot_of(const Repeats *repeats, uint64_t key) {
    size_t mask = repeats->slots.len - 1;
    size_t at = (key * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (repeats->slots.at[at] && repeats->tallies.at[repeats->slots.at[at]].key != key)
        at = (at + 1) & mask;
    return &repeats->slots.at[at];
}

static bool make_room(Repeats *repeats, size_t tallies) {
    if (!vec_reserve(&repeats->tallies, tallies))
        return false;
    if (2 * (repeats->tallies.len + tallies) <= repeats->slots.len)
        return true;
    size_t size = max_size(4 * repeats->slots.len, FIRST_SLOTS);
    if (!vec_reserve(&repeats->slots, size - repeats->slots.len))
        return false;
    repeats->slots.len = size;
    memset(repeats->slots.at, 0, size * sizeof(uint32_t));
    for (uint32_t i = 1; i < repeats->tallies.len; i++)
        *slot_of(repeats, repeats->tallies.at[i].key) = i;
    return true;
}

static uint32_t count(Repeats *repeats, uint64_t key) {
    uint32_t *slot = slot_of(repeats, key);
    if (!*slot) {
        *slot = (uint32_t)repeats->tallies.len++;
        repeats->tallies.at[*slot] = (Tally){.key = key};
    }
    repeats->tallies.at[*slot].times++;
    return *slot;
}

static Repeat quote(const TextEdit *edit) {
    Repeat repeat = {0};
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        Slice text = edit->texts[side];
        size_t len = text.len > QUOTED_BYTES ? utf8_start(text, QUOTED_BYTES) : text.len;
        if (len > 0)
            memcpy(repeat.texts[side], text.ptr, len);
        repeat.lens[side] = (uint8_t)len;
        repeat.is_cut[side] = edit->is_cut[side] || len < text.len;
    }
    return repeat;
}

void repeats_add_edit(Repeats *repeats, const TextEdit *edit) {
    repeats->ran_out = repeats->ran_out || !make_room(repeats, 3) ||
                       !vec_reserve(&repeats->sightings, 1) || !vec_reserve(&repeats->repeats, 1);
    if (repeats->ran_out)
        return;
    Sighting sighting = {.edit = count(repeats, edit->key), .line = edit->line};
    if (edit->site) {
        sighting.site = count(repeats, ~edit->site);
        sighting.edit_at_site = count(repeats, edit->site * 31 + edit->key);
    }
    repeats->sightings.at[repeats->sightings.len++] = sighting;
    Tally *tally = &repeats->tallies.at[sighting.edit];
    tally->files += tally->files == 0 || tally->last_file != repeats->file;
    tally->last_file = repeats->file;
    if (tally->times == FEWEST_REPEATS) {
        repeats->repeats.at[repeats->repeats.len++] = quote(edit);
        tally->repeat = (uint32_t)repeats->repeats.len;
    }
    if (tally->repeat) {
        repeats->repeats.at[tally->repeat - 1].times = tally->times;
        repeats->repeats.at[tally->repeat - 1].files = tally->files;
    }
}

void repeats_add_unit(Repeats *repeats, Unit unit) {
    KeptUnit kept = {.end_sighting = (uint32_t)repeats->sightings.len,
                     .must_be_read = unit.must_be_read,
                     .is_part = unit.is_part,
                     .is_folded = repeats->is_folded};
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        kept.starts[side] = (uint32_t)unit.lines[side].start;
        kept.ends[side] = (uint32_t)unit.lines[side].end;
    }
    repeats->ran_out |= !vec_push(&repeats->units, kept);
}

static void find_usual_edits(Repeats *repeats) {
    Tally *tallies = repeats->tallies.at;
    const Sighting *sightings = repeats->sightings.at;
    for (uint32_t i = 0; i < repeats->sightings.len; i++) {
        Tally *site = &tallies[sightings[i].site];
        uint32_t times = tallies[sightings[i].edit_at_site].times;
        if (times >= FEWEST_REPEATS && 2 * times > site->times)
            site->usual = i + 1;
    }
}

static void remark(Repeats *repeats, Findings *findings, size_t line, const Tally *edit,
                   RemarkKind kind) {
    repeats->ran_out |=
        !vec_push(&findings->remarks, ((Remark){(uint32_t)line, edit->repeat - 1, kind}));
}

/* A part may overlap its own example. */
static bool was_shown(const Tally *edit, const KeptUnit *unit) {
    size_t first = max_size(unit->starts[SIDE_OLD], unit->starts[SIDE_NEW]);
    return edit->repeat && edit->shown_to && (!unit->is_part || edit->shown_to <= first) &&
           (unit->is_folded || !edit->is_shown_folded);
}

static void show_edits(Repeats *repeats, Findings *findings, const KeptUnit *unit, Span sightings) {
    for (size_t i = sightings.start; i < sightings.end; i++) {
        const Sighting *sighting = &repeats->sightings.at[i];
        Tally *edit = &repeats->tallies.at[sighting->edit];
        uint32_t usual = repeats->tallies.at[sighting->site].usual;
        if (usual && !edit->repeat)
            remark(repeats, findings, sighting->line,
                   &repeats->tallies.at[repeats->sightings.at[usual - 1].edit], REMARK_NEAR_MISS);
        if (edit->shown_to && (unit->is_folded || !edit->is_shown_folded))
            continue;
        edit->shown_to = (uint32_t)max_size(unit->ends[SIDE_OLD], unit->ends[SIDE_NEW]);
        edit->is_shown_folded = unit->is_folded;
        if (edit->repeat && !unit->is_part)
            remark(repeats, findings, sighting->line, edit, REMARK_SHOWS);
    }
}

static void judge_unit(Repeats *repeats, Findings *findings, const KeptUnit *unit, Span sightings) {
    bool is_mechanical = !unit->must_be_read;
    for (size_t i = sightings.start; is_mechanical && i < sightings.end; i++)
        is_mechanical = was_shown(&repeats->tallies.at[repeats->sightings.at[i].edit], unit);
    if (!is_mechanical) {
        show_edits(repeats, findings, unit, sightings);
        return;
    }
    bool has_edits = sightings.start < sightings.end;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        for (size_t line = unit->starts[side]; line < unit->ends[side]; line++) {
            uint8_t *kind = &findings->kinds.at[line - findings->lines.start];
            if (*kind != MECHANICAL_NOT)
                continue;
            *kind = has_edits ? MECHANICAL_REPEAT : MECHANICAL_FORMAT;
            if (has_edits)
                remark(repeats, findings, line,
                       &repeats->tallies.at[repeats->sightings.at[sightings.start].edit],
                       REMARK_REPEATS);
        }
}

static int urgency(const Remark *remark) {
    return remark->kind == REMARK_REPEATS ? 0 : remark->kind == REMARK_NEAR_MISS ? 1 : 2;
}

static int compare_remarks(const void *first, const void *second) {
    const Remark *a = first;
    const Remark *b = second;
    if (a->line != b->line)
        return a->line > b->line ? 1 : -1;
    return a->kind != b->kind ? urgency(a) - urgency(b)
                              : (a->repeat > b->repeat) - (a->repeat < b->repeat);
}

static void keep_one_remark_a_line(Findings *findings) {
    Remark *remarks = findings->remarks.at;
    size_t total = findings->remarks.len;
    if (total > 0)
        qsort(remarks, total, sizeof *remarks, compare_remarks);
    findings->remarks.len = 0;
    for (size_t i = 0; i < total; i++)
        if (i == 0 || remarks[i].line != remarks[i - 1].line)
            remarks[findings->remarks.len++] = remarks[i];
}

bool repeats_judge(Repeats *repeats, Findings *findings) {
    if (repeats->ran_out || !vec_reserve(&findings->repeats, repeats->repeats.len))
        return false;
    for (size_t i = 0; i < repeats->repeats.len; i++)
        findings->repeats.at[findings->repeats.len++] = repeats->repeats.at[i];
    find_usual_edits(repeats);
    for (size_t i = 0, first = 0; i < repeats->units.len;
         first = repeats->units.at[i++].end_sighting)
        judge_unit(repeats, findings, &repeats->units.at[i],
                   (Span){first, repeats->units.at[i].end_sighting});
    keep_one_remark_a_line(findings);
    return !repeats->ran_out;
}
