/* Saved mails are decoded as they arrive, to the patch that `git mailinfo` takes from them. */
#include "describe.h"

#include "patch/mail.h"
#include "patch/transfer.h"

#define FIELDS "From: A <a@example.com>\nSubject: S\n"
#define QUOTED FIELDS "Content-Transfer-Encoding: Quoted-Printable\n\n"
#define BASE64 FIELDS "content-transfer-encoding:\n base64\n\n"
#define FLOWED(more)                                                                               \
    FIELDS "Content-Type: text/plain; name=\"a;b\";\n\tformat=\"flowed\"" more "\n\n"
#define NEXT "From a@example.com Mon Jan  5 10:00:00 2026\n"

static void decode(Slice mail, size_t piece, Buffer *out) {
    MailDecoder decoder = {.stage = MAIL_SOUGHT};
    buffer_clear(out);
    for (; mail.len > 0; mail = slice_from(mail, piece))
        mail_decode(&decoder, slice_head(mail, piece), out);
    mail_finish(&decoder, out);
    mail_free(&decoder);
}

static void assert_decoded(const char *mail, const char *expected) {
    Buffer out = {0};
    for (size_t piece = 1; piece < 100000; piece *= 7) {
        decode(slice_of(mail), piece, &out);
        assert_slice(buffer_slice(&out), expected);
    }
    buffer_free(&out);
}

TEST(each_encoding_is_undone) {
    assert_decoded(QUOTED "a=3Db=\nc=c3=A9=20\n= =4 x=", QUOTED "a=bcé \n= =4 x=");
    assert_decoded(QUOTED "a=\r\nb=0D\r\n", QUOTED "ab\r\r\n");
    assert_decoded(BASE64 "K2E\nKLWI=\n\nYw==", BASE64 "+a\n-bc");
    assert_decoded(FLOWED("") "  a \nb\n-- \nc\n", FLOWED("") " a b\n-- \nc\n");
    assert_decoded(FLOWED("; DelSp=Yes") "+a \nb  \nc\n", FLOWED("; DelSp=Yes") "+ab c\n");
    assert_decoded(FLOWED("") "> +a \n> b\n> \n>  c \nd\n", FLOWED("") "> +a b\n> \n>  c \nd\n");
}

TEST(each_mail_and_part_has_its_own_encoding) {
    assert_decoded(NEXT BASE64 "YQ==\n\n" NEXT FIELDS "\n=3D\n" NEXT QUOTED "=3D\n",
                   NEXT BASE64 "a\n" NEXT FIELDS "\n=3D\n" NEXT QUOTED "=\n");
#define PARTS(quoted, base64)                                                                      \
    FIELDS "Content-Type: multipart/mixed; boundary=\"=b\"\n\n=3D\n"                               \
           "--=b\nContent-Type: multipart/alternative; boundary=c\n\n"                             \
           "--c\n" QUOTED quoted "\n--c\nContent-Type: text/html\n" QUOTED "=3D\n--c--\n"          \
           "--=b\nContent-Type: image/png\n" BASE64 "YQ==\n"                                       \
           "--=b\nContent-Type: message/rfc822\n\n" BASE64 base64 "\n--=b--\n=3D\n"
    assert_decoded(PARTS("=3D", "YQ=="), PARTS("=", "a"));
    assert_decoded(BASE64 "YQ==\n____\nThe list\n", BASE64 "a\n____\nThe list\n");
}

TEST(blanks_go_only_between_words_that_are_decoded) {
    Buffer out = {0};
    transfer_add_words(SLICE("=?utf-8?q?a?= =?utf-8?q?b?= =?koi8-r?q?c?="), &out);
    assert_slice(buffer_slice(&out), "ab =?koi8-r?q?c?=");
    buffer_free(&out);
}

TEST(what_is_no_mail_passes_unchanged) {
    assert_decoded("commit 0123456\n" QUOTED "=3D\n", "commit 0123456\n" QUOTED "=3D\n");
    assert_decoded(CHANGE NEXT QUOTED "=3D\n", CHANGE NEXT QUOTED "=3D\n");
    assert_decoded(FIELDS "\n" QUOTED "=3D\n", FIELDS "\n" QUOTED "=3D\n");
    assert_decoded("Hello,\n\n" QUOTED "=3D\n", "Hello,\n\n" QUOTED "=\n");
}

TEST(a_very_long_line_is_decoded_in_pieces) {
    Buffer mail = {0};
    Buffer expected = {0};
    buffer_add_text(&mail, BASE64);
    buffer_add_text(&expected, BASE64);
    for (int i = 0; i < 40000; i++) {
        buffer_add_text(&mail, "YWJj");
        buffer_add_text(&expected, "abc");
    }
    assert_decoded(buffer_text(&mail), buffer_text(&expected));
    buffer_free(&mail);
    buffer_free(&expected);
}

static void add_quoted(Slice text, Random *random, Buffer *out) {
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        if (byte != '\n' && (byte == '=' || byte > '~' || random_below(random, 9) == 0))
            buffer_printf(out, "=%02X", byte);
        else
            buffer_add_byte(out, (char)byte);
        buffer_add_text(out, random_below(random, 30) ? "" : "=\n");
    }
}

static void add_flowed(Slice text, bool deletes_space, Random *random, Buffer *out) {
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == ' ' && out->ptr[out->len - 1] == '\n')
            buffer_add_byte(out, ' ');
        buffer_add_byte(out, text.ptr[i]);
        if (text.ptr[i] == ' ' && random_below(random, 4) == 0)
            buffer_add_text(out, deletes_space ? " \n" : "\n");
    }
}

static void assert_as_mailinfo(const Buffer *mail) {
    Buffer expected = {0};
    Buffer decoded = {0};
    write_file("mail", buffer_slice(mail));
    assert_int_equal(shell(&expected, "git mailinfo text patch <mail >/dev/null 2>&1; cat patch"),
                     0);
    assert_contains(buffer_text(&expected), "+41 é = é");
    decode(buffer_slice(mail), 100, &decoded);
    Slice body = buffer_slice(&decoded);
    assert_slice(slice_from(body, slice_find(body, SLICE("\n\n")) + 2), buffer_text(&expected));
    buffer_free(&expected);
    buffer_free(&decoded);
}

TEST(the_patch_is_the_one_that_git_mailinfo_takes) {
    Buffer patch = {0};
    shell(&patch, "seq 99 | sed 's/$/ a b  c/' >old; sed '/1 /s/a.*/é = é/' old >new; "
                  "git diff --no-index old new");
    Buffer mail = {0};
    Random random = {3};
    buffer_add_text(&mail, QUOTED);
    add_quoted(buffer_slice(&patch), &random, &mail);
    assert_as_mailinfo(&mail);
    for (int deletes_space = 0; deletes_space < 2; deletes_space++) {
        buffer_clear(&mail);
        buffer_add_text(&mail, deletes_space ? FLOWED("; delsp=yes") : FLOWED(""));
        add_flowed(buffer_slice(&patch), deletes_space, &random, &mail);
        assert_as_mailinfo(&mail);
    }
    shell(&mail, "printf %%s '" BASE64 "'; git diff --no-index old new | base64");
    assert_as_mailinfo(&mail);
    buffer_free(&patch);
    buffer_free(&mail);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_encoding_is_undone),
        cmocka_unit_test(each_mail_and_part_has_its_own_encoding),
        cmocka_unit_test(blanks_go_only_between_words_that_are_decoded),
        cmocka_unit_test(what_is_no_mail_passes_unchanged),
        cmocka_unit_test(a_very_long_line_is_decoded_in_pieces),
        SCRATCH_TEST(the_patch_is_the_one_that_git_mailinfo_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
