#include "panes/diff/staging.h"

#include "app/confirm.h"
#include "panes/diff/adoption.h"
#include "panes/diff/note_changes.h"
#include "panes/diff/state.h"
#include "view/model/sections.h"

/* A waiting key's argument, if it is no Deed. */
enum { UNDOING = -1 };

static void await_turn(DiffPane *diff, int argument, size_t count);

static void refuse(DiffPane *diff, int argument, const char *why) {
    (argument == DEED_DISCARD ? app_refuse_question : app_warn)(diff_app(diff), why);
}

/* What is about to be done. Owns the picking and the successor. */
typedef struct {
    DiffPane *diff;
    Deed deed;
    size_t count;
    Picking picking;
    Source *successor;
} Intent;

static void intent_free(Intent *intent) {
    picking_free(&intent->picking);
    source_release(intent->successor);
}

static void carry_out(Intent *intent) {
    acting_start(intent->diff, &intent->picking, intent->deed, intent->successor);
    await_turn(intent->diff, (int)intent->deed, intent->count - 1);
}

static void take_answer(App *app, void *subject, bool is_yes) {
    if (is_yes) {
        carry_out(subject);
    } else {
        intent_free(subject);
        app_say(app, "nothing discarded");
    }
    free(subject);
}

/* Takes the intent. */
static void proceed(Intent intent) {
    App *app = diff_app(intent.diff);
    if (intent.deed != DEED_DISCARD) {
        carry_out(&intent);
        return;
    }
    Section section = intent.picking.picks.section;
    Intent *asked = section == SECTION_CONFLICTS ? NULL : malloc(sizeof *asked);
    if (!asked) {
        intent_free(&intent);
        app_refuse_question(app, section == SECTION_CONFLICTS ? NO_DISCARDING_CONFLICTS
                                                              : "out of memory");
        return;
    }
    *asked = intent;
    Error question;
    error_set(&question, "discard %s%s?", intent.picking.what.text,
              section == SECTION_STAGED      ? ", from the index and the work tree"
              : section == SECTION_UNTRACKED ? ", untracked"
                                             : "");
    confirm_ask(app, question.text, take_answer, asked);
}

/* Finds out what a piped diff is. It is awaited, so nothing is done after another key. */
typedef struct {
    Task task;
    App *app;
    Git git;
    Adoption adoption;
    Intent intent;
    bool is_taken;
} Recognising;

#define CANNOT_BE_STAGED                                                                           \
    "this diff cannot be staged: it is neither the unstaged nor the staged changes"

static bool find_section(Task *task, Error *error) {
    Recognising *recognising = (Recognising *)task;
    return adoption_find(recognising->git, &recognising->adoption, error) &&
           (recognising->adoption.found.section != NO_SECTION ||
            fail_with(error, CANNOT_BE_STAGED));
}

static void adopt(App *app, Task *task) {
    (void)app;
    Recognising *recognising = (Recognising *)task;
    const Adoption *adoption = &recognising->adoption;
    Intent *intent = &recognising->intent;
    Picks *picks = &intent->picking.picks;
    DiffPane *diff = intent->diff;
    if (!task->ok || !task->was_awaited) {
        refuse(diff, (int)intent->deed,
               task->ok ? "nothing done: another key came first" : task->error.text);
    } else if (adoption->found.is_stale) {
        refuse(diff, (int)intent->deed, "nothing done: the index has changed since this was drawn");
        reload_refresh(diff, adoption_source(diff, adoption), NULL);
    } else if (!(intent->successor = adoption_source(diff, adoption)) ||
               (adoption->prefix && !picks_add_prefix(picks, adoption->prefix))) {
        refuse(diff, (int)intent->deed, "out of memory");
    } else {
        picks->section = picks->section == NO_SECTION ? adoption->found.section : picks->section;
        recognising->is_taken = true;
        proceed(*intent);
    }
}

static void release_recognising(Task *task) {
    Recognising *recognising = (Recognising *)task;
    if (task->job.is_cancelled && recognising->intent.deed == DEED_DISCARD)
        app_refuse_question(recognising->app, "nothing done: another key came first");
    adoption_free(&recognising->adoption);
    if (!recognising->is_taken)
        intent_free(&recognising->intent);
}

static void recognise_first(Intent intent) {
    static const TaskType type = {find_section, adopt, release_recognising, "asking git"};
    DiffPane *diff = intent.diff;
    Recognising *recognising = task_new(diff_app(diff), &type, sizeof *recognising, diff);
    if (!recognising) {
        intent_free(&intent);
        return;
    }
    recognising->app = diff_app(diff);
    recognising->git = (Git){diff->repo, &recognising->task.stop};
    recognising->intent = intent;
    recognising->task.job.holds_quit = true;
    adoption_prepare(diff, &recognising->adoption);
    job_await(diff_app(diff), &recognising->task.job);
}

static void undo_latest(DiffPane *diff, size_t count) {
    if (acting_can_undo(diff)) {
        acting_undo(diff);
        await_turn(diff, UNDOING, count - 1);
    } else {
        note_change(diff, NOTE_RESTORE, 0);
    }
}

static void take_turn(DiffPane *diff, const Motion *motion) {
    if (motion->count == 0)
        return;
    if (motion->argument == UNDOING) {
        undo_latest(diff, motion->count);
        return;
    }
    Intent intent = {.diff = diff, .deed = (Deed)motion->argument, .count = motion->count};
    bool has_sections = diff_outline(diff)->has_sections;
    Error error = {CANNOT_BE_STAGED};
    viewport_settle(diff_viewport(diff));
    if (!(has_sections || adoption_is_possible(diff)) ||
        !picking_make(tree_pointer(diff), &intent.picking, &error)) {
        refuse(diff, motion->argument, error.text);
        intent_free(&intent);
        return;
    }
    intent.picking.picks.drawn_at = diff->reading->feed.opened_at;
    (has_sections ? proceed : recognise_first)(intent);
}

/* All of the input is needed: for a folder's files, or to tell what a piped diff is. */
static MotionState step(DiffPane *diff, Motion *motion) {
    if (acting_is_busy(diff))
        return MOTION_WAITING;
    bool needs_input = motion->count > 0 && motion->argument != UNDOING &&
                       (diff_outline(diff)->has_sections || adoption_is_possible(diff));
    return motion_unless_more_comes(diff, needs_input);
}

static void interrupt(DiffPane *diff) {
    const Motion *motion = &diff->motion;
    diff->acting.interrupted.event = app_event_count(diff_app(diff));
    diff->acting.interrupted.argument = motion->argument;
    diff->acting.interrupted.count = motion->count;
    if (motion->count > 0)
        refuse(diff, motion->argument, "one key was dropped: the step before it was not finished");
}

static void describe(const DiffPane *diff, Buffer *out) {
    buffer_add_text(out, diff->acting.running ? "working..." : "reading...");
}

/* With a count of 0, it only keeps keys and frames back until the view is fresh. */
static void await_turn(DiffPane *diff, int argument, size_t count) {
    static const MotionType type = {.step = step,
                                    .arrive = take_turn,
                                    .interrupt = interrupt,
                                    .describe = describe,
                                    .outlasts_reload = true,
                                    .holds_quit = true};
    motion_start(diff, (Motion){.type = &type, .argument = argument, .count = count}, true);
    diff->motion.job.must_finish = count == 0;
}

/* The same key again joins the one that was waiting. A discard is asked about each time. */
static void press(const Call *call, int argument) {
    const Acting *acting = &call->diff->acting;
    size_t count = max_size(call->count, 1);
    if (acting->interrupted.event == app_event_count(call->app) &&
        acting->interrupted.argument == argument) {
        count += acting->interrupted.count;
        app_say(call->app, "%s", "");
    }
    await_turn(call->diff, argument, argument == DEED_DISCARD ? 1 : count);
}

void act_stage(const Call *call) {
    press(call, call->argument);
}

void act_undo(const Call *call) {
    press(call, UNDOING);
}

void staging_add_hints(const DiffPane *diff, Buffer *out) {
    static const char *const units[] = {
        [UNIT_NOTHING] = "",    [UNIT_WORDS] = "",     [UNIT_LINES] = "",
        [UNIT_HUNK] = " hunk",  [UNIT_FILE] = " file", [UNIT_FOLDER] = " folder",
        [UNIT_SECTION] = " all"};
    const App *app = diff_app(diff);
    const View *view = diff_view(diff);
    Pointer pointer = tree_pointer(diff);
    size_t line = pointer.in_tree ? view_file(view, pointer.row.file)->first
                                  : diff_viewport(diff)->cursor.item.line;
    Section section = sections_at(view, line);
    Span files = section == NO_SECTION ? (Span){0, 0} : sections_files(view, line);
    PickUnit unit = picking_unit(pointer);
    Error meaning;
    error_set(&meaning, "%s%s", section == SECTION_STAGED ? "unstage" : "stage", units[unit]);
    if (files.start == files.end && section != NO_SECTION) {
        app_add_hint(app, "palette", "commit", out);
    } else if (section == SECTION_CONFLICTS) {
        app_add_hint(app, "palette", "take-ours...", out);
        app_add_hint(app, "stage", "resolved", out);
    } else if (section != NO_SECTION) {
        if (unit == UNIT_FILE && picking_is_folded(view, diff_current_file(diff)))
            app_add_hint(app, "fold", "open", out);
        app_add_hint(app, "stage", meaning.text, out);
        if (section == SECTION_STAGED)
            app_add_hint(app, "palette", "commit", out);
        else
            app_add_hint(app, "discard", "discard", out);
    }
}
