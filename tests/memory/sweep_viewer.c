/* The viewer, short of memory: it shows a note, searches, and saves another note. */
#include "memory/sweep.h"

#include <time.h>

enum { TROUBLE = 2, PATIENCE_SECONDS = 5 };

typedef struct {
    const char *keys;
    const char *shown; /* texts between bars */
} Step;

static const Step steps[] = {
    {"", "a.txt|alpha 37.|alpha 38.|alpha 39.|- alpha 40.|+ alpha 40 changed.|note: kept|"
         "alpha 41.|alpha 42.|alpha 43.|- alpha 80.|+ alpha 80 changed.|alpha 83.|%"},
    {"/80 ch\r", "▸     80 + alpha 80 changed.|match 1/3"},
    {"n", "▸     80 + bravo 80 changed."},
    {"cfresh\r", "note: fresh|note saved"},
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
    term_send(term, CTRL_C CTRL_C "q");
    for (time_t until = time(NULL) + PATIENCE_SECONDS; term_exchange(term);)
        if (time(NULL) > until)
            return "it does not quit";
    int status = term_wait_exit(term);
    return status > TROUBLE                       ? "it crashed"
           : !term_restored(term)                 ? "it left the terminal changed"
           : status != 0 && !has_complained(term) ? "it failed for another reason"
                                                  : NULL;
}

static const char *attempt_review(void *context) {
    Buffer *fault = context;
    buffer_clear(fault);
    Term *term = term_start(80, 24, "cp ../review.db .git/twain; exec %s --dark", FAILING_TWAIN);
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

TEST(reviewing) {
    make_repository();
    run("twain --add-note a.txt:40 kept && cp .git/twain/review.db ..");
    Buffer fault = {0};
    sweep("the viewer", attempt_review, &fault);
    buffer_free(&fault);
}

int main(void) {
    const struct CMUnitTest tests[] = {TERM_TEST(reviewing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
