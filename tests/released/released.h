/* What the tests of released behaviour share. */
#pragma once

#include "screen/fixtures.h"

#define RELEASED SOURCE_ROOT "/tests/released/"

static inline void put_back_database(void) {
    run("rm -rf .git/twain && mkdir -m 700 .git/twain && install -m 600 " RELEASED "review.db " DB);
}

/* Each record may have gained fields at its end, and must be otherwise the same. */
static inline void assert_same_records(Slice actual, Slice expected) {
    assert_true(expected.len > 0);
    while (expected.len > 0) {
        Slice fields = slice_cut(&expected, '\n');
        Slice record = slice_cut(&actual, '\n');
        assert_true(slice_chop(&fields, "}"));
        Slice rest = slice_from(record, fields.len);
        if (!slice_equal(slice_head(record, fields.len), fields) ||
            !(slice_is(rest, "}") || slice_starts(rest, ",\"")))
            fail_msg("expected %.*s}\nbut got %.*s", SLICE_ARGS(fields), SLICE_ARGS(record));
    }
    assert_slice(actual, "");
}

static inline void assert_prints_records(const char *command, const char *path) {
    Buffer expected = {0};
    assert_int_equal(shell(&expected, "cat '%s'", path), 0);
    assert_same_records(slice_of(output_of(command)), buffer_slice(&expected));
    buffer_free(&expected);
}
