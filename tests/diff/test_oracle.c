/* The installed git is the reference. Pairs are gathered in two trees, so that one run of git
 * answers for hundreds. */
#include "samples.h"

#include "diff/compare.h"
#include "diff/writer.h"

#include <stdio.h>

typedef struct {
    Random random;
    Buffer old_text, new_text;
    size_t count;
} Batch;

static Batch batch_start(uint64_t seed) {
    run("mkdir a b");
    return (Batch){.random = {seed}};
}

/* Moves the two texts into the trees. */
static void batch_keep(Batch *batch) {
    char path[32];
    snprintf(path, sizeof path, "a/%05zu", batch->count);
    write_file(path, buffer_slice(&batch->old_text));
    snprintf(path, sizeof path, "b/%05zu", batch->count++);
    write_file(path, buffer_slice(&batch->new_text));
    buffer_clear(&batch->old_text);
    buffer_clear(&batch->new_text);
}

static void batch_add(Batch *batch, Recipe recipe) {
    sample_pair(&batch->random, recipe, &batch->old_text, &batch->new_text);
    batch_keep(batch);
}

static void batch_add_both(Batch *batch, const char *text) {
    buffer_add_text(&batch->old_text, text);
    buffer_add_text(&batch->new_text, text);
}

static void check_against_git(CompareOptions options) {
    static const char *const flags[] = {
        [SPACE_EXACT] = "", [SPACE_IGNORE_CHANGE] = "-b", [SPACE_IGNORE_ALL] = "-w"};
    Buffer patch = {0};
    Sink sink = {writer_keep, &patch};
    assert_int_equal(
        compare_paths((Operand){.path = "a"}, (Operand){.path = "b"}, options, sink, sink),
        COMPARE_DIFFERENT);
    write_file("ours", buffer_slice(&patch));
    shell(&patch,
          "git diff --no-index --no-prefix -U%zu %s a b | grep -av '^index ' | diff -a - ours",
          options.context, flags[options.space]);
    assert_slice(slice_head(buffer_slice(&patch), 2000), "");
    buffer_free(&patch);
}

static void batch_finish(Batch *batch, size_t context) {
    check_against_git((CompareOptions){context, SPACE_EXACT});
    buffer_free(&batch->old_text);
    buffer_free(&batch->new_text);
}

TEST(random_pairs) {
    Batch batch = batch_start(1);
    for (int i = 0; i < 600; i++) {
        sample_any_pair(&batch.random, i % 4 ? 40 : 600, &batch.old_text, &batch.new_text);
        batch_keep(&batch);
    }
    static const CompareOptions options[] = {
        {0, SPACE_EXACT},         {1, SPACE_EXACT},      {100000, SPACE_EXACT},
        {0, SPACE_IGNORE_ALL},    {3, SPACE_IGNORE_ALL}, {0, SPACE_IGNORE_CHANGE},
        {3, SPACE_IGNORE_CHANGE},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        check_against_git(options[i]);
    batch_finish(&batch, 3);
}

TEST(function_names_are_cut) {
    static const char *const endings[] = {
        "tail",
        " \t\r",
        "  x",
        "\f",
        "é",
        "日本",
        "😀",
        "\xFF tail",
        " \xC3",
        "\xED\xA0\x80",
        "\xEF\xBF\xBE",
        "\xEF\xBF\xBF",
        "\xC0\x80",
        "\x1B[m",
        "\xF4\x90\x80\x80",
        "\xEF\xB7\x90",
    };
    Batch batch = batch_start(0);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        for (size_t len = 72; len <= 81; len++) {
            for (size_t n = 0; n < len; n++)
                batch_add_both(&batch, "f");
            batch_add_both(&batch, endings[i]);
            batch_add_both(&batch, "\n 1\n#2\n3\né\n");
            buffer_add_text(&batch.new_text, "added\n");
            batch_keep(&batch);
        }
    batch_finish(&batch, 1);
}

/* Without context git ignores most of a common tail, so a block slides less far. */
TEST(common_tail_is_dropped_without_context) {
    Batch batch = batch_start(0);
    static const char *const repeated[] = {"\n", "ab\n", "a\n\n  b\n", "no newline"};
    for (size_t i = 0; i < COUNT_OF(repeated); i++)
        for (size_t count = 100; count < 2200; count += 77) {
            for (size_t n = 0; n < count; n++)
                batch_add_both(&batch, repeated[i]);
            buffer_add_text(count % 2 ? &batch.old_text : &batch.new_text, repeated[i]);
            batch_keep(&batch);
        }
    batch_finish(&batch, 0);
}

TEST(indents_and_blanks_past_their_caps) {
    Batch batch = batch_start(2);
    for (int i = 0; i < 200; i++) {
        Buffer block = {0};
        for (size_t lines = 1 + random_below(&batch.random, i % 8 ? 5 : 150); lines > 0; lines--) {
            buffer_add_repeat(&block, '\t', random_below(&batch.random, 2) * 24);
            buffer_add_repeat(&block, ' ', random_below(&batch.random, 12));
            buffer_add_text(&block, random_below(&batch.random, 4) ? "x\n" : "\n");
            buffer_add_repeat(&block, '\n', random_below(&batch.random, 3) ? 0 : 18 + lines % 5);
        }
        batch_add_both(&batch, buffer_text(&block));
        batch_add_both(&batch, buffer_text(&block));
        buffer_add(&batch.new_text, buffer_slice(&block));
        batch_add_both(&batch, i % 2 ? "end\n" : "");
        batch_keep(&batch);
        buffer_free(&block);
    }
    batch_finish(&batch, 3);
}

TEST(costs_past_the_cap) {
    Batch batch = batch_start(3);
    for (SampleKind kind = 0; kind < SAMPLE_KINDS; kind++) {
        batch_add(&batch, (Recipe){kind, .lines = 4000, .spacing = 2, .longest = 3});
        batch_add(&batch, (Recipe){kind, .lines = 4000, .spacing = 50, .longest = 900});
        batch_add(&batch, (Recipe){kind, .lines = 1, .spacing = 1, .longest = 3000});
    }
    batch_finish(&batch, 3);
}

/* The shortcut needs a cap above 256, and so more than 65,532 lines in the search. */
TEST(shortcuts_at_long_snakes) {
    Batch batch = batch_start(4);
    batch_add(&batch, (Recipe){SAMPLE_NUMBERS, .lines = 40000, .spacing = 20, .longest = 6});
    batch_add(&batch, (Recipe){SAMPLE_NUMBERS, .lines = 90000, .spacing = 6, .longest = 1});
    batch_add(&batch, (Recipe){SAMPLE_CODE, .lines = 40000, .spacing = 25, .longest = 30});
    batch_add(&batch, (Recipe){SAMPLE_LETTERS, .lines = 40000, .spacing = 60, .longest = 150});
    batch_finish(&batch, 3);
}

/* Dense edits at one end leave the frontier at the other with the same corner, cut after cut, until
 * the two come near. The last pair is work enough for a second thread. */
TEST(frontiers_are_kept_between_cuts) {
    Batch batch = batch_start(5);
    Buffer old_part = {0};
    Buffer new_part = {0};
    for (size_t pair = 1; pair <= 24; pair++) {
        for (int part = 0; part < 3; part++) {
            Recipe recipe = {pair % 2 ? SAMPLE_LETTERS : SAMPLE_NUMBERS,
                             .lines = pair == 24 ? 15000 : 60 * pair,
                             .spacing = 1 + random_below(&batch.random, 8),
                             .longest = 1 + random_below(&batch.random, 12)};
            sample_pair(&batch.random, recipe, &old_part, &new_part);
            buffer_add(&batch.old_text, buffer_slice(&old_part));
            buffer_add(&batch.new_text, buffer_slice(&new_part));
        }
        batch_keep(&batch);
    }
    buffer_free(&old_part);
    buffer_free(&new_part);
    batch_finish(&batch, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(random_pairs),
        SCRATCH_TEST(function_names_are_cut),
        SCRATCH_TEST(common_tail_is_dropped_without_context),
        SCRATCH_TEST(indents_and_blanks_past_their_caps),
        SCRATCH_TEST(costs_past_the_cap),
        SCRATCH_TEST(shortcuts_at_long_snakes),
        SCRATCH_TEST(frontiers_are_kept_between_cuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
