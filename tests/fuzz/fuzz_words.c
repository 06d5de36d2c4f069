/* Reads the input as the lines of a commit: those that start with - or + are aligned as one run,
 * and searched for moves. */
#include "../words/invariants.h"
#include "target.h"

static void check_alignment(const TestLines *lines) {
    static TestLines sides[2];
    sides[0].len = sides[1].len = 0;
    for (size_t i = 0; i < lines->len; i++) {
        Slice line = lines->at[i];
        bool added = slice_skip(&line, "+");
        if (added || slice_skip(&line, "-"))
            sides[added].at[sides[added].len++] = line;
    }
    RunText run = {sides[0].at, sides[1].at, sides[0].len, sides[1].len};
    Aligner *aligner = aligner_new();
    RunMarks marks = {0};
    for (Highlight mode = HIGHLIGHT_WORDS; mode <= HIGHLIGHT_NONE; mode++)
        if (!aligner ||
            !marks_compute(aligner, mode, run.old_lines, run.old_count, run.new_lines,
                           run.new_count, &marks) ||
            check_marks(&run, &marks))
            abort();
    run_marks_free(&marks);
    aligner_free(aligner);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static TestLines lines;
    test_lines_split(&lines, (Slice){(const char *)data, size});
    check_alignment(&lines);

    MoveFinder *finder = move_finder_new();
    Moves moves = {0};
    if (!finder || !find_moves(finder, lines.at, lines.len, &moves) ||
        check_moves(lines.at, &moves))
        abort();
    vec_free(&moves);
    move_finder_free(finder);
    return 0;
}
