/* Printing, records and comparisons, short of memory. */
#include "memory/sweep.h"

#define SAMPLE SOURCE_ROOT "/assets/sample.diff"

static void sweep_arguments(const char *arguments) {
    sweep_command((Command){.arguments = arguments});
}

static void make_mixed_patch(void) {
    run("cat " SAMPLE " " CASES "log-graph-patch.diff " CASES "colour-moved.diff " CASES
        "combined-cc-resolved-merge.diff " CASES "name-octal-escapes.diff >mixed");
}

/* The colours are left out: without memory for them, plainer text is the better result. */
TEST(printing) {
    make_mixed_patch();
    sweep_arguments("--print --no-syntax mixed");
}

TEST(printing_side_by_side_with_syntax) {
    sweep_arguments("--print -s --colors=none " SAMPLE);
}

TEST(printing_in_threads) {
    run("for n in 1 2 3; do seq -f 'a line that is long enough to soon fill a share, %%g' 900 |"
        "diff -u -L /dev/null -L file$n /dev/null -; done >long; :");
    sweep_arguments("--print --no-syntax long");
}

TEST(folding_and_arranging) {
    run("cd " SOURCE_ROOT "/tests && { head -c -3 fuzz/corpus/parser/mechanical;"
        "cat cases/combined-conflict-unmerged.diff cases/range-diff.diff; } >$OLDPWD/patch");
    sweep_arguments("--print -s -w --mechanical=fold --colors=none patch");
}

TEST(colouring) {
    sweep_arguments("--color-only --no-syntax <" SAMPLE);
}

TEST(json) {
    make_mixed_patch();
    sweep_arguments("--json mixed");
}

TEST(numstat) {
    make_mixed_patch();
    sweep_arguments("--numstat mixed");
}

TEST(comparing_files) {
    make_pair();
    sweep_arguments("old new");
    sweep_arguments("-w --numstat old new");
}

/* The large pair fills a share, so that a helper thread takes the rest. */
TEST(comparing_folders) {
    run("mkdir -p a/sub b/sub && yes large | head -c 1100000 | tee a/0 >b/0 &&"
        "seq 50 >a/sub/edited && seq 2 51 >b/sub/edited && echo same | tee a/from >b/to &&"
        "echo gone >a/gone && printf '\\0' >'b/bin é' && ln -s sub b/link && ln -s nowhere a/link");
    sweep_arguments("a b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(printing),
        SCRATCH_TEST(printing_side_by_side_with_syntax),
        SCRATCH_TEST(printing_in_threads),
        SCRATCH_TEST(folding_and_arranging),
        SCRATCH_TEST(colouring),
        SCRATCH_TEST(json),
        SCRATCH_TEST(numstat),
        SCRATCH_TEST(comparing_files),
        SCRATCH_TEST(comparing_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
