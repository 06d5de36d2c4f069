#include "panes/commit_facts.h"

#include "base/sorted.h"
#include "git/blame.h"
#include "panes/diff/state.h"
#include "view/model/listing.h"

enum { COMMITS_PER_QUESTION = 512, LINES_PER_QUESTION = 16384 };

typedef struct {
    Task task;
    Git git;
    CommitFacts *facts;
    bool wants_sizes;
    VEC(size_t) indexes; /* one for each line of `ids` */
    Buffer ids, answer;
} Inquiry;

static CommitFact *find_fact(const CommitFacts *facts, size_t first) {
    size_t index = last_at_most(&facts->commits, first);
    return index != NONE && facts->commits.at[index].first == first ? &facts->commits.at[index]
                                                                    : NULL;
}

static bool inquire(Task *task, Error *error) {
    Inquiry *inquiry = (Inquiry *)task;
    return !inquiry->ids.failed &&
           git_describe_commits(inquiry->git, buffer_slice(&inquiry->ids), inquiry->wants_sizes,
                                &inquiry->answer, error);
}

/* git leaves out what it lacks, and gives a commit once however often a reflog names it. */
static Slice find_record(Slice answer, Slice id) {
    while (answer.len > 0) {
        Slice record = slice_cut(&answer, '\0');
        if (slice_equal(slice_head(record, id.len), id))
            return record;
    }
    return SLICE("");
}

static void take_record(Inquiry *inquiry, size_t index, Slice record) {
    CommitFacts *facts = inquiry->facts;
    CommitFact *fact = &facts->commits.at[index];
    slice_cut(&record, '\t');
    Slice who_and_when = slice_cut(&record, '\n');
    if (inquiry->wants_sizes) {
        CommitSummary size = {0};
        log_take_statistics(slice_trim(record), &size);
        fact->added = (uint32_t)size.added;
        fact->deleted = (uint32_t)size.deleted;
    } else if (who_and_when.len > 0) {
        fact->text = facts->texts.len;
        buffer_printf(&facts->texts, "%.*s\n", SLICE_ARGS(who_and_when));
        facts->news = facts->news ? facts->news : index + 1;
    }
}

static void take_answer(App *app, Task *task) {
    Inquiry *inquiry = (Inquiry *)task;
    Slice ids = buffer_slice(&inquiry->ids);
    for (size_t i = 0; task->ok && i < inquiry->indexes.len; i++)
        take_record(inquiry, inquiry->indexes.at[i],
                    find_record(buffer_slice(&inquiry->answer), slice_cut(&ids, '\n')));
    inquiry->facts->is_asking = false;
    inquiry->facts->has_failed = !task->ok || inquiry->facts->texts.failed;
    (inquiry->wants_sizes || inquiry->indexes.at[0] == 0 ? app_redraw : app_show_progress)(app);
}

static void release(Task *task) {
    Inquiry *inquiry = (Inquiry *)task;
    vec_free(&inquiry->indexes);
    buffer_free(&inquiry->ids);
    buffer_free(&inquiry->answer);
}

static void add_question(Inquiry *inquiry, size_t index) {
    CommitFacts *facts = inquiry->facts;
    Buffer id = {0};
    log_add_id(diff_view(facts->diff), facts->commits.at[index].first, &id);
    if (git_is_id(buffer_slice(&id)) && vec_push(&inquiry->indexes, index))
        buffer_printf(&inquiry->ids, "%s\n", buffer_text(&id));
    buffer_free(&id);
}

static void add_shown(Inquiry *inquiry, const uint32_t *shown, size_t count) {
    CommitFacts *facts = inquiry->facts;
    CommitSummary summary = {0};
    for (size_t i = 0; i < count; i++) {
        CommitFact *fact = find_fact(facts, shown[i]);
        if (!fact || fact->is_measured)
            continue;
        fact->is_measured = true;
        log_summarise(diff_view(facts->diff), fact->first, &summary);
        if (summary.files == 0)
            add_question(inquiry, (size_t)(fact - facts->commits.at));
    }
    commit_summary_free(&summary);
    inquiry->wants_sizes = inquiry->indexes.len > 0;
}

static void add_next(Inquiry *inquiry) {
    CommitFacts *facts = inquiry->facts;
    const View *view = diff_view(facts->diff);
    size_t end = min_size(facts->reach + LINES_PER_QUESTION, view_document(view)->line_count);
    while (facts->reach < end && inquiry->indexes.len < COMMITS_PER_QUESTION) {
        size_t first = log_first_in(view, (Span){facts->reach, end});
        facts->reach = first == NONE ? end : first + 1;
        if (first == NONE)
            return;
        if (!vec_push(&facts->commits, ((CommitFact){.first = (uint32_t)first, .text = NONE})))
            facts->has_failed = true;
        else if (listing_kind(view) == LISTING_LOG)
            add_question(inquiry, facts->commits.len - 1);
    }
}

static bool has_work(const CommitFacts *facts, const uint32_t *shown, size_t count) {
    const Document *document = diff_document(facts->diff);
    if (facts->is_asking || facts->has_failed || document->outline.files.len > 0)
        return false;
    for (size_t i = 0; i < count; i++)
        if (find_fact(facts, shown[i]) && !find_fact(facts, shown[i])->is_measured)
            return true;
    return facts->reach < document->line_count;
}

bool commit_facts_ask(CommitFacts *facts, const uint32_t *shown, size_t count) {
    static const TaskType type = {inquire, take_answer, release, "asking git"};
    App *app = diff_app(facts->diff);
    if (!has_work(facts, shown, count) || app_config(app)->options.is_secure)
        return false;
    Inquiry *inquiry = task_new(app, &type, sizeof *inquiry, facts->owner);
    facts->has_failed = !inquiry;
    if (!inquiry)
        return false;
    inquiry->git = (Git){facts->diff->repo, &inquiry->task.stop};
    inquiry->facts = facts;
    add_shown(inquiry, shown, count);
    if (!inquiry->wants_sizes)
        add_next(inquiry);
    facts->is_asking = inquiry->indexes.len > 0;
    if (facts->is_asking)
        job_start(app, &inquiry->task.job);
    else
        task_discard(&inquiry->task);
    return true;
}

void commit_facts_complete(const CommitFacts *facts, size_t first, CommitSummary *summary) {
    const CommitFact *fact = find_fact(facts, first);
    if (fact && summary->files == 0) {
        summary->added = fact->added;
        summary->deleted = fact->deleted;
    }
    if (!fact || fact->text == NONE || summary->author.len > 0 || summary->date.len > 0)
        return;
    Slice text = slice_from(buffer_slice(&facts->texts), fact->text);
    buffer_add(&summary->date, slice_cut(&text, '\t'));
    buffer_add(&summary->author, slice_cut(&text, '\n'));
}

void commit_facts_free(CommitFacts *facts) {
    vec_free(&facts->commits);
    buffer_free(&facts->texts);
}
