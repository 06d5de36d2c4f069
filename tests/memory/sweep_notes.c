/* The note commands, short of memory. */
#include "memory/sweep.h"
#include "review/branch.h"

/* One note has moved, one is outdated, and one is in a file that was renamed. */
static void make_notes(void) {
    make_repository();
    run("twain --add-note a.txt:40:7-8 moved && twain --add-note a.txt:80 outdated &&"
        "twain --add-note b.txt:40 renamed && twain --resolve-note 2 &&"
        "sed -i '1d; s/^alpha 40/the &/; /alpha 80/d' a.txt && git mv b.txt z.txt &&"
        "cp .git/twain/review.db ../review.db");
}

static void sweep_change(const char *arguments) {
    make_notes();
    sweep_command((Command){
        arguments, .before = "cp ../review.db .git/twain",
        .state = "sqlite3 .git/twain/review.db 'SELECT id, version, resolved, line, start_byte, "
                 "path, head, quote, text, review, author, parent FROM notes'"});
}

TEST(adding) {
    sweep_change("--add-note src/c.txt:40:1-7 fresh");
}

TEST(resolving) {
    sweep_change("--resolve-note 1");
}

TEST(reopening) {
    sweep_change("--reopen-note 2");
}

TEST(deleting) {
    sweep_change("--delete-note 3");
}

TEST(listing_as_markdown) {
    make_notes();
    sweep_command((Command){.arguments = "--notes"});
}

TEST(listing_as_json) {
    make_notes();
    sweep_command((Command){.arguments = "--notes=json"});
}

TEST(listing_as_quickfix) {
    make_notes();
    sweep_command((Command){.arguments = "--notes=quickfix"});
}

TEST(replying) {
    sweep_change("--reply 1 answer");
}

static void make_second_round(void) {
    make_branch();
    run("twain --review --add-note a.txt:40 changed && twain --finish-round");
    move_upstream("sed -i 's/alpha 10/alpha ten/' a.txt && git mv b.txt z.txt");
    run("git rebase -q -X theirs main && sed -i 's/40 edited/40 fixed/' a.txt");
}

TEST(showing_what_changed_since) {
    make_second_round();
    sweep_command((Command){.arguments = "--since-review"});
}

TEST(listing_a_review) {
    make_second_round();
    sweep_command((Command){.arguments = "--review --notes"});
}

TEST(replying_by_mail) {
    make_branch();
    run("git format-patch --stdout --thread main >series && twain --review series --add-note "
        "a.txt:40 why");
    sweep_command((Command){.arguments = "--notes=mail series"});
}

TEST(importing_a_reply) {
    make_branch();
    run("twain --review --add-note a.txt:40 why --suggest better && twain --notes=mail >reply && "
        "twain --delete-note 1 && cp " DB " ..");
    sweep_command((Command){"--import-notes reply", .before = "cp ../review.db " DB,
                            .state = "sqlite3 " DB
                                     " 'SELECT line, path, quote, text, suggestion FROM notes'"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(adding),           SCRATCH_TEST(resolving),
        SCRATCH_TEST(reopening),        SCRATCH_TEST(deleting),
        SCRATCH_TEST(replying),         SCRATCH_TEST(showing_what_changed_since),
        SCRATCH_TEST(listing_a_review), SCRATCH_TEST(listing_as_markdown),
        SCRATCH_TEST(listing_as_json),  SCRATCH_TEST(listing_as_quickfix),
        SCRATCH_TEST(replying_by_mail), SCRATCH_TEST(importing_a_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
