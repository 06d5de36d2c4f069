#include "source/production.h"

#include "io/file.h"
#include "io/thread.h"
#include "source/process.h"

#include <poll.h>
#include <unistd.h>

/* At exit, a producer gets this long to end its children and remove its temporary files. */
enum { TIDYING_MS = 150 };

static void production_free(Production *production) {
    if (production->release)
        production->release(production);
    free(production);
}

/* Some producers stop only when they next write, so runs that are started and dropped in quick
 * succession take turns, rather than each taking its memory at once. */
static void *work(void *context) {
    Production *production = context;
    Source *source = production->source;
    ChildStreams ends = production->ends;
    if (ends.err < 0)
        production->ends.err = STDERR_FILENO;
    while (source->abandoned > 0 && !production->is_left)
        poll(NULL, 0, STOP_CHECK_MS);
    production->ok = production->is_left || production->produce(production);
    if (atomic_exchange(&production->is_left, true)) {
        production_free(production);
        source->abandoned--;
    }
    source_release(source);
    file_close(&ends.err);
    file_close(&ends.out);
    return NULL;
}

bool production_start(Production *production, Source *source, bool gathers_errors, SourceRun *run,
                      Error *error) {
    run->own.production = production;
    production->source = source_hold(source);
    if (run_open_pipes(run, gathers_errors, &production->ends, error) &&
        thread_start(work, production, error))
        return true;
    file_close(&production->ends.out);
    file_close(&production->ends.err);
    production_free(production);
    source_release(source);
    return false;
}

void production_abandon(Source *source, SourceRun *run, bool may_wait) {
    Production *production = run->own.production;
    source->abandoned++;
    production->stop.raised = true;
    if (atomic_exchange(&production->is_left, true)) {
        source->abandoned--;
        production_free(production);
    }
    int64_t until = now_ms() + TIDYING_MS;
    while (may_wait && source->type->must_tidy && source->abandoned > 0 && now_ms() < until)
        poll(NULL, 0, 1);
}

bool production_judge(Source *source, SourceRun *run, RunOutput output, Error *error) {
    bool ok = run->own.production->ok;
    production_abandon(source, run, false);
    Slice said = slice_cut(&output.errors, '\n');
    slice_skip(&said, "twain: ");
    return ok || fail_with(error, "%.*s", SLICE_ARGS(said));
}
