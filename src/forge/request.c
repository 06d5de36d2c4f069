#include "forge/request.h"

#include "base/limits.h"
#include "forge/forge.h"
#include "io/file.h"

#include <strings.h>

enum {
    GH_HAS_NO_LOGIN = 4,
    CURL_NO_PROXY = 5,
    CURL_NO_CONNECTION = 7,
    CURL_NO_HANDSHAKE = 35,
    CURL_BAD_CERTIFICATE = 60,
};

typedef struct {
    const char *method, *path, *json;
    size_t status; /* 0 if there was no answer */
    Slice headers, body;
    bool may_yet_work; /* though it failed */
} Request;

static bool mentions(const char *text, const char *words) {
    for (Slice rest = slice_of(words); rest.len > 0;)
        if (slice_find(slice_of(text), slice_cut(&rest, '|')) != NONE)
            return true;
    return false;
}

static Slice find_header(const Request *request, const char *name) {
    for (Slice rest = request->headers; rest.len > 0;) {
        Slice line = slice_cut(&rest, '\n');
        Slice key = slice_cut(&line, ':');
        if (key.len == strlen(name) && strncasecmp(key.ptr, name, key.len) == 0)
            return slice_trim(line);
    }
    return SLICE("");
}

/* Passes over the warnings that glab puts first, and interim answers such as 100 Continue. */
static void split_answer(Request *request, Slice rest) {
    while (rest.len > 0 && !slice_starts(rest, "HTTP/"))
        slice_cut(&rest, '\n');
    while (request->status < 200 && slice_starts(rest, "HTTP/")) {
        Slice line = slice_cut(&rest, '\n');
        slice_cut(&line, ' ');
        slice_take_number(&line, 999, &request->status);
        request->headers = rest;
        while (slice_trim(slice_cut(&rest, '\n')).len > 0)
            continue;
        request->headers.len -= rest.len;
        request->body = rest;
    }
}

/* The token goes on standard input, where no list of processes shows it. curl follows no redirect,
 * and -q keeps a .curlrc from making it, or from tracing. */
static int run_curl(Session *session, const Request *request, Exchange exchange, Error *error) {
    const Site *site = &session->site;
    const char *token = getenv("GITEA_TOKEN");
    Slice clean = slice_trim(slice_of(token));
    for (size_t i = 0; i < clean.len; i++)
        if (clean.ptr[i] <= ' ' || strchr("\"\\", clean.ptr[i]))
            session_fail(session, "GITEA_TOKEN has a character that no token has");
    /* A forge that is served from a folder has that before the owner and the name. */
    Slice folder = {site->project, strlen(site->project)};
    for (int i = 0; i < 2; i++) {
        slice_chop(&folder, "/");
        folder.len -= slice_basename(folder).len;
    }
    Buffer scratch = {0};
    Buffer config = {0};
    if (clean.len > 0)
        buffer_printf(&config, "header = \"Authorization: token %.*s\"\n", SLICE_ARGS(clean));
    bool has_file = request->json && !session->failed &&
                    session_check(session, folder_make_temporary(&scratch, session->error));
    const char *file = session_printf(session, "@%s/request", buffer_text(&scratch));
    if (has_file && !session->failed)
        session_check(session, file_write(file + 1, slice_of(request->json), session->error));
    const char *url = session_printf(session, "%s/%.*sapi/v1/%s", site->origin, SLICE_ARGS(folder),
                                     request->path);
    const char *seconds =
        session_printf(session, "%lld", (long long)session->timeout_ms / 1000 + 1);
    const char *argv[] = {"curl",
                          "-q",
                          "-sSig",
                          "--suppress-connect-headers",
                          "-K",
                          "-",
                          "-m",
                          seconds,
                          "-X",
                          request->method,
                          "-H",
                          "Content-Type: application/json",
                          "--url",
                          url,
                          has_file ? "--data-binary" : NULL,
                          file,
                          NULL};
    exchange.input = buffer_slice(&config);
    int status = session_has_room(session, !config.failed) && !session->failed
                     ? child_run((Program){.argv = argv}, exchange, error)
                     : CHILD_MISSING;
    if (has_file)
        folder_remove(scratch.ptr);
    buffer_free(&scratch);
    buffer_free(&config);
    return status;
}

static int run_client(Session *session, const Request *request, Exchange exchange, Error *error) {
    /* Settings that would colour the answer, or log the request. */
    static const char *const plain[] = {
        "NO_COLOR=1",  "CLICOLOR_FORCE=0",      "GH_FORCE_TTY=",           "GH_DEBUG=0",
        "DEBUG=false", "GLAB_DEBUG_HTTP=false", "GH_NO_UPDATE_NOTIFIER=1", NULL};
    const char *argv[] = {session->site.forge->program,
                          "api",
                          "--hostname",
                          session->site.host,
                          "-i",
                          "-X",
                          request->method,
                          request->path,
                          request->json ? "--input" : NULL,
                          "-",
                          "-H",
                          "Content-Type: application/json",
                          NULL};
    exchange.input = slice_of(request->json);
    return child_run((Program){.argv = argv, .variables = plain}, exchange, error);
}

/* On one line, and without a token, which a server or a proxy might echo. */
static const char *make_presentable(Session *session, const char *text) {
    static const char *const secrets[] = {"GITEA_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN",
                                          "GITHUB_TOKEN", "GITLAB_TOKEN"};
    enum { SHORTEST_TOKEN = 8 };
    Buffer out = {0};
    for (Slice rest = slice_trim(slice_of(text)); rest.len > 0 && out.len < sizeof(Error);) {
        size_t len = 0;
        for (size_t i = 0; i < COUNT_OF(secrets); i++) {
            Slice secret = slice_trim(slice_of(getenv(secrets[i])));
            if (secret.len >= SHORTEST_TOKEN && slice_equal(slice_head(rest, secret.len), secret))
                len = secret.len;
        }
        size_t blanks = slice_span(rest, " \r\n");
        buffer_add(&out, len ? SLICE("[token]") : blanks ? SLICE(" ") : slice_head(rest, 1));
        rest = slice_from(rest, len ? len : max_size(blanks, 1));
    }
    return session_take(session, &out);
}

/* Each forge has its own shape for these: strings, lists of them, or lists by field. */
static const char *find_complaint(Session *session, const Request *request) {
    static const char *const places[] = {"message", "error", "error_description", "errors"};
    const Value *answer = value_parse(session, request->body);
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const Value *top = value_at(answer, places[i]);
        for (const Value *part = top; part;) {
            if (part->text[0] && !mentions(part->key, "resource|code|type|line|column"))
                buffer_printf(&out, "%s%s", out.len ? ": " : "", part->text);
            const Value *next = part->first;
            for (; !next && part != top; part = part->parent)
                next = part->next;
            part = next;
        }
    }
    if (out.len == 0)
        buffer_printf(&out, "HTTP %zu", request->status);
    return make_presentable(session, session_take(session, &out));
}

static void explain_refusal(Session *session, Request *request) {
    const Site *site = &session->site;
    const char *why = find_complaint(session, request);
    size_t status = request->status;
    Slice wait = find_header(request, "Retry-After");
    /* A gateway gave up, which says nothing of the forge. */
    request->may_yet_work = status > 500 && status != 503;
    bool is_limited = status == 429 || (status < 500 && mentions(why, "rate limit"));
    if (is_limited)
        session_fail(session, "%s's rate limit is reached; try again %s%.*s%s", site->host,
                     wait.len ? "in " : "later", SLICE_ARGS(wait), wait.len ? " s" : "");
    else if (status == 401)
        session_fail(session, "not logged in to %s (%s); %s", site->host, why, site->forge->login);
    else if (status == 403)
        session_fail(session, "no permission for that in %s on %s: %s", site->project, site->host,
                     why);
    else if (status == 404)
        session_fail(session, "%s has no %s, or hides it from this login; if so, %s", site->host,
                     request->path, site->forge->login);
    else if (status / 100 == 3)
        session_fail(session, "%s has moved %s; correct the address of the remote %s", site->host,
                     site->project, site->remote);
    else
        session_fail(session, "%s %s: %s", site->host, status >= 500 ? "failed" : "refused", why);
}

static void explain_silence(Session *session, Request *request, int status, const char *said) {
    const Site *site = &session->site;
    const char *program = site->forge->program;
    bool is_curl = strcmp(program, "curl") == 0;
    bool never_left =
        is_curl ? (status >= CURL_NO_PROXY && status <= CURL_NO_CONNECTION) ||
                      status == CURL_NO_HANDSHAKE || status == CURL_BAD_CERTIFICATE
                : mentions(said, "dial tcp|dial unix|error connecting to|TLS handshake|x509");
    if (status == CHILD_MISSING) {
        session_fail(session, "%s is reached through %s, which is not installed", site->forge->name,
                     program);
    } else if (!is_curl &&
               (status == GH_HAS_NO_LOGIN || mentions(said, "auth login|Unauthenticated"))) {
        session_fail(session, "not logged in to %s; %s", site->host, site->forge->login);
    } else {
        request->may_yet_work = !never_left;
        session_fail(session, "%s %s: %s", never_left ? "cannot reach" : "no answer from",
                     site->host, make_presentable(session, said));
    }
}

/* GraphQL reports its failures with a status of 200. */
static bool is_refusal(Session *session, const Request *request) {
    return request->status >= 300 || (strcmp(request->path, "graphql") == 0 &&
                                      value_first(value_parse(session, request->body), "errors"));
}

static void perform(Session *session, Request *request) {
    if (session->failed)
        return;
    Buffer out = {0};
    Buffer said = {0};
    Error error = {""};
    Stop stop = {.deadline = now_ms() + session->timeout_ms, .outer = session->review.git.stop};
    Exchange exchange = {.out = &out,
                         .limit = LIMIT_SOURCE_BYTES,
                         .errors = &said,
                         .stop = &stop,
                         .is_patient = true};
    int status = strcmp(session->site.forge->program, "curl") == 0
                     ? run_curl(session, request, exchange, &error)
                     : run_client(session, request, exchange, &error);
    /* A diff may have a NUL, which must not end it. */
    for (size_t i = 0; i < out.len; i++)
        out.ptr[i] = (char)(out.ptr[i] ? out.ptr[i] : ' ');
    split_answer(request, slice_of(session_take(session, &out)));
    if (status < 0 && now_ms() >= stop.deadline)
        error_set(&error, "waited %lld s", (long long)session->timeout_ms / 1000);
    if (is_refusal(session, request))
        explain_refusal(session, request);
    else if (status != 0 || request->status < 200)
        explain_silence(session, request, status,
                        status > 0 && said.len ? buffer_text(&said) : error.text);
    buffer_free(&said);
}

static Value *read_answer(Session *session, Request *request) {
    perform(session, request);
    if (session->failed || (request->body.len == 0 && strcmp(request->method, "GET") != 0))
        return NULL;
    Value *answer = value_parse(session, request->body);
    request->may_yet_work = true;
    if (!answer)
        session_fail(session, "%s did not answer in JSON; is it %s?", session->site.host,
                     session->site.forge->name);
    return answer;
}

const Value *request_repeatable(Session *session, const char *method, const char *path,
                                const char *json) {
    return read_answer(session, &(Request){.method = method, .path = path, .json = json});
}

const Value *request_get(Session *session, const char *path) {
    return request_repeatable(session, "GET", path, NULL);
}

const char *request_text(Session *session, const char *path) {
    Request request = {.method = "GET", .path = path};
    perform(session, &request);
    return session->failed ? "" : session_copy(session, request.body);
}

const Value *request_once(Session *session, const char *method, const char *path, const char *json,
                          const char *uid) {
    if (session->failed)
        return NULL;
    Request request = {.method = method, .path = path, .json = json};
    session->expect(session, uid);
    const Value *answer = read_answer(session, &request);
    if (session->failed && !request.may_yet_work && request.status / 100 != 2)
        session->expect(session, NULL);
    return answer;
}

/* A forge may drop from a page what is hidden from us, and yet count it in the total. */
static bool has_next_page(const Request *request, bool is_empty, size_t count) {
    Slice field = find_header(request, "X-Total-Count");
    size_t total = 0;
    return slice_find(find_header(request, "Link"), SLICE("rel=\"next\"")) != NONE ||
           find_header(request, "X-Next-Page").len > 0 ||
           (!is_empty && slice_take_number(&field, SIZE_MAX, &total) && count < total);
}

/* Pages are asked for by number: an address from the answer could lead the token elsewhere. */
const Value *request_list(Session *session, const char *path) {
    Value *first = NULL;
    Value *last = NULL;
    size_t count = 0;
    for (size_t page = 1; page <= LIMIT_FORGE_PAGES; page++) {
        Request request = {.method = "GET",
                           .path = session_printf(session, "%s%cper_page=100&limit=100&page=%zu",
                                                  path, strchr(path, '?') ? '&' : '?', page)};
        const Value *list = read_answer(session, &request);
        if (list && list->first && !list->is_list)
            session_fail(session, "%s gave no list for %s", session->site.host, path);
        if (session->failed || !list)
            return NULL;
        *(last ? &last->next : &first) = list->first;
        last = list->last ? list->last : last;
        for (const Value *entry = list->first; entry; entry = entry->next)
            count++;
        if (!has_next_page(&request, !list->first, count))
            return first;
    }
    session_fail(session, "%s has more than the limit of %d pages", path, LIMIT_FORGE_PAGES);
    return NULL;
}
