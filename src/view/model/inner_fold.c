#include "view/model/inner_fold.h"

#include "base/limits.h"
#include "base/sorted.h"
#include "view/model/annotations.h"
#include "view/model/code_item.h"
#include "view/model/gap.h"
#include "view/model/state.h"

enum {
    CONTEXT_ROWS = 3,    /* kept beside what must be read, and at each end of a move */
    FEWEST_UNASKED = 10, /* a smaller fold is more trouble than its rows */
};

/* What is at an id. */
typedef enum {
    ROLE_NOTHING,
    ROLE_HEADER,
    ROLE_CONTEXT,
    ROLE_IGNORED,
    ROLE_MECHANICAL,
    ROLE_READ,
    ROLE_KEPT, /* on show, with no context of its own */
} Role;

typedef struct {
    uint8_t role;
    bool starts_move, is_wanted;
    bool is_opened[SIDE_COUNT]; /* the line of the input with this index, rather than the row */
} Slot;

typedef struct {
    const View *view;
    size_t file;
    Span lines;
    const Survey *survey; /* if all that is mechanical is folded */
    const Moves *moves;
    Slot *slots;
} Plan;

static Mechanical kind_of(const Plan *plan, size_t line) {
    if (plan->survey)
        return code_mechanical(plan->view, plan->file, line);
    const MovedLine *moved = moves_find(plan->moves, line);
    return moved && !moved->edited ? MECHANICAL_MOVED : MECHANICAL_NOT;
}

static bool starts_move(const Plan *plan, size_t line) {
    const MovedLine *moved = moves_find(plan->moves, line);
    return moved && moved->starts_block;
}

static bool has_note(const View *view, PlacedNotes notes, const Item *item) {
    for (size_t i = 0; i < notes.len; i++) {
        size_t number = item->numbers[notes.at[i].note->side];
        size_t last = placed_last_line(&notes.at[i]);
        if (number >= min_size(notes.at[i].range.line, last) && number <= last &&
            notes.at[i].note->subject == ON_CODE && annotations_is_drawn(view, &notes.at[i]))
            return true;
    }
    return false;
}

static bool has_conflict(const View *view, const Item *item) {
    UpstreamConflicts conflicts = annotations_conflicts(view, item->file);
    for (size_t i = 0; item->numbers[SIDE_NEW] && i < conflicts.len; i++)
        if (annotations_conflict_line(view, item->file, &conflicts.at[i]) ==
            item->numbers[SIDE_NEW])
            return true;
    return false;
}

static void cast_row(const Plan *plan, const Item *item, Slot *slot) {
    bool is_change = item_is_change(item);
    slot->role = is_change                                        ? ROLE_MECHANICAL
                 : item->lines[SIDE_OLD] == item->lines[SIDE_NEW] ? ROLE_CONTEXT
                                                                  : ROLE_IGNORED;
    slot->is_wanted = has_note(plan->view, annotations_notes(plan->view, plan->file), item) ||
                      has_conflict(plan->view, item);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        size_t line = item->lines[side];
        if (line == NONE)
            continue;
        slot->is_wanted |= plan->slots[line - plan->lines.start].is_opened[side];
        slot->starts_move |= starts_move(plan, line);
        if (is_change && kind_of(plan, line) == MECHANICAL_NOT)
            slot->role = ROLE_READ;
    }
}

/* Finding the rows of a run means aligning its words, which most runs can be spared. */
static size_t pass_plain_run(const Plan *plan, size_t line) {
    Run run = reader_run(plan->view->reader, line);
    if (run.first != line || code_arrangement(plan->view, plan->file, line))
        return line;
    for (size_t at = run.first; at < run.end; at++)
        if (kind_of(plan, at) != MECHANICAL_NOT)
            return line;
    for (size_t at = run.first; at < run.end; at++)
        plan->slots[at - plan->lines.start].role = ROLE_READ;
    return run.end;
}

static void cast_roles(const Plan *plan) {
    const View *view = plan->view;
    unsigned previous = TW_META;
    for (size_t line = plan->lines.start; line < plan->lines.end; line++) {
        Slot *slot = &plan->slots[line - plan->lines.start];
        Parsed is = reader_line(view->reader, line)->is;
        bool starts_run = (is.kind == TW_ADD || is.kind == TW_DEL) &&
                          (previous == TW_CONTEXT || previous == TW_HUNK);
        size_t after = starts_run ? pass_plain_run(plan, line) : line;
        previous = is.kind;
        Item item;
        Span hidden;
        Gap gap;
        if (after > line)
            line = after - 1;
        else if (is.kind == TW_META || is.fault != FAULT_NONE)
            slot->role = ROLE_KEPT;
        else if (is.kind == TW_HUNK)
            slot->role =
                gap_before(view, line, &gap) && gap.below + gap.above > 0 ? ROLE_KEPT : ROLE_HEADER;
        else if (code_item_at(view, plan->file, line, &item, &hidden))
            cast_row(plan, &item, slot);
    }
}

static void keep_ends_of_moves(Slot *slots, size_t count) {
    for (size_t start = 0, end; start < count; start = end) {
        end = start + 1;
        if (slots[start].role != ROLE_MECHANICAL)
            continue;
        while (end < count && slots[end].role == ROLE_MECHANICAL && !slots[end].starts_move)
            end++;
        bool is_long = end - start >= FEWEST_UNASKED + 2 * CONTEXT_ROWS;
        for (size_t i = start; i < end; i++)
            if (!is_long || i < start + CONTEXT_ROWS || i + CONTEXT_ROWS >= end)
                slots[i].role = ROLE_READ;
    }
}

static void keep_context(Slot *slots, size_t count, bool forward) {
    for (size_t step = 0, owed = 0; step < count; step++) {
        Slot *slot = &slots[forward ? step : count - 1 - step];
        if (slot->role == ROLE_READ || slot->is_wanted) {
            slot->role = ROLE_READ;
            owed = CONTEXT_ROWS + 1;
        } else if (slot->role == ROLE_HEADER || slot->role == ROLE_MECHANICAL) {
            if (slot->role == ROLE_HEADER && !forward && owed > 0)
                slot->role = ROLE_KEPT;
            owed = 0;
        } else if (slot->role != ROLE_NOTHING && owed > 0 && --owed > 0) {
            slot->role = ROLE_KEPT;
        }
    }
}

static void count_line(const Plan *plan, size_t line, Mechanical kind, InnerFold *fold) {
    size_t first = fold->firsts[kind] = fold->counts[kind]++ ? fold->firsts[kind] : (uint32_t)line;
    if (kind == MECHANICAL_MOVED)
        fold->has_several_moves |= line != first && starts_move(plan, line);
    if (kind == MECHANICAL_REPEAT)
        fold->has_several_edits |= findings_remark(&plan->survey->findings, line)->repeat !=
                                   findings_remark(&plan->survey->findings, first)->repeat;
}

static InnerFold describe(const Plan *plan, Span ids) {
    InnerFold fold = {.start = (uint32_t)ids.start, .end = (uint32_t)ids.end};
    for (size_t id = ids.start; id < ids.end; id++) {
        Role role = plan->slots[id - plan->lines.start].role;
        Item item;
        Span hidden;
        if (role == ROLE_NOTHING || role == ROLE_HEADER ||
            !code_item_at(plan->view, plan->file, id, &item, &hidden))
            continue;
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
            size_t line = item.lines[side];
            if (line == NONE)
                continue;
            fold.lines[side] =
                (Span){fold.lines[side].end ? fold.lines[side].start : line, line + 1};
            if (role != ROLE_CONTEXT &&
                reader_line(plan->view->reader, line)->is.kind != TW_CONTEXT)
                count_line(plan, line, role == ROLE_IGNORED ? MECHANICAL_NOT : kind_of(plan, line),
                           &fold);
        }
    }
    return fold;
}

static bool is_shown(const Slot *slot) {
    return slot->role == ROLE_READ || slot->role == ROLE_KEPT;
}

static bool gather_folds(const Plan *plan, FileFolds *out) {
    const Slot *slots = plan->slots;
    size_t count = plan->lines.end - plan->lines.start;
    for (size_t start = 0, end; start < count; start = max_size(end, start + 1)) {
        bool has_mechanical = false;
        bool has_ignored = false;
        for (end = start;
             end < count && !is_shown(&slots[end]) && slots[start].role != ROLE_NOTHING; end++) {
            has_mechanical |= slots[end].role == ROLE_MECHANICAL;
            has_ignored |= slots[end].role == ROLE_IGNORED;
        }
        Span ids = {plan->lines.start + start, plan->lines.start + end};
        bool is_worth =
            has_mechanical ||
            (has_ignored && (plan->survey || end - start >= 2 * (size_t)FEWEST_UNASKED));
        if (is_worth && !vec_push(&out->folds, describe(plan, ids)))
            return false;
    }
    return true;
}

static bool may_fold(const Plan *plan) {
    if (plan->view->options.space != SPACE_EXACT)
        return true;
    if (plan->survey || !plan->moves)
        return survey_in_file(plan->survey, plan->file) > 0;
    size_t before = step_index(last_at_most(plan->moves, plan->lines.start), true);
    return step_index(last_at_most(plan->moves, plan->lines.end), true) >= before + FEWEST_UNASKED;
}

static bool find_folds(Plan *plan, FileFolds *out) {
    size_t count = plan->lines.end - plan->lines.start;
    if (count == 0 || count > LIMIT_RESPACED_LINES ||
        (view_state(plan->view, plan->file) & STATE_WHOLE) || !may_fold(plan))
        return true;
    if (!(plan->slots = calloc(count, sizeof *plan->slots)))
        return false;
    for (size_t i = 0; i < plan->view->opened.len; i++)
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
            Span lines = plan->view->opened.at[i].lines[side];
            for (size_t line = max_size(lines.start, plan->lines.start);
                 line < min_size(lines.end, plan->lines.end); line++)
                plan->slots[line - plan->lines.start].is_opened[side] = true;
        }
    cast_roles(plan);
    if (!plan->survey)
        keep_ends_of_moves(plan->slots, count);
    keep_context(plan->slots, count, true);
    keep_context(plan->slots, count, false);
    bool ok = gather_folds(plan, out);
    free(plan->slots);
    return ok;
}

const InnerFold *inner_fold_at(const View *view, size_t file, size_t line) {
    const File *record = view_file(view, file);
    if (!(view->options.folds || view->options.prints_folds) || view->filter ||
        (record->flags & (FILE_COMBINED | FILE_AS_TEXT)) ||
        !document_file_is_whole(view->document, file))
        return NULL;
    Plan plan = {.view = view, .file = file, .lines = {record->body, record->end}};
    plan.survey =
        view->options.mechanical == TREAT_BY_FOLDING ? view_survey(view, record->first) : NULL;
    plan.moves = view->options.mechanical != TREAT_PLAINLY ? view_moves(view, record->first) : NULL;
    FileFolds *kept = &view->caches->file_folds[file % FILE_FOLDS_KEPT];
    if (kept->file_after != file + 1 || kept->end != record->end || kept->shape != view->shape ||
        kept->unfoldings != view->unfoldings || kept->has_survey != (plan.survey != NULL) ||
        kept->has_moves != (plan.moves != NULL)) {
        vec_free(&kept->folds);
        *kept = (FileFolds){
            file + 1,           record->end, view->shape, view->unfoldings, plan.survey != NULL,
            plan.moves != NULL, {0}};
        view->caches->ran_out |= !find_folds(&plan, kept);
    }
    size_t at = last_at_most(&kept->folds, line);
    return at != NONE && line < kept->folds.at[at].end ? &kept->folds.at[at] : NULL;
}

void inner_fold_open(View *view, const Span lines[SIDE_COUNT]) {
    view->caches->ran_out |=
        !vec_push(&view->opened, ((Opened){{lines[SIDE_OLD], lines[SIDE_NEW]}}));
    view_keep_more(view);
}

void inner_fold_close_all(View *view) {
    view->opened.len = 0;
    view_keep_more(view);
}
