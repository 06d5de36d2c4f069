/* The index: any chunking, any block, spilled or not, gives the same lines. */
#include "support/support.h"

#include "base/limits.h"
#include "patch/reader.h"

#include <signal.h>
#include <sys/resource.h>

static void describe(const Document *document, Buffer *out) {
    Reader reader;
    reader_init(&reader, document, 2);
    /* Backwards, so that each block starts from its checkpoint. */
    for (size_t index = document->line_count; index-- > 0;) {
        const Line *line = reader_line(&reader, index);
        buffer_printf(out, "%d %u %u %u ", line->is.kind, line->is.old_no, line->is.new_no,
                      line->hunks);
        buffer_add(out, line->text);
    }
    for (size_t i = 0; i < document->outline.files.len; i++) {
        const File *file = &document->outline.files.at[i];
        buffer_printf(out, "%u %u %u %u %u %x %s\n", file->first, file->body, file->end,
                      file->added, file->deleted, file->flags,
                      outline_path(&document->outline, file).ptr);
    }
    for (size_t i = 0; i < document->outline.long_runs.len; i++) {
        const Run *run = &document->outline.long_runs.at[i];
        buffer_printf(out, "%u %u %u %u %u\n", run->first, run->dels, run->add_first, run->adds,
                      run->end);
    }
    buffer_printf(out, "%zu %zu %zu\n", document->checkpoints.len, document->outline.added,
                  document->outline.deleted);
    for (size_t i = 0; i < document->outline.commits.len; i++)
        buffer_printf(out, "%u\n", document->outline.commits.at[i].first);
    assert_false(reader.failed);
    reader_free(&reader);
}

static void read_in_pieces(Slice text, size_t longest, size_t memory, Random *random, Buffer *out) {
    Document document;
    document_init(&document, memory);
    for (size_t len; text.len > 0; text = slice_from(text, len)) {
        len = 1 + random_below(random, longest);
        assert_true(document_add(&document, slice_head(text, len), NULL));
    }
    assert_true(document_finish(&document, NULL));
    assert_int_equal(document.store.spill.fd >= 0, memory != SIZE_MAX);
    describe(&document, out);
    document_free(&document);
}

TEST(parsing_is_the_same_for_any_chunking) {
    Buffer text = {0};
    buffer_add_text(&text, output_of("cat " CASES "*.diff " CASES "*.diff"));
    /* Streaks of like lines, which are taken in bulk unless they come in small pieces. */
    Buffer streaks = {0};
    shell(
        &streaks,
        "seq 30000 >old; sed '100,5000s/$/x/; /77$/d; /^9.*1$/a new' old >new; "
        "git diff --no-index -U9 old new; git diff --no-index --color old new; diff -U400 old new");
    buffer_add(&text, buffer_slice(&streaks));
    buffer_free(&streaks);
    buffer_add_text(&text, "@@ -1 +1 @@\n-");
    buffer_add_repeat(&text, 'x', 3 * (size_t)PARSER_LINE_HEAD);
    buffer_add_text(&text, "\r\n+y");
    Random random = {1};
    Buffer whole = {0};
    read_in_pieces(buffer_slice(&text), SIZE_MAX, SIZE_MAX, &random, &whole);
    for (size_t longest = 1, round = 0; longest < text.len; longest *= 7, round++) {
        Buffer pieces = {0};
        read_in_pieces(buffer_slice(&text), longest, round % 2 ? 1000 : SIZE_MAX, &random, &pieces);
        assert_true(slice_equal(buffer_slice(&pieces), buffer_slice(&whole)));
        buffer_free(&pieces);
    }
    buffer_free(&text);
    buffer_free(&whole);
}

TEST(a_large_index_goes_to_a_file_and_reads_the_same) {
    Buffer text = {0};
    for (size_t i = 0; i < 15000; i++)
        buffer_printf(&text, "diff --git a/%0*zu b/%040zu\n@@ -1 +1 @@\n-a\n+b\n", i % 3 ? 40 : 9,
                      i, i);
    Buffer described[2] = {{0}};
    for (size_t spills = 0; spills < 2; spills++) {
        Document document;
        document_init(&document, spills ? MIB : SIZE_MAX);
        assert_true(document_add(&document, buffer_slice(&text), NULL));
        assert_true(document_finish(&document, NULL));
        assert_int_equal(document.outline.files.pages.spilled > 0, spills);
        assert_int_equal(document.outline.names.pages.spilled > 0, spills);
        describe(&document, &described[spills]);
        document_free(&document);
    }
    assert_true(slice_equal(buffer_slice(&described[0]), buffer_slice(&described[1])));
    buffer_free(&described[0]);
    buffer_free(&described[1]);
    buffer_free(&text);
}

TEST(paged_items_outlast_moves_changes_and_a_full_disk) {
    enum { COUNT = 1000000, DISK_BYTES = 1000000 };
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){DISK_BYTES, usual.rlim_max}), 0);
    PAGED(uint32_t) numbers = {.pages.may_spill = true};
    bool ok = true;
    for (uint32_t i = 0; ok && i < COUNT; i++) {
        ok = paged_push(&numbers, i);
        if (ok && i % 2)
            numbers.at[i / 2]++;
    }
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(numbers.len, COUNT);
    assert_in_range(numbers.pages.spilled, DISK_BYTES / 2, DISK_BYTES);
    size_t wrong = 0;
    for (size_t i = 0; i < numbers.len; i++)
        wrong += numbers.at[i] != i + (i < COUNT / 2);
    assert_int_equal(wrong, 0);
    paged_free(&numbers);
}

TEST(every_line_of_a_run_finds_the_same_run) {
    Random random = {2};
    Buffer text = {0};
    buffer_add_text(&text, "@@ -1,999999 +1,999999 @@\n");
    for (int block = 0; block < 400; block++) {
        static const char *const lines[] = {" c\n", "-d\n", "+a\n"};
        const char *line = lines[random_below(&random, 3)];
        for (size_t n = 1 + random_below(&random, block % 50 ? 3 : 2 * (size_t)LIMIT_RUN_LINES);
             n > 0; n--)
            buffer_add_text(&text, line);
        buffer_add_text(&text, random_below(&random, 4) ? "" : "\\ No newline at end of file\n");
    }
    Document document;
    Reader reader;
    document_init(&document, SIZE_MAX);
    reader_init(&reader, &document, READER_BLOCKS);
    assert_true(document_add(&document, buffer_slice(&text), NULL));
    assert_true(document.outline.long_runs.len > 0);
    for (size_t index = 1; index < document.line_count; index++) {
        unsigned kind = reader_line(&reader, index)->is.kind;
        if (kind != TW_ADD && kind != TW_DEL)
            continue;
        Run run = reader_run(&reader, index);
        assert_int_equal(run.first, index);
        for (size_t other = index; other < run.end; other += 1 + (run.end - other) / 8) {
            Run again = reader_run(&reader, other);
            assert_true(again.first == run.first && again.dels == run.dels &&
                        again.adds == run.adds && again.end == run.end);
        }
        index = run.end - 1;
    }
    reader_free(&reader);
    document_free(&document);
    buffer_free(&text);
}

/* The counters are wound forward, since really reaching these limits would take too long. */
static void assert_past_limit(Document *document, const char *more, const char *cause) {
    Error error;
    assert_false(document_add(document, slice_of(more), &error));
    assert_contains(error.text, cause);
    document_free(document);
}

TEST(past_a_limit_the_input_is_refused) {
    Document document;
    document_init(&document, SIZE_MAX);
    document.parsed_end = document.store.base = LIMIT_INPUT_BYTES;
    assert_past_limit(&document, "x\n", "larger than the limit of 64 GiB");
    document_init(&document, SIZE_MAX);
    document.line_count = LIMIT_INPUT_LINES;
    assert_past_limit(&document, "x\n", "limit of 4000000000 lines");
    document_init(&document, SIZE_MAX);
    document.store.base = LIMIT_LINE_BYTES;
    assert_past_limit(&document, "x", "line 1 is longer than the limit of 1023 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(parsing_is_the_same_for_any_chunking),
        cmocka_unit_test(a_large_index_goes_to_a_file_and_reads_the_same),
        cmocka_unit_test(paged_items_outlast_moves_changes_and_a_full_disk),
        cmocka_unit_test(every_line_of_a_run_finds_the_same_run),
        cmocka_unit_test(past_a_limit_the_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
