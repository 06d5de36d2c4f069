#include "app/notebook.h"

#include "app/app.h"
#include "base/glyph.h"
#include "base/require.h"
#include "io/file.h"
#include "review/access.h"
#include "review/fates.h"
#include "review/renames.h"
#include "term/signals.h"

#include <fcntl.h>
#include <unistd.h>

struct Notebook {
    Repo *repo;
    Database *database;
    Snapshot *snapshot; /* held, of the review whose notes are wanted; NULL for all notes */
    NoteSet *notes;
    NoteSet *sought; /* the last set whose renames were sought; later ones take them from it */
    size_t pending;  /* reads and writes */
    bool has_looked;
    size_t looked_at; /* the count of events then */
    struct Seeking *seeking;
    Error problem;

    DeletedNotes deleted;
    History drafts;
    Buffer unsaved;
};

Notebook *notebook_new(Repo *repo, Database *database) {
    Notebook *notebook = calloc(1, sizeof *notebook);
    if (notebook) {
        notebook->repo = repo;
        notebook->database = database;
    }
    return notebook;
}

void notebook_free(Notebook *notebook) {
    if (!notebook)
        return;
    REQUIRE(notebook->pending == 0);
    for (size_t i = 0; i < notebook->deleted.len; i++)
        whole_note_free(&notebook->deleted.at[i]);
    vec_free(&notebook->deleted);
    history_free(&notebook->drafts);
    buffer_free(&notebook->unsaved);
    note_set_release(notebook->notes);
    note_set_release(notebook->sought);
    snapshot_release(notebook->snapshot);
    free(notebook);
}

NoteSet *notebook_notes(const Notebook *notebook) {
    return notebook->notes;
}

bool notebook_is_busy(const Notebook *notebook) {
    return notebook->pending > 0;
}

bool notebook_is_seeking(const Notebook *notebook) {
    return notebook->seeking != NULL;
}

const char *notebook_problem(const Notebook *notebook) {
    return notebook->problem.text[0] ? notebook->problem.text : NULL;
}

Review notebook_review(const Notebook *notebook, const Task *task, const Snapshot *snapshot) {
    return (Review){notebook->database, {notebook->repo, &task->stop}, snapshot};
}

History *notebook_drafts(Notebook *notebook) {
    return &notebook->drafts;
}

void notebook_keep_unsaved(Notebook *notebook, Slice where, Slice text) {
    glyph_add_safe(&notebook->unsaved, where, "");
    buffer_add_text(&notebook->unsaved, ": ");
    glyph_add_safe(&notebook->unsaved, text, "\n\t");
    buffer_add_byte(&notebook->unsaved, '\n');
}

static void append_to_state_file(Slice text) {
    char *folder = path_xdg("XDG_STATE_HOME", ".local/state");
    Buffer path = {0};
    buffer_printf(&path, "%s/unsaved-notes.txt", folder ? folder : "");
    int fd = folder && !path.failed && access_create(path.ptr)
                 ? open(path.ptr, O_WRONLY | O_APPEND | O_CLOEXEC)
                 : -1;
    if (fd >= 0)
        file_write_all(fd, text);
    file_close(&fd);
    buffer_free(&path);
    free(folder);
}

void notebook_report_unsaved(const Notebook *notebook) {
    Slice text = buffer_slice(&notebook->unsaved);
    if (text.len == 0)
        return;
    bool is_shown = file_write_all(STDERR_FILENO, SLICE("twain: this could not be saved:\n")) &&
                    file_write_all(STDERR_FILENO, text);
    if (!is_shown || signals_end_is_pending())
        append_to_state_file(text);
}

static void start_read(App *app, Notebook *notebook);

/* The search for renames and fates runs beside the reads and writes, since it may take seconds. */
typedef struct Seeking {
    Task task;
    Snapshot *snapshot;
    NoteSet *earlier, *found;
} Seeking;

static bool seek(Task *task, Error *error) {
    Seeking *seeking = (Seeking *)task;
    Review review = notebook_review(task->job.owner, task, seeking->snapshot);
    seeking->found = note_set_read(&review, seeking->earlier, error);
    return seeking->found && notes_follow_renames(&review, &seeking->found->notes, error) &&
           notes_judge(&review, &seeking->found->notes, false, error);
}

static bool has_same_findings(const NoteSet *set, const NoteSet *found) {
    for (size_t i = 0; i < set->notes.len; i++) {
        const Note *other = note_set_find(found, set->notes.at[i].id);
        if (other && (other->fate != set->notes.at[i].fate ||
                      strcmp(note_path_now(other), note_path_now(&set->notes.at[i])) != 0))
            return false;
    }
    return true;
}

static void take_renames(App *app, Task *task) {
    Notebook *notebook = task->job.owner;
    NoteSet *found = ((Seeking *)task)->found;
    notebook->seeking = NULL;
    if (!task->ok) {
        app_warn(app, task->error.text);
        return;
    }
    note_set_release(notebook->sought);
    notebook->sought = note_set_hold(found);
    if (notebook->pending > 0 || found->stamp != notebook->notes->stamp ||
        !has_same_findings(notebook->notes, found))
        start_read(app, notebook);
}

static void release_seeking(Task *task) {
    note_set_release(((Seeking *)task)->earlier);
    note_set_release(((Seeking *)task)->found);
    snapshot_release(((Seeking *)task)->snapshot);
}

static void start_seeking(App *app, Notebook *notebook, NoteSet *earlier) {
    static const TaskType type = {seek, take_renames, release_seeking, "looking for renames"};
    if (!(notebook->seeking = task_new(app, &type, sizeof(Seeking), notebook)))
        return;
    notebook->seeking->snapshot = snapshot_hold(notebook->snapshot);
    notebook->seeking->earlier = note_set_hold(earlier);
    job_start(app, &notebook->seeking->task.job);
}

void notebook_seek_renames(App *app, Notebook *notebook) {
    if (notebook->seeking)
        job_cancel(app, &notebook->seeking->task.job);
    notebook->seeking = NULL;
    if (notebook->notes && notebook->notes->notes.len > 0)
        start_seeking(app, notebook, NULL);
}

static bool has_unsought(const Notebook *notebook) {
    const NoteSet *set = notebook->notes;
    const NoteSet *sought = notebook->sought;
    for (size_t i = 0; (set->paths->work_tree || set->snapshot) && i < set->notes.len; i++)
        if (!note_set_find(sought, set->notes.at[i].id) || sought->snapshot != set->snapshot)
            return true;
    return false;
}

/* A write that is in a hurry to finish leaves the reading out. */
static bool write_and_read(Task *task, Error *error) {
    NoteWrite *write = (NoteWrite *)task;
    Review review = notebook_review(write->notebook, task, write->snapshot);
    if (write->type && !write->type->write(write, &review, &write->notebook->deleted, error))
        return false;
    if (stop_is_due(&task->stop))
        return true;
    /* Where git refuses the repository there is nothing to read, and no need to say so. */
    Error cause;
    if (git_locate(review.git, &cause))
        write->fresh = note_set_read(&review, write->earlier, &write->read_error);
    else if (!git_refuses(review.git))
        error_set(&write->read_error, "cannot read the notes: %s", cause.text);
    return true;
}

static void take_notes(App *app, Task *task) {
    NoteWrite *write = (NoteWrite *)task;
    Notebook *notebook = write->notebook;
    if (write->fresh) {
        note_set_release(notebook->notes);
        notebook->notes = note_set_hold(write->fresh);
    }
    if (write->type)
        write->type->done(app, write);
    const Error *problem = task->ok ? &write->read_error : write->type ? NULL : &task->error;
    if (problem && problem->text[0] && strcmp(problem->text, notebook->problem.text) != 0)
        app_warn(app, problem->text);
    if (problem)
        notebook->problem = *problem;
    if (write->fresh && !notebook->seeking && app_screen(app) && has_unsought(notebook))
        start_seeking(app, notebook, notebook->sought);
}

static void release_write(Task *task) {
    NoteWrite *write = (NoteWrite *)task;
    write->notebook->pending--;
    if (write->type && write->type->release)
        write->type->release(write);
    note_set_release(write->earlier);
    note_set_release(write->fresh);
    snapshot_release(write->snapshot);
}

void *note_write_new(App *app, Notebook *notebook, const NoteWriteType *type, size_t size) {
    static const TaskType task_type = {write_and_read, take_notes, release_write, "saving"};
    NoteWrite *write = task_new(app, &task_type, size, notebook);
    if (!write)
        return NULL;
    write->notebook = notebook;
    write->task.lane = notebook;
    write->type = type;
    write->snapshot = snapshot_hold(notebook->snapshot);
    write->earlier = note_set_hold(notebook->sought);
    notebook->pending++;
    return write;
}

void notebook_write(App *app, NoteWrite *write, bool is_awaited) {
    signals_defer_end(true);
    write->task.job.must_finish = true;
    (is_awaited ? job_await : job_start)(app, &write->task.job);
}

/* A read is a write with nothing to write. */
static void start_read(App *app, Notebook *notebook) {
    NoteWrite *read = note_write_new(app, notebook, NULL, sizeof *read);
    if (read)
        job_start(app, &read->task.job);
}

void notebook_use_review(App *app, Notebook *notebook, Snapshot *snapshot) {
    if (snapshot == notebook->snapshot)
        return;
    snapshot_release(notebook->snapshot);
    notebook->snapshot = snapshot_hold(snapshot);
    start_read(app, notebook);
}

void notebook_refresh(App *app, Notebook *notebook) {
    /* A read that is under way may be too early for the change, so the look comes after it. */
    if (notebook->pending > 0 ||
        (notebook->has_looked && notebook->looked_at == app_event_count(app)))
        return;
    bool is_due = notebook->notes
                      ? database_may_have_changed(notebook->database, notebook->notes->stamp)
                      : !notebook->has_looked || notebook->problem.text[0];
    notebook->has_looked = true;
    notebook->looked_at = app_event_count(app);
    if (is_due)
        start_read(app, notebook);
}
