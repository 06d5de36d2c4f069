/* The first line is a margin, which is put before every other line but those that start with "^".
 * Random edits alone seldom keep a margin whole. */
#include "showing.h"

#include "base/buffer.h"
#include "twain.h"

static void add_behind(Slice margin, Slice text, Buffer *out) {
    while (text.len > 0) {
        Slice line = slice_cut(&text, '\n');
        buffer_add(out, slice_skip(&line, "^") ? SLICE("") : margin);
        buffer_add(out, line);
        buffer_add_byte(out, '\n');
    }
}

/* A sound hunk whose code is the lines of the text. */
static void make_patch(Slice text, Buffer *out) {
    Buffer rows = {0};
    size_t old = 1;
    size_t new = 1;
    while (text.len > 0) {
        Slice line = slice_cut(&text, '\n');
        char sign = " -+"[line.len % 3];
        old += sign != '+';
        new += sign != '-';
        buffer_printf(&rows, "%cx%.*s\n", sign, SLICE_ARGS(line));
    }
    buffer_printf(out, "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,%zu +1,%zu @@\n-a\n+b\n%s", old,
                  new, buffer_text(&rows));
    buffer_free(&rows);
}

static void compare_with_bare(Slice margin, Slice text) {
    Buffer texts[2] = {{0}};
    TwLines lines[2];
    make_patch(text, &texts[0]);
    add_behind(margin, buffer_slice(&texts[0]), &texts[1]);
    for (size_t i = 0; i < 2; i++)
        check(tw_parse(buffer_slice(&texts[i]), &lines[i]) == TW_OK ? NULL : "it was not parsed");
    check(lines[0].len == lines[1].len ? NULL : "a margin changed the line count");
    for (size_t i = 0; i < lines[0].len; i++) {
        const TwLine *a = &lines[0].at[i];
        const TwLine *b = &lines[1].at[i];
        check(a->kind == b->kind && a->old_no == b->old_no && a->new_no == b->new_no
                  ? NULL
                  : "a margin changed a line");
    }
    for (size_t i = 0; i < 2; i++) {
        free(lines[i].at);
        buffer_free(&texts[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { LONGEST_MARGIN = 40 };
    static const char *const usual[] = {
        "> ", ">", "> > ", "| ", "| | ", "sub: ", "\033[31m|\033[m "};
    Slice text = {(const char *)data, size};
    Slice margin = slice_head(slice_cut(&text, '\n'), LONGEST_MARGIN);
    Buffer behind = {0};
    add_behind(margin, text, &behind);
    buffer_add(&behind, slice_from(text, sub_size(text.len, 4)));
    show_bytes((const uint8_t *)behind.ptr, behind.len);
    buffer_free(&behind);
    compare_with_bare(slice_of(usual[size % COUNT_OF(usual)]), text);
    return 0;
}
