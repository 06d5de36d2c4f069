#include "panes/diff/acting.h"

#include "base/require.h"
#include "cli/report.h"
#include "panes/diff/state.h"
#include "source/work_tree.h"
#include "stage/suggestion.h"

/* Outlasts its pane, so that quitting does not cut a step short. Owns all its parts. */
typedef struct Act {
    Task task;
    DiffPane *diff; /* NULL once that has closed */
    Git git;
    bool undoes;
    Deed deed;
    Picking picking;
    NoteSet *notes; /* held, if it applies the suggestion of one of them */
    const Note *suggestion;
    Review review;
    Source *successor;
    Undoable undoable;
    Attempt attempt;
} Act;

static const char *verb_for(Deed deed, Section section) {
    static const char *const verbs[] = {[DEED_STAGE] = "staged",
                                        [DEED_DISCARD] = "discarded",
                                        [DEED_RESOLVE] = "resolved",
                                        [DEED_TAKE_OURS] = "took ours in",
                                        [DEED_TAKE_THEIRS] = "took theirs in",
                                        [DEED_TAKE_BOTH] = "took both in"};
    if (deed == DEED_STAGE && section == SECTION_CONFLICTS)
        return verbs[DEED_RESOLVE];
    return deed == DEED_STAGE && section == SECTION_STAGED ? "unstaged" : verbs[deed];
}

static bool work(Task *task, Error *error) {
    Act *act = (Act *)task;
    Done *done = &act->undoable.done;
    if (act->undoes)
        return undo(act->git, done, &act->attempt, error);
    Step *step = &done->step;
    if (act->suggestion)
        return suggestion_plan(&act->review, act->suggestion, step, error) &&
               undoable_apply(act->git, done, &act->attempt, error);
    Picks *picks = &act->picking.picks;
    if (!plan_step(act->git, picks, act->deed, step, error))
        return false;
    if (step_is_empty(step))
        return fail_with(error, step->left_out > 0 ? "submodules and repositories are left out"
                                                   : "that would change nothing");
    error_set(&step->title, "%s %s%s", verb_for(act->deed, picks->section), act->picking.what.text,
              step->left_out > 0 ? ", but for submodules and repositories" : "");
    return undoable_apply(act->git, done, &act->attempt, error);
}

static void say_outcome(App *app, const Act *act) {
    const Attempt *attempt = &act->attempt;
    Error text;
    Buffer hint = {0};
    if (act->diff && !act->undoes && attempt->has_begun)
        app_add_hint(app, "undo", "undoes it", &hint);
    if (!act->task.ok)
        error_set(&text, "%s: %s",
                  attempt->has_begun ? "stopped partway"
                  : act->undoes      ? "not undone"
                                     : "nothing done",
                  act->task.error.text);
    else
        error_set(&text, "%s%s%s", act->undoes ? "undone: " : "", attempt->title.text,
                  attempt->has_merged ? ", merged with later changes" : "");
    error_set(&text, "%s%s%s", text.text, hint.len ? "; " : "", buffer_text(&hint));
    if (act->task.ok)
        app_say(app, "%s", text.text);
    else if (!app_screen(app))
        report(text.text);
    else
        app_warn(app, text.text);
    buffer_free(&hint);
}

/* The history has room for one more. */
static void remember(Acting *acting, Act *act) {
    bool is_kept = act->undoes ? !act->task.ok && !act->attempt.is_blocked : act->attempt.has_begun;
    if (is_kept) {
        acting->history.at[acting->history.len++] = act->undoable;
        act->undoable = (Undoable){0};
    }
}

static void rest(DiffPane *diff) {
    resting_go(diff_viewport(diff), &diff->acting.resting);
}

static void conclude(App *app, Task *task) {
    Act *act = (Act *)task;
    DiffPane *diff = act->diff;
    if (!diff) {
        if (!task->ok)
            say_outcome(app, act);
        return;
    }
    Acting *acting = &diff->acting;
    acting->running = NULL;
    remember(acting, act);
    if (!task->ok)
        motion_stop(diff); /* and with it the keys that were typed ahead */
    say_outcome(app, act);
    Source *source = act->successor ? act->successor : reload_source(diff);
    if (source->type->has_sections && !act->undoes && !act->suggestion)
        work_tree_keep_heading(source, act->picking.picks.section);
    if (source->type->has_sections && task->ok && act->attempt.only_edits &&
        !diff->reloading.is_owed)
        work_tree_touch(source, &act->attempt.paths);
    bool rests = task->ok && !act->undoes && !act->suggestion &&
                 item_id_compare(acting->cursor, diff_viewport(diff)->cursor.item) == 0;
    if (source_can_reload(source))
        reload_refresh(diff, act->successor, rests ? rest : NULL);
    act->successor = NULL;
}

static void release(Task *task) {
    Act *act = (Act *)task;
    picking_free(&act->picking);
    note_set_release(act->notes);
    source_release(act->successor);
    step_free(&act->undoable.done.step);
    strings_free(&act->attempt.paths);
}

static Act *begin(DiffPane *diff) {
    static const TaskType type = {work, conclude, release, "working"};
    Acting *acting = &diff->acting;
    REQUIRE(!acting->running);
    if (!vec_reserve(&acting->history, 1)) {
        app_warn(diff_app(diff), "out of memory");
        return NULL;
    }
    Act *act = acting->running = task_new(diff_app(diff), &type, sizeof *act, NULL);
    if (!act)
        return NULL;
    act->diff = diff;
    act->git = (Git){.repo = diff->repo}; /* with no stop, which quitting would raise */
    act->task.job.must_finish = true;
    acting->cursor = diff_viewport(diff)->cursor.item;
    job_start(diff_app(diff), &act->task.job);
    return act;
}

void acting_start(DiffPane *diff, Picking *picking, Deed deed, Source *successor) {
    Act *act = begin(diff);
    if (!act) {
        picking_free(picking);
        source_release(successor);
        return;
    }
    resting_remember(picking, &diff->acting.resting);
    viewport_unselect(diff_viewport(diff));
    act->deed = deed;
    act->picking = *picking;
    act->successor = successor;
    act->undoable.deleted_notes = diff->acting.deleted_notes;
}

void acting_apply_suggestion(DiffPane *diff, NoteSet *notes, const Note *note) {
    Act *act = begin(diff);
    if (!act)
        return;
    act->notes = note_set_hold(notes);
    act->suggestion = note;
    act->review = notebook_review(diff->notebook, &act->task, notes->snapshot);
    act->undoable.deleted_notes = diff->acting.deleted_notes;
}

void acting_undo(DiffPane *diff) {
    Acting *acting = &diff->acting;
    Act *act = begin(diff);
    if (act) {
        act->undoes = true;
        act->undoable = acting->history.at[--acting->history.len];
    }
}

bool acting_is_busy(const DiffPane *diff) {
    return diff->acting.running || reload_is_refreshing(diff);
}

bool acting_can_undo(const DiffPane *diff) {
    const Acting *acting = &diff->acting;
    return acting->history.len > 0 &&
           vec_last(&acting->history)->deleted_notes >= acting->deleted_notes;
}

void acting_free(DiffPane *diff) {
    Acting *acting = &diff->acting;
    if (acting->running)
        acting->running->diff = NULL;
    for (size_t i = 0; i < acting->history.len; i++)
        step_free(&acting->history.at[i].done.step);
    vec_free(&acting->history);
    buffer_free(&acting->resting.path);
}
