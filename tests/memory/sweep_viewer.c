/* The viewer, short of memory: it shows a note, searches, filters, and saves another note. */
#include "memory/sweep.h"

#include "memory/plan.h"

#include <stdlib.h>
#include <time.h>

enum { PATIENCE_SECONDS = 20 };

typedef struct {
    const char *keys;
    const char *shown; /* texts between bars */
} Step;

static const Step steps[] = {
    {"", "a.txt|alpha 37.|alpha 38.|alpha 39.|- alpha 40.|+ alpha 40 changed.|note: kept|"
         "alpha 41.|alpha 42.|alpha 43.|- alpha 80.|+ alpha 80 changed.|alpha 83.|%"},
    {"/", "\n /\n"},
    {"80 ch\r", "match 1/3"},
    {"n", "+ bravo 80 changed.|match 2/3"},
    {"&80 ch\r", "%  &80 ch |+ bravo 80 changed."},
    {"c", "note on line 80:"},
    {"fresh\r", "note: fresh|note saved"},
};

static bool shows_all(Term *term, const char *texts) {
    for (Slice rest = slice_of(texts); rest.len > 0;)
        if (slice_find(slice_of(term_screen(term)), slice_cut(&rest, '|')) == NONE)
            return false;
    return true;
}

static bool has_complained(Term *term) {
    return blames_memory(term_screen(term)) || blames_memory(term_raw(term).ptr);
}

/* False if the step's texts never came. */
static bool take_step(Term *term, const Step *step) {
    term_send(term, step->keys);
    for (time_t until = time(NULL) + PATIENCE_SECONDS; !shows_all(term, step->shown);)
        if (has_complained(term) || time(NULL) > until || !term_exchange(term))
            return false;
    return true;
}

static const char *leave(Term *term) {
    time_t until = time(NULL) + PATIENCE_SECONDS;
    bool has_asked = false;
    do {
        if (time(NULL) > until)
            return "it does not quit";
        /* Outside the viewer, Ctrl-C would be a signal. */
        if (!has_asked && term_modes(term).alternate_screen) {
            term_send(term, CTRL_C CTRL_C "q");
            has_asked = true;
        }
    } while (term_exchange(term));
    int status = term_wait_exit(term);
    return status > TROUBLE                       ? strsignal(status - 128)
           : !term_restored(term)                 ? "it left the terminal changed"
           : status != 0 && !has_complained(term) ? "it failed for another reason"
                                                  : NULL;
}

typedef struct {
    const char *operands;
    Buffer fault;
} Viewing;

static const char *attempt_review(void *context) {
    Buffer *fault = &((Viewing *)context)->fault;
    buffer_clear(fault);
    Term *term = term_start(80, 24, "cp ../review.db .git/twain; exec %s --dark %s", FAILING_TWAIN,
                            ((Viewing *)context)->operands);
    size_t done = 0;
    while (done < COUNT_OF(steps) && take_step(term, &steps[done]))
        done++;
    bool is_silent = done < COUNT_OF(steps) && !has_complained(term);
    if (is_silent)
        buffer_printf(fault, "step %zu went wrong silently\n%s", done + 1, term_screen(term));
    const char *on_leaving = leave(term);
    term_close(term);
    if (on_leaving || is_silent)
        return on_leaving ? on_leaving : buffer_text(fault);
    const char *notes = output_of("twain --notes=quickfix");
    bool has_all = strstr(notes, "a.txt:40:1: kept") &&
                   (done < COUNT_OF(steps) || strstr(notes, "b.txt:80:1: fresh"));
    return has_all ? NULL : "a note is lost";
}

static void sweep_review(const char *operands) {
    run("twain --add-note a.txt:40 kept && cp .git/twain/review.db ..");
    Viewing review = {.operands = operands};
    sweep("the viewer", attempt_review, &review);
    buffer_free(&review.fault);
}

TEST(reviewing_the_work_tree) {
    make_repository();
    sweep_review("");
}

/* The files have changed since, so git must vouch for them. */
TEST(reviewing_a_patch) {
    if (!FAILS_ONLY_OWN)
        skip(); /* the libraries' allocations are the same as above */
    make_repository();
    run("git diff >../patch && git add . && sed -i '/ 7[78]/d' a.txt b.txt &&"
        "sed -i 's/ 79/&\\nagain\\nand again/' a.txt b.txt");
    sweep_review("../patch");
}

int main(void) {
    setenv(SPARE_SQLITE_VARIABLE, "1", 1); /* the sweep of the notes fails its thousands */
    const struct CMUnitTest tests[] = {TERM_TEST(reviewing_the_work_tree),
                                       TERM_TEST(reviewing_a_patch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
