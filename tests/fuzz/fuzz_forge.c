/* Any bytes as a forge's answers, through reading a pull request twice and sending a review. The
 * first byte chooses the forge. Each answer starts with a form feed and a line that the request's
 * path must end with, and is given once; then comes what the client would print. */
#include "desk.h"

#include "forge/heading.h"
#include "forge/hunks.h"
#include "forge/ledger.h"
#include "forge/threads.h"
#include "review/snapshot.h"
#include "twain.h"

static VEC(Slice) answers;

static int answer(Program program, Exchange exchange) {
    const char *const *argv = program.argv;
    while (*argv && strcmp(*argv, "-X") != 0 && strcmp(*argv, "sha1sum") != 0)
        argv++;
    if (!*argv || !argv[1])
        return !*argv;
    Slice query = slice_of(argv[strcmp(program.argv[0], "curl") == 0 ? 5 : 2]);
    Slice path = slice_cut(&query, '?');
    for (size_t i = 0; i < answers.len; i++) {
        Slice text = answers.at[i];
        Slice end = slice_cut(&text, '\n');
        if (end.len > 0 && slice_equal(end, slice_from(path, sub_size(path.len, end.len)))) {
            answers.at[i].len = 0;
            buffer_add(exchange.out, text);
            return 0;
        }
    }
    buffer_add_text(exchange.out, "HTTP/1.1 200 OK\n\n[]");
    return 0;
}

static void check_description_is_no_diff(const Session *session) {
    Snapshot snapshot = {0};
    Buffer heading = {0};
    TwLines lines = {0};
    buffer_add_text(&snapshot.name, session->name);
    buffer_text(&snapshot.name);
    heading_add(&session->review, &snapshot, (PrefaceStyle){.is_coloured = true}, &heading, NULL);
    tw_parse(buffer_slice(&heading), &lines);
    for (size_t i = 0; i < lines.len; i++)
        check(lines.at[i].kind == TW_META ? NULL : "the description passed for a diff");
    free(lines.at);
    buffer_free(&heading);
    buffer_free(&snapshot.name);
    buffer_free(&snapshot.against);
}

/* A note on all the lines of each file, and an answer to the first comment. */
static void send_review(Session *session, const Pull *pull, const Comments *comments) {
    ForgeFiles files = {0};
    Parcel parcel = {VERDICT_APPROVE, true, .summary = "summary", .uid = "0"};
    bool ok = true;
    session->site.forge->read_files(session, pull, &files);
    for (size_t i = 0; i < files.len; i++) {
        Post post = {POST_ON_LINES, "1", files.at[i].hunks, .file = &files.at[i]};
        HunkWalk walk = {.rest = slice_of(post.file->hunks)};
        if (!hunks_step(&walk))
            continue;
        post.first = walk.line;
        while (hunks_step(&walk))
            continue;
        check(hunks_find_line(post.file, forge_line_side(&walk.line), forge_line_number(&walk.line),
                              &post.last)
                  ? NULL
                  : "a line of a hunk cannot be found");
        ok &= vec_push(&parcel.posts, post);
    }
    if (comments->len > 0 && comments->at[0].uid && session->site.forge->has_threads)
        ok &= vec_push(&parcel.posts,
                       ((Post){POST_REPLY, "2", "reply", .handle = comments->at[0].handle})) &&
              vec_push(&parcel.posts,
                       ((Post){POST_RESOLVE, "", "", .handle = comments->at[0].resolver}));
    check(ok ? NULL : "out of memory");
    session->site.forge->send(session, pull, &parcel);
    vec_free(&parcel.posts);
    vec_free(&files);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Forge *const forges[] = {&forge_github, &forge_gitlab, &forge_gitea};
    if (size == 0)
        return 0;
    for (Slice rest = {(const char *)data + 1, size - 1}; rest.len > 0;) {
        Slice text = slice_cut(&rest, '\f');
        check(vec_push(&answers, text) ? NULL : "out of memory");
    }
    const Forge *forge = forges[data[0] % COUNT_OF(forges)];
    Error error = {""};
    Session session = {desk_open(),
                       &error,
                       .site = {forge, "origin", "forge.invalid", "https://forge.invalid", "o/r"},
                       .timeout_ms = 1000,
                       .expect = ledger_expect,
                       .name = "o/r#1"};
    Pulls pulls = {0};
    Comments comments = {0};
    desk_answer = answer;
    forge->list_pulls(&session, &pulls);
    Pull pull = forge->read_pull(&session, 1);
    ledger_enter(&session, &pull,
                 session_printf(&session, "title\nparticulars\n\n%s", pull.description), true);
    for (int reading = 0; reading < 2; reading++) {
        comments.len = 0;
        threads_update(&session, &pull, &comments);
    }
    send_review(&session, &pull, &comments);
    check(session.failed && !error.text[0] ? "a failure has no message" : NULL);
    check_description_is_no_diff(&session);
    desk_check_notes(&session.review);
    vec_free(&pulls);
    vec_free(&comments);
    vec_free(&answers);
    session_free(&session);
    desk_close(&session.review);
    return 0;
}
