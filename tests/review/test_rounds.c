/* Reviews from the command line, and what changed since one was seen. */
#include "review/branch.h"

#define SINCE "twain --since-review"
#define CHANGED_LINES " | grep -E '^[-+][a-z]' || true"

TEST(a_review_is_a_branch_with_its_uncommitted_work) {
    make_branch();
    move_upstream("echo new >up.txt");
    run("echo more >>c.txt && echo loose >new.txt && cp .git/index ../index && find .git -type f "
        ">../files");
    assert_prints("echo ignored | twain --review --numstat",
                  "2\t2\ta.txt\n1\t1\tb.txt\n2\t1\tc.txt\n1\t0\tnew.txt\n");
    assert_prints("twain --review main.. --numstat | wc -l", "4\n");
    assert_contains(output_of("twain --review --print"), "loose");
    assert_contains(output_of("twain --review --json"), "\"+loose\"");
    assert_prints("twain --by-commit | grep '^    [A-Z]'",
                  "    One\n    It has a reason.\n    Two\n    Uncommitted work\n");
    run("cmp .git/index ../index && find .git -type f | cmp - ../files");
    run("git checkout -qf main && git diff main...topic >../want");
    run("twain --review topic | cmp - ../want && twain --review=main...topic | cmp - ../want");
    run("git clone -q --bare . ../bare && cd ../bare && twain --review topic | cmp - ../want");
}

TEST(a_review_uses_the_index_and_the_objects_that_git_would) {
    make_branch();
    run("echo forced >>.git/info/exclude && echo x >forced && mkdir sub && mv .git/objects "
        "../objects");
    assert_prints(
        "export GIT_OBJECT_DIRECTORY=$PWD/../objects GIT_INDEX_FILE=.git/other &&"
        "git read-tree HEAD && git add -f forced && cd sub && twain --review --numstat | tail -1",
        "1\t0\tforced\n");
}

TEST(bad_requests_name_their_cause) {
    assert_refused("twain --review", "needs a git repository");
    run("git init -q -b odd");
    assert_refused("twain --review", "no commit to review");
    run("git commit -q --allow-empty -m one");
    assert_refused("twain --review", "no default branch");
    assert_refused("twain --review nothing", "nothing is no branch");
    assert_refused("twain --review=--all..odd", "--all is no branch");
    assert_refused("twain --review a b", "one range");
    assert_refused("twain --review odd.. --since-review=2", "no round 2");
    assert_refused("twain --close-review other", "no review of other");
    assert_refused("twain --open", "goes with --notes");
    run("git checkout -q --orphan apart && git commit -q --allow-empty -m two");
    assert_refused("twain --review odd..", "shares no history");
    run("test ! -e .git/twain");
}

TEST(only_the_authors_changes_show_after_a_rebase) {
    make_branch();
    assert_contains(output_of(SINCE), "Nothing has been marked");
    assert_prints("twain --finish-round", "finished round 1: 3 files seen\n");
    move_upstream(
        "sed -i 's/alpha 25/upstream 25/' a.txt && git mv b.txt moved.txt && echo x >up.txt");
    run("git rebase -q main && git reset -q --soft main && git commit -qm Squashed");
    collect_garbage();
    assert_prints(SINCE " --numstat", "");
    assert_contains(output_of(SINCE),
                    "Nothing changed since you looked.\nLeft out: upstream's changes to 3 files.");
    assert_contains(output_of("twain --reviews"), "topic  3/3 viewed");
    run("sed -i 's/10 edited/10 fixed/' moved.txt && git commit -qa --amend -m Squashed && echo "
        "draft >>a.txt");
    assert_prints(SINCE CHANGED_LINES, "+draft\n-bravo 10 edited.\n+bravo 10 fixed.\n");
    assert_contains(output_of("twain --reviews"), "topic  1/3 viewed");
}

TEST(reverted_files_dropped_commits_and_renames_show) {
    make_branch();
    run("echo fresh >new.txt && git add . && git commit -qm Three && twain --finish-round &&"
        "git reset -q --hard HEAD~2 && git mv a.txt z.txt && git commit -qm Moved");
    collect_garbage();
    assert_prints(SINCE CHANGED_LINES,
                  "-bravo 10 edited.\n+bravo 10.\n-charlie 10 edited.\n+charlie 10.\n-fresh\n");
    assert_contains(output_of(SINCE), "rename from a.txt");
}

TEST(earlier_rounds_can_be_chosen) {
    make_branch();
    run("twain --finish-round && echo second >>a.txt && twain --finish-round && echo third "
        ">>b.txt");
    assert_prints(SINCE CHANGED_LINES, "+third\n");
    assert_prints(SINCE "=2" CHANGED_LINES, "+third\n");
    assert_prints(SINCE "=1" CHANGED_LINES, "+second\n+third\n");
}

TEST(a_conflict_is_three_labelled_rows) {
    make_branch();
    run("twain --finish-round");
    move_upstream("sed -i 's/alpha 10/alpha ten/' a.txt && sed -i 's/bravo 10/bravo ten/' b.txt");
    run("git rebase -q -X theirs main && sed -i 's/alpha 10 edited/alpha ten edited/' a.txt");
    const char *shown = output_of(SINCE " --ascii");
    assert_contains(shown, "in a.txt:10\n  upstream : alpha ten.\n  reviewed : alpha 10 edited.\n  "
                           "now      : alpha ten edited.\n");
    assert_contains(shown, "in b.txt:10\n  upstream : bravo ten.\n  reviewed : bravo 10 edited.\n  "
                           "now      : bravo 10 edited.\n");
    assert_contains(shown, "\n-bravo ten.\n"); /* upstream's edit was thrown away */
    assert_lacks(shown, "<<<<");
    run("git mv a.txt z.txt");
    assert_prints(
        SINCE " --print --ascii | sed 's/\033[^m]*m//g; s/  */ /g; s/ $//' | grep -A4 '+ alpha'",
        " 10 + alpha ten edited.\n # conflict with upstream at line 10\n # upstream alpha ten.\n"
        " # reviewed alpha 10 edited.\n # now alpha ten edited.\n");
    run("git mv z.txt a.txt");
    assert_prints(SINCE " --numstat", "1\t1\ta.txt\n1\t1\tb.txt\n");
}

TEST(binary_and_deleted_files_conflict_too) {
    make_branch();
    run("printf 'ours\\0' >image && git add . && git commit -qm Three && twain --finish-round");
    move_upstream("printf 'theirs\\0' >image && git rm -q c.txt");
    run("git reset -q --soft main && git commit -qm Kept");
    assert_contains(output_of(SINCE), "in image\n  both changed this file, which has no lines");
    assert_contains(output_of(SINCE), "in c.txt\n  upstream deleted this file");
    assert_prints(SINCE " --numstat", "60\t0\tc.txt\n-\t-\timage\n");
}

TEST(a_rewritten_base_is_left_out) {
    make_branch();
    run("git branch lower HEAD~ && twain --review lower.. --finish-round && git checkout -q lower "
        "&&"
        "git mv b.txt moved.txt && echo lower >>c.txt && git commit -qa --amend -m One &&"
        "git rebase -q --onto lower topic~ topic");
    collect_garbage();
    assert_prints("twain --review --numstat", "1\t1\tc.txt\n1\t1\tmoved.txt\n");
    assert_prints(SINCE " --numstat", "");
}

TEST(what_was_seen_is_private_and_expires) {
    make_branch();
    run("git log --all >../log && git for-each-ref >../refs && echo secret >loose && git "
        "hash-object loose >../id &&"
        "twain --finish-round && git log --all | cmp - ../log && git for-each-ref | cmp - ../refs "
        "&&"
        "! git cat-file -e $(cat ../id) && git fsck --strict && echo public >loose");
    collect_garbage();
    assert_prints(SINCE CHANGED_LINES, "-secret\n+public\n");
    run("twain --review --add-note a.txt:10 kept && twain --close-review && test -z \"$(ls "
        ".git/twain/seen)\"");
    assert_prints("twain --reviews", "");
    assert_prints("twain --reviews all", "topic  closed, 1 open note of 1, 1 round finished\n");
    assert_prints(SINCE CHANGED_LINES, "+public\n");
    assert_contains(output_of(SINCE), "has expired: 1 file");
    assert_contains(output_of("twain --review --notes"), "kept");
}

TEST(a_named_review_remembers_its_range) {
    make_branch();
    run("twain --review HEAD~..topic --name last --add-note b.txt:10 here && git checkout -q main");
    assert_prints("twain --name last --numstat", "1\t1\tb.txt\n1\t1\tc.txt\n");
    assert_prints("twain --review topic --notes", "");
    assert_prints("twain --reviews", "last  0/2 viewed, 1 open note of 1, 0 rounds finished\n");
    run("git branch -qD topic");
    assert_contains(output_of("twain --reviews"), "cannot be opened");
    run("twain --close-review last");
}

TEST(nothing_temporary_is_left) {
    make_branch();
    run("mkdir ../tmp && export TMPDIR=$PWD/../tmp && echo x >loose && twain --finish-round && "
        "twain --reviews &&" SINCE
        " && twain --review --print && ! twain --since-review=7 2>&1 && rmdir ../tmp");
}

TEST(files_that_both_sides_changed_cost_no_git_each) {
    make_branch();
    run("git checkout -q main && for n in $(seq 30); do seq -f \"$n %%g\" 4000 >many$n; done && "
        "git add . &&"
        "git commit -qm Many && git checkout -q topic && git rebase -q main &&"
        "sed -i '1s/$/ seen/' many* && git commit -qam Three && twain --finish-round");
    move_upstream("sed -i '20s/$/ upstream/' many*");
    run("git rebase -q main && sed -i '40s/$/ fresh/' many?");
    install_git("echo >>\"$HOME/calls\"");
    assert_prints("PATH=~/bin:$PATH " SINCE " --numstat | cut -c-8 | uniq -c | tr -d ' '",
                  "91\t1\tmany\n");
    run("test $(wc -l <~/calls) -lt 30");
}

TEST(a_conflict_over_a_name_says_so) {
    make_branch();
    run("git reset -q --hard main && git mv a.txt ours && git mv b.txt kept && git rm -q c.txt &&"
        "git commit -qm Names && twain --finish-round");
    move_upstream("git mv a.txt theirs && git rm -q b.txt && git mv c.txt back");
    run("git reset -q --soft main && git checkout -q main theirs back");
    const char *shown = output_of(SINCE);
    assert_contains(shown, "in ours\n  upstream renamed this file too, to theirs\n");
    assert_contains(shown,
                    "in kept\n  upstream deleted this file, and the branch had renamed it\n");
    assert_contains(shown,
                    "in back\n  upstream renamed this file, and the branch had deleted it\n");
    assert_prints(SINCE " --numstat", "60\t0\tback\n60\t0\tkept\n");
}

TEST(a_review_outlasts_a_tag_and_a_new_name_for_its_branch) {
    make_branch();
    run("twain --add-note b.txt:10 kept && git tag topic main");
    assert_prints("twain --review --notes=quickfix", "b.txt:10:1: [untouched] kept\n");
    assert_prints("twain --review topic --notes=quickfix", "b.txt:10:1: [untouched] kept\n");
    run("git branch -m other");
    assert_prints("twain --review other --name topic --notes=quickfix",
                  "b.txt:10:1: [untouched] kept\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_review_is_a_branch_with_its_uncommitted_work),
        SCRATCH_TEST(a_review_uses_the_index_and_the_objects_that_git_would),
        SCRATCH_TEST(bad_requests_name_their_cause),
        SCRATCH_TEST(only_the_authors_changes_show_after_a_rebase),
        SCRATCH_TEST(reverted_files_dropped_commits_and_renames_show),
        SCRATCH_TEST(earlier_rounds_can_be_chosen),
        SCRATCH_TEST(a_conflict_is_three_labelled_rows),
        SCRATCH_TEST(binary_and_deleted_files_conflict_too),
        SCRATCH_TEST(a_rewritten_base_is_left_out),
        SCRATCH_TEST(what_was_seen_is_private_and_expires),
        SCRATCH_TEST(a_named_review_remembers_its_range),
        SCRATCH_TEST(nothing_temporary_is_left),
        SCRATCH_TEST(files_that_both_sides_changed_cost_no_git_each),
        SCRATCH_TEST(a_conflict_over_a_name_says_so),
        SCRATCH_TEST(a_review_outlasts_a_tag_and_a_new_name_for_its_branch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
