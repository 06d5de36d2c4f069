/* The terminal's bytes become the same events however they are split and delayed. */
#include "support/support.h"

#include "term/decoder.h"

static void take_events(Decoder *decoder, int64_t now, Buffer *out) {
    static const char *const names[] = {
        [EVENT_CLICK] = "click",           [EVENT_DRAG] = "drag",
        [EVENT_WHEEL_UP] = "up",           [EVENT_WHEEL_DOWN] = "down",
        [EVENT_BACKGROUND] = "background", [EVENT_ANSWER] = "answer",
        [EVENT_24BIT] = "24bit",           [EVENT_IDENTITY] = "identity"};
    for (Event event; decoder_next(decoder, now, &event);) {
        if (event.kind == EVENT_KEY || event.kind == EVENT_PASTED)
            key_add_name(out, event.key);
        else if (event.kind != EVENT_NONE)
            buffer_printf(out, "%s:%zu,%zu,%d", names[event.kind], event.column, event.row,
                          event.is_light);
        buffer_add_text(out, event.kind == EVENT_NONE     ? ""
                             : event.kind == EVENT_PASTED ? "' "
                                                          : " ");
    }
}

/* The bytes arrive `step` at a time, `gap` milliseconds apart. */
static void assert_decoded(const char *bytes, size_t step, int64_t gap, const char *expected) {
    Decoder decoder = {0};
    Buffer out = {0};
    int64_t now = 1;
    for (Slice rest = slice_of(bytes); rest.len > 0; rest = slice_from(rest, step), now += gap) {
        decoder_add(&decoder, slice_head(rest, step), now);
        take_events(&decoder, now, &out);
        take_events(&decoder, now + gap, &out);
    }
    take_events(&decoder, now + 60000, &out);
    assert_slice(buffer_slice(&out), expected);
    buffer_free(&out);
}

TEST(any_split_gives_the_same_events) {
    for (size_t step = 1; step < 80; step++)
        assert_decoded(
            "j\033[B\033OA\033[1;2C\033[6~\033OP\033[24~é\033[<0;3;4M\033[<0;3;4m\033[Ma#$"
            "\033]11;rgb:ffff/ffff/dddd\033\\\033[?62;22c\033[99;9zq\033[200~a\033[201~",
            step, 20,
            "j Down Up Shift-Right PgDn F1 F12 é click:2,3,0 down:2,3,0 background:0,0,1 "
            "answer:0,0,0 q a' ");
}

TEST(answers_about_the_terminal_are_never_keys) {
    for (size_t step = 1; step < 60; step++)
        assert_decoded("j\033P0+r5463\033\\\033P1$r0;48:2::1:2:3m\033\\k\033[>83;40900;0cq", step,
                       20, "j 24bit:0,0,0 k identity:0,0,0 q ");
    assert_decoded("\033P", 2, 0, "Alt-P ");
    assert_decoded("\033Pj", 3, 0, "Alt-P j ");
    assert_decoded("\033P1j", 4, 0, "Alt-P 1 j ");
    assert_decoded("\033Pj", 1, 250, "Esc P j ");
}

TEST(a_late_tail_is_still_its_key_and_never_a_command) {
    assert_decoded("\033[B", 1, 250, "Esc Down ");
    assert_decoded("\033]11;rgb:00/00/00\a", 1, 250, "Esc background:0,0,0 ");
}

TEST(escape_and_then_a_command_are_two_keys) {
    assert_decoded("\033[", 1, 250, "Esc [ ");
    assert_decoded("\033]j", 1, 250, "Esc ] j ");
    assert_decoded("\033Oq", 1, 250, "Esc O q ");
    assert_decoded("\033\033", 2, 0, "Esc Esc ");
    assert_decoded("\033v", 2, 0, "Alt-v ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_split_gives_the_same_events),
        cmocka_unit_test(answers_about_the_terminal_are_never_keys),
        cmocka_unit_test(a_late_tail_is_still_its_key_and_never_a_command),
        cmocka_unit_test(escape_and_then_a_command_are_two_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
