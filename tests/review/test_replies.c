/* A review as mail, and as Markdown for an agent. git send-email only ever has --dry-run. */
#include "review/branch.h"

#define MAIL "twain --notes=mail 2>/dev/null"
#define SEND "git send-email --dry-run --confirm=never --from=me@example.invalid "
#define ADD_TO_MBOX "twain --review ../series --add-note "
#define MBOX_MAIL MAIL " ../series"
#define HEADER " | sed '/^$/q'"
/* Each row of code that twain reads in its input, as "OLD NEW TEXT". */
#define ROWS                                                                                       \
    " | twain --print --unified --colors=none --width 200 | grep -E '^> +[0-9]' | tr -s ' '"

static void make_series(const char *options) {
    make_branch();
    run("git format-patch --stdout --thread --to=list@example.invalid %s main >../series", options);
}

TEST(each_note_goes_under_its_line_in_its_patch) {
    make_branch();
    run(ADD "a.txt:40:7-8 why && GIT_AUTHOR_NAME=Bob twain --reply 1 because && " ADD
            "c.txt:9-10 '' --suggest better && " ADD "b.txt:10 done && twain --resolve-note 4");
    assert_prints(MAIL " | grep ^Subject",
                  "Subject: Re: [PATCH 1/2] One\nSubject: Re: [PATCH 2/2] Two\n");
    const char *mail = output_of(MAIL);
    assert_contains(mail, "> +++ b/a.txt\n> @@ -37,4 +37,4 @@ alpha 36.\n>  alpha 37.\n"
                          ">  alpha 38.\n>  alpha 39.\n> -alpha 40.\n> +alpha 40 edited.\n\n"
                          "On \"40\":\nwhy\n\n[Bob]\n  because\n\nFrom ");
    assert_contains(mail, "> +charlie 10 edited.\n\nSuggested for lines 9-10:\n\n\tbetter\n");
    assert_lacks(mail, "alpha 10");
    assert_lacks(mail, "b.txt");
    assert_lacks(mail, "In-Reply-To");
}

TEST(no_open_note_is_left_out) {
    make_branch();
    run(ADD "a.txt:25 outside && " ADD "a.txt:10 stale && " ADD "a.txt:40 removed --old && " ADD
            "c.txt:file whole && " ADD ":3 wording --commit HEAD~ && twain --verdict=approve &&"
            "git mv b.txt z.txt && sed -i 's/10 edited/ten/' a.txt && git commit -qam Three &&" ADD
            "z.txt:10 renamed && echo new >new && " ADD "new:1 fresh");
    const char *mail = output_of(MAIL);
    assert_contains(mail, "\n\nApproved.\n\nOn ");
    assert_contains(mail, "wrote:\n> It has a reason.\n\nwording\n");
    assert_contains(mail, "On a.txt:25, which this mail does not show:\n\n\talpha 25.\n\noutside");
    assert_contains(mail, "> +alpha 10 edited.\n\nstale\n");
    assert_contains(mail, "> -alpha 40.\n\nremoved\n");
    assert_contains(mail, "> +++ b/c.txt\n\nwhole\n");
    assert_contains(mail, "> +bravo 10 edited.\n\nrenamed\n");
    assert_contains(mail, "Subject: Re: Uncommitted work on topic\n");
    assert_contains(mail, "> +new\n\nfresh\n");
    run("git reset -q --hard HEAD~3 && sed -i 's/alpha 10/other/' a.txt && git commit -qam One");
    assert_contains(output_of(MAIL), "which has changed since:\n\n\talpha 10 edited.\n\nstale");
}

TEST(a_file_that_cannot_be_read_costs_no_note) {
    make_branch();
    run("git diff --word-diff main >../series && " ADD_TO_MBOX "a.txt:10 kept");
    assert_contains(output_of(MBOX_MAIL), "does not show:\n\n\talpha 10 edited.\n\nkept\n");
}

TEST(send_email_threads_each_reply_under_its_patch) {
    make_series("--cover-letter --cc='\"Doe, J\" <j@example.invalid>'");
    run("sed -i 's/\\*\\*\\* SUBJECT HERE \\*\\*\\*/Café/' ../series && " ADD_TO_MBOX
        "a.txt:10 one && " ADD_TO_MBOX "b.txt:10 two && twain --review ../series --verdict=comment "
        "thanks");
    assert_prints(MBOX_MAIL " --mail-dir ../out",
                  "../out/0000-re-Caf.eml\n../out/0001-re-One.eml\n../out/0002-re-Two.eml\n");
    run(SEND "../out >../sent && test $(grep -c '^Dry-OK' ../sent) = 3 &&"
             "sed -n 's/^Message-I[dD]: //p' ../series >../ids &&"
             "sed -n 's/^In-Reply-To: //p' ../sent | diff - ../ids");
    assert_prints("grep -c '^RCPT TO:<\\(j\\|list\\)@example.invalid>' ../sent", "6\n");
    assert_prints("cat ../out/0000* | git mailinfo -k /dev/null /dev/null | grep Subject",
                  "Subject: Re: [PATCH 0/2] Café\n");
    assert_refused("twain --notes=mail ../series --mail-dir ../out", "../out is not empty");
    assert_refused("twain --notes --mail-dir ../new", "goes with --notes=mail");
}

TEST(a_note_in_the_viewer_answers_its_own_mail) {
    make_series("--zero-commit");
    run("sed -i -e 's/^From 0* /From mboxrd@z /' -e 's/$/\\r/' ../series && mkdir ../away");
    Term *term = view("cd ../away && twain --review ../series");
    press(term, "/It has a reason\r", "match 1/1");
    press(term, "cwhich\r", "note saved");
    press_for_current(term, "/charlie 10 edited\r", "charlie 10 edited");
    press(term, "cwhy\r", "why");
    quit(term);
    const char *mail = output_of("cd ../away && " MBOX_MAIL);
    assert_contains(mail, "> It has a reason.\n\nwhich\n\nFrom twain");
    assert_contains(mail, "> +charlie 10 edited.\n\nwhy\n");
    assert_lacks(mail, "\r");
}

TEST(header_text_stays_text) {
    make_branch();
    run("{ printf '%%s\\n' 'From: =?utf-8?q?A=0ABcc=3A_=3Cb@example.invalid=3E?= "
        "<a@example.invalid>'"
        " 'Subject: =?utf-8?q?x=0D=0ABcc:_c@example.invalid=1B[2J?=' 'Message-ID: <bad id> <i@d>'"
        " 'Cc: -oQ@example.invalid, |cat@example.invalid, team: d@example.invalid (Dee);,'"
        " ' A@example.invalid' ''; echo 'Cc: e@example.invalid'; git diff main; } >../series "
        "&&" ADD_TO_MBOX "a.txt:10 one && " MBOX_MAIL " --mail-dir ../out");
    assert_prints("cat ../out/*" HEADER " | sed -n 2,6p",
                  "To: \"A^JBcc bexample.invalid\" <a@example.invalid>\n"
                  "Cc: Dee <d@example.invalid>\n"
                  "Subject: Re: x^M^JBcc: c@example.invalid^[[2J\n"
                  "In-Reply-To: <i@d>\nReferences: <i@d>\n");
    assert_prints(SEND "../out | grep ^RCPT",
                  "RCPT TO:<a@example.invalid>\nRCPT TO:<d@example.invalid>\n");
}

TEST(a_reply_reads_back_with_its_numbers) {
    make_branch();
    run("seq 50 >n && printf end >>n && " ADD "n:51 last && " ADD
        "n:20 \"$(seq -s ' and ' 40)\" &&" ADD
        "a.txt:10 \"$(printf '...\\n> q\\n-- \\nFrom me Mon Sep 17 00:00:00 2001\\n'; git show "
        "HEAD)\" && " ADD "a.txt:12 after");
    assert_prints(MAIL ROWS, "> 7 7 alpha 7.\n> 8 8 alpha 8.\n> 9 9 alpha 9.\n> 10 - alpha 10.\n"
                             "> 10 + alpha 10 edited.\n> 11 11 alpha 11.\n> 12 12 alpha 12.\n"
                             "> 17 + 17\n> 18 + 18\n> 19 + 19\n> 20 + 20\n"
                             "> 48 + 48\n> 49 + 49\n> 50 + 50\n> 51 + end\n");
    const char *printed = output_of(MAIL " | twain --print --unified --colors=none");
    assert_contains(printed, "alpha 12.\n\nafter\n");
    assert_lacks(printed, "miscounted");
    assert_prints(MAIL " | grep -c '^From '", "2\n");
    assert_prints(MAIL " | grep ' and ' | awk '{ print (length <= 72) }' | uniq", "1\n");
}

TEST(a_script_notes_a_series_that_is_not_applied) {
    make_series("");
    run("git checkout -q main && git rm -q b.txt && " ADD_TO_MBOX
        "a.txt:39-40 range && " ADD_TO_MBOX "b.txt:10:1-5 words && " ADD_TO_MBOX
        "b.txt:file whole && " ADD_TO_MBOX "c.txt:10 old --old");
    const char *mail = output_of(MBOX_MAIL);
    assert_contains(mail, "> +alpha 40 edited.\n\nOn lines 39-40:\nrange\n");
    assert_contains(mail, "> +bravo 10 edited.\n\nOn \"bravo\":\nwords\n");
    assert_contains(mail, "> +++ b/b.txt\n\nwhole\n");
    assert_contains(mail, "> -charlie 10.\n\nold\n");
    assert_contains(output_of("! " ADD_TO_MBOX "a.txt:25 unseen 2>&1"), "is in no hunk");
}

TEST(a_trimmed_reply_shows_notes_on_their_own_lines) {
    make_branch();
    run("sed -i '1i one\\ntwo' a.txt && git commit -qam Three && git diff main >../all && "
        "twain --review ../all --old --add-note a.txt:40 kept && " MAIL " ../all >../reply");
    Term *term = view("twain --unified --paging=always ../reply");
    wait_until(term, is_under(term, "- alpha 40.", "note: kept"));
    quit(term);
}

TEST(a_reply_becomes_notes_for_the_author) {
    make_branch();
    run("git clone -q . ../author && " ADD "a.txt:40:7-8 why && " ADD "a.txt:38-40 range && " ADD
        "b.txt:10 gone --old && " ADD "c.txt:9-10 so --suggest 'better\n\n' && " ADD
        "c.txt:file whole && twain --verdict=request-changes almost &&" MAIL
        " | sed 's/^Subject:/From: Bob <bob@example.invalid>\\n&/' >../replies && cd ../author &&"
        "git remote set-head origin main && sed -i '1i top' a.txt");
    assert_prints("cd ../author && twain --review --import-notes ../replies && twain "
                  "--import-notes <../replies",
                  "6 imported\n0 imported\n");
    assert_prints("cd ../author && twain --review --notes=quickfix | sed 's/\\[untouched] //'",
                  "(review):1:1: [request-changes] almost\na.txt:39:1: range\na.txt:41:7: why\n"
                  "b.txt:10:1: [old side, untouched] gone\nc.txt:1:1: [whole file, untouched] "
                  "whole\nc.txt:9:1: so [suggestion] better\n");
    assert_prints("cd ../author && twain --notes=json | grep -c '\"author\":\"Bob\"'", "6\n");
    assert_prints("cd ../author && twain --apply-suggestion 6 >/dev/null && sed -n 8,11p c.txt",
                  "charlie 8.\nbetter\n\ncharlie 11.\n");
}

TEST(a_reply_from_any_mailer_becomes_notes) {
    make_series("");
    assert_refused("twain --import-notes ../series", "no mail here is a reply");
    run("printf '%%s\\r\\n' 'From: bob@example.invalid' 'Subject: RE: One' "
        "'Content-Transfer-Encoding: quoted-printable' ''"
        " 'On Monday, Ann' '<ann@example.invalid> wrote:' '> It has a reason.' '' 'Caf=C3=A9?' '' "
        "'> --- a/a.txt' '> +++ b/a.txt'"
        " '> @@ -7,7 +7,7 @@' '>  alpha 7.' '[snip]' '> +alpha 40 edited.' '' 'after a cut' '> "
        "+nowhere' 'lost'"
        " '> --- /etc/passwd' '> +++ /etc/passwd' '> @@ -1 +1 @@' '> -a' '> +b' 'outside' '--=20' "
        "'Bob' >../reply &&"
        "twain --import-notes ../reply");
    assert_prints(
        "twain --notes=quickfix",
        "(review):1:1: [comment] > It has a reason. Café?\n(review):1:1: [comment] > +b outside\n"
        "a.txt:1:1: [whole file] > +nowhere lost\na.txt:40:1: after a cut\n");
}

TEST(markdown_tells_an_agent_what_to_do) {
    make_branch();
    run(ADD "a.txt:10 done && twain --resolve-note 1");
    assert_prints("twain --review --notes", "");
    assert_prints("twain --notes=mail 2>&1",
                  "twain: this review has no open notes, so there is no reply\n");
    run(ADD "b.txt:10 reason --suggest better");
    const char *text = output_of("twain --review --notes");
    assert_contains(text, "# Review of `topic`\n\n1 open thread. ");
    assert_contains(text, "### `b.txt:10` (note 2, untouched)");
    assert_contains(text, "`twain --reply ID 'TEXT'`");
    assert_contains(text, "`twain --apply-suggestion ID`");
    assert_lacks(text, "a.txt");
    assert_lacks(output_of("twain --notes"), "How to reply");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_note_goes_under_its_line_in_its_patch),
        SCRATCH_TEST(no_open_note_is_left_out),
        SCRATCH_TEST(a_file_that_cannot_be_read_costs_no_note),
        SCRATCH_TEST(send_email_threads_each_reply_under_its_patch),
        SCRATCH_TEST(a_note_in_the_viewer_answers_its_own_mail),
        SCRATCH_TEST(header_text_stays_text),
        SCRATCH_TEST(a_reply_reads_back_with_its_numbers),
        SCRATCH_TEST(a_script_notes_a_series_that_is_not_applied),
        SCRATCH_TEST(a_trimmed_reply_shows_notes_on_their_own_lines),
        SCRATCH_TEST(a_reply_becomes_notes_for_the_author),
        SCRATCH_TEST(a_reply_from_any_mailer_becomes_notes),
        SCRATCH_TEST(markdown_tells_an_agent_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
