/* Notes in a review, as people write them, and never on the wrong code. */
#include "review/branch.h"

#define LIST "twain --review --notes=quickfix"
#define JSON "twain --review --notes=json"
#define LIST_ALL "twain --notes=quickfix"

TEST(each_review_has_its_own_notes) {
    make_branch();
    run("twain --add-note a.txt:10 joins && git checkout -qb other main && twain --add-note "
        "a.txt:1 apart &&"
        "twain --review topic --add-note b.txt:10:10-15 far && twain --resolve-note 1");
    assert_prints("twain --review topic --notes=quickfix",
                  "a.txt:10:1: [resolved] joins\nb.txt:10:10: [untouched] far\n");
    assert_prints("twain --review topic --notes=quickfix --open", "b.txt:10:10: [untouched] far\n");
    assert_prints(LIST, "a.txt:1:1: [untouched] apart\n");
    assert_prints(LIST_ALL " | wc -l", "3\n");
    assert_prints("mkdir sub && cd sub && " ADD "../c.txt:2 below && " LIST " | tail -1",
                  "4\n../c.txt:2:1: [untouched] below\n");
}

TEST(a_note_says_what_became_of_its_code) {
    make_branch();
    run(ADD "a.txt:10 one && " ADD "a.txt:40 two && " ADD "b.txt:9-10 three &&"
            "sed -i -e 's/alpha 10 edited./first\\nsecond/' -e 's/alpha 43/near/' a.txt && git mv "
            "b.txt z.txt &&"
            "git commit -qam Three");
    assert_prints(LIST, "a.txt:10:1: [changed] one\na.txt:41:1: [changes nearby] two\nz.txt:9:1: "
                        "[untouched] three\n");
    assert_contains(output_of(JSON), "\"since\":\"changed\",\"now\":\"first\\nsecond\"");
    assert_contains(output_of("twain --review --notes"),
                    "alpha 10 edited.\n```\n\nNow:\n\n```txt\nfirst\nsecond\n```");
}

TEST(no_note_is_outdated_at_birth) {
    make_branch();
    run("sed -i 's/alpha 40 edited/rewritten/' a.txt && ln -s nowhere link && git add . && git "
        "commit -qm Three &&" ADD "a.txt:40 early --commit HEAD~2 && " ADD
        "b.txt:10 gone --old && " ADD "link:1 linked");
    assert_prints(JSON " | grep -c '\"state\":\"active\"'", "3\n");
    assert_contains(output_of(JSON), "\"quote\":\"bravo 10.\"");
    assert_contains(output_of(LIST_ALL), "link:1:1: linked");
    assert_lacks(output_of(LIST_ALL), "outdated");
    move_upstream("sed -i 1d a.txt");
    run("git rebase -q main");
    assert_contains(output_of(JSON " | head -1"),
                    "\"line\":39,\"col\":1,\"end_line\":39,\"end_col\":16,\"state\":\"active\"");
}

static void write_every_kind(void) {
    make_branch();
    run(ADD "a.txt:10:7-8 why && GIT_AUTHOR_NAME=Bob twain --reply 1 -because && twain --reply 2 "
            "fine &&" ADD "b.txt:file whole && " ADD
            ":3 wording --commit HEAD~ && twain --verdict=request-changes almost &&" ADD
            "c.txt:9-10 '' --suggest 'better' && " ADD
            "c.txt:10 gone --old && twain --resolve-note 4");
}

TEST(files_messages_verdicts_and_threads) {
    write_every_kind();
    const char *listed = output_of(LIST);
    assert_contains(listed, "(review):1:1: [request-changes] almost\n(message):3:1: [in commit ");
    assert_contains(listed, "a.txt:10:7: [untouched] why | Bob: -because | ");
    assert_contains(listed, "b.txt:1:1: [whole file, resolved] whole\n");
    assert_contains(listed, "c.txt:9:1: [untouched] [suggestion] better\n");
    assert_prints(JSON " | grep -c '\"reply_to\":1,.*\"time\":\"2'", "2\n");
    assert_contains(output_of("twain --review --notes"), "```suggestion\nbetter\n```");
    run("twain --resolve-note 3 && twain --delete-note 2");
    assert_prints(JSON " | grep -c 'a.txt.*resolved'", "2\n");
    run("twain --delete-note 1");
    assert_lacks(output_of(JSON), "fine");
    assert_refused("twain --reply 1 late", "no note 1");
    assert_refused(ADD ":1 x", "needs --commit");
    assert_refused(ADD "a.txt:5-3 x", "wrong way round");
    assert_refused(ADD "a.txt:5-61 x", "no line 61");
    assert_refused(ADD "../x:1 x", "outside");
    assert_refused(ADD "a.txt:5 x --old --suggest y", "new side");
}

TEST(a_suggestion_changes_only_its_lines) {
    make_branch();
    write_file("dos", SLICE("\xEF\xBB\xBFone\r\ntwo\r\nthree"));
    run("cp dos ../before && " ADD "dos:1 '' --suggest 'a\nb' && " ADD
        "dos:3 last --suggest c &&" ADD "dos:2 drop --suggest '' && " ADD
        "dos:2 plain && twain --apply-suggestion 1 &&"
        "twain --apply-suggestion 2 && twain --apply-suggestion 3");
    assert_prints("cat dos", "\xEF\xBB\xBF"
                             "a\r\nb\r\nc");
    assert_refused("twain --apply-suggestion 1", "no longer in dos");
    assert_refused("twain --apply-suggestion 4", "has no suggestion");
    run("twain --undo-discard && twain --undo-discard && twain --undo-discard && cmp dos "
        "../before");
}

#define WITHOUT_IDS " | sed -E 's/\"(id|reply_to)\":[0-9]+//g' | sort"

TEST(an_export_is_imported_once) {
    write_every_kind();
    run(JSON " >../notes && git clone -q . ../copy && git -C ../copy branch -q main origin/main &&"
             "git -C ../copy remote remove origin");
    assert_prints("twain --import-notes ../notes", "0 imported\n");
    assert_prints(
        "cd ../copy && cat ../notes ../notes | sed 's/$/\\r/' | twain --review --import-notes",
        "8 imported\n");
    assert_prints("cd ../copy && twain --review --import-notes ../notes", "0 imported\n");
    run("cd ../copy && cat ../notes" WITHOUT_IDS " >../want && " JSON WITHOUT_IDS
        " | diff ../want - >&2");
    assert_prints("(cd ../copy && twain --reply $(" JSON
                  " | sed -n 's/^{\"id\":\\([0-9]*\\).*almost.*/\\1/p') done >&2 && " JSON
                  ") | twain --import-notes",
                  "1 imported\n");
    assert_contains(output_of(LIST " | head -2"), ": done");
}

TEST(a_bad_import_adds_nothing) {
    make_branch();
    write_file(
        "../old",
        SLICE("{\"id\":1,\"path\":\"a.txt\",\"line\":3,\"col\":7,\"end_line\":3,\"end_col\":7,"
              "\"state\":\"active\",\"quote\":\"3\",\"text\":\"released\"}\n"));
    assert_refused("(cat ../old; echo '{\"id\":') | twain --import-notes", "line 2");
    assert_refused("echo '{\"reply_to\":9,\"text\":\"x\"}' | twain --import-notes", "not above it");
    assert_prints(LIST_ALL, "");
    assert_prints("twain --import-notes ../old; twain --import-notes ../old;" LIST_ALL,
                  "1 imported\n0 imported\na.txt:3:7: released\n");
}

static void make_licensed(void) {
    run("git init -q -b main && seq -f '// clause %%g of a long and solemn licence' 30 >../licence "
        "&&"
        "git commit -q --allow-empty -m Base && git checkout -qb topic &&"
        "(cat ../licence; echo 'int one(void);'; seq -f 'int first%%g;' 5) >one.c && git add . && "
        "git commit -qm One");
}

TEST(a_shared_licence_is_no_rename) {
    make_licensed();
    run("twain --add-note one.c:3 here && git checkout -qb other main &&"
        "(cat ../licence; echo 'char *two;') >two.c");
    assert_prints(LIST_ALL, "one.c:3:1: [outdated] here\n");
    run("git add . && git commit -qm Two");
    assert_prints(LIST_ALL, "one.c:3:1: [outdated] here\n");
    run("git branch -M topic"); /* so only the text can tell */
    assert_prints(LIST_ALL, "one.c:3:1: [outdated] here\n");
}

TEST(what_git_knows_comes_before_a_guess) {
    make_branch();
    run("twain --add-note a.txt:10 here && cp a.txt ../copy && git mv a.txt moved.txt && git "
        "commit -qm Moved &&"
        "sed -i '20,$s/.*/rewritten from end to end/' moved.txt && git commit -qam Rewritten && cp "
        "../copy copy.txt");
    assert_prints(LIST_ALL, "moved.txt:10:1: here\n");
    run("twain --add-note b.txt:10 there && mv b.txt loose.txt");
    assert_contains(output_of(LIST_ALL), "loose.txt:10:1: [file guessed] there\n");
}

TEST(a_file_that_is_split_keeps_the_notes_on_its_rest) {
    make_branch();
    run("twain --add-note a.txt:10 here && tail -45 a.txt >part.txt && sed -i '16,$d' a.txt");
    assert_prints(LIST_ALL, "a.txt:10:1: here\n");
}

#define FUNCTION(name)                                                                             \
    "int " name "(int x)\n{\n    if (x < 0)\n        return -1;\n    use(x);\n    return "         \
    "0;\n}\n\n"

TEST(a_note_stays_in_its_function_and_file) {
    run("git init -q -b main");
    write_file("f.c", SLICE(FUNCTION("open_it") FUNCTION("close_it")));
    run("git add . && git commit -qm One && twain --add-note f.c:4 opening && twain --add-note "
        "f.c:12:16-17 closing");
    write_file("f.c", SLICE(FUNCTION("close_it") FUNCTION("open_it")));
    assert_prints(LIST_ALL, "f.c:4:16: closing\nf.c:12:1: opening\n");
    write_file("f.c", SLICE(FUNCTION("begin_it") FUNCTION("close_it")));
    assert_prints(LIST_ALL, "f.c:4:1: opening\nf.c:12:16: closing\n");
    run("git checkout -q f.c && git mv f.c g.c");
    write_file("f.c", SLICE(FUNCTION("read_from_the_file") FUNCTION("write_to_the_file")));
    assert_prints(LIST_ALL " | cut -d: -f1,2", "g.c:4\ng.c:12\n");
    run("git add . && git commit -qm Two");
    assert_prints(LIST_ALL " | cut -d: -f1,2", "g.c:4\ng.c:12\n");
}

TEST(the_database_stays_small) {
    run("git init -q && seq -f 'line %%g of a large file' 200000 >large && twain --add-note "
        "large:100000 far &&"
        "test $(wc -c <.git/twain/review.db) -lt 200000 && sed -i 1,5d large");
    assert_prints(LIST_ALL, "large:99995:1: far\n");
    run("head -50000 large >less && twain --add-note less:1 whole && test $(wc -c "
        "<.git/twain/review.db) -gt 1000000 &&"
        "twain --delete-note 2 && test $(wc -c <.git/twain/review.db) -lt 200000");
}

TEST(a_note_on_removed_code_follows_what_the_author_did) {
    make_branch();
    run("sed -i 30d c.txt && " ADD "a.txt:10 one --old && " ADD "a.txt:40 two --old && " ADD
        "b.txt:10 three --old && " ADD "b.txt:50 kept --old && " ADD "c.txt:30 loose --old");
    assert_prints(JSON " | grep -c '\"since\":\"untouched\"'", "5\n");
    run("sed -i 's/10 edited/10/; s/40 edited/40 otherwise/' a.txt && twain --finish-round &&"
        "git checkout -q c.txt && sed -i 50d b.txt");
    assert_prints(
        LIST, "a.txt:10:1: [old side, changed] one\na.txt:40:1: [old side, changes nearby] two\n"
              "b.txt:10:1: [old side, untouched] three\nb.txt:50:1: [old side, changed] kept\n"
              "c.txt:30:1: [old side, changed] loose\n");
}

TEST(each_note_on_removed_code_is_judged_from_its_own_round) {
    make_branch();
    run("sed -i 30d c.txt && " ADD "c.txt:30 first --old && twain --finish-round && sqlite3 " DB
        " 'UPDATE notes SET created = created - 9; UPDATE rounds SET finished = finished - 5' &&"
        "sed -i /50/d c.txt && " ADD "c.txt:50 second --old && twain --finish-round");
    assert_prints(
        LIST,
        "c.txt:30:1: [old side, untouched] first\nc.txt:50:1: [old side, untouched] second\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_review_has_its_own_notes),
        SCRATCH_TEST(a_note_says_what_became_of_its_code),
        SCRATCH_TEST(no_note_is_outdated_at_birth),
        SCRATCH_TEST(files_messages_verdicts_and_threads),
        SCRATCH_TEST(a_suggestion_changes_only_its_lines),
        SCRATCH_TEST(an_export_is_imported_once),
        SCRATCH_TEST(a_bad_import_adds_nothing),
        SCRATCH_TEST(a_shared_licence_is_no_rename),
        SCRATCH_TEST(what_git_knows_comes_before_a_guess),
        SCRATCH_TEST(a_file_that_is_split_keeps_the_notes_on_its_rest),
        SCRATCH_TEST(a_note_stays_in_its_function_and_file),
        SCRATCH_TEST(the_database_stays_small),
        SCRATCH_TEST(a_note_on_removed_code_follows_what_the_author_did),
        SCRATCH_TEST(each_note_on_removed_code_is_judged_from_its_own_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
