#include "forge/site.h"

#include "git/remotes.h"
#include "git/settings.h"

#include <strings.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._"

const char *site_setting(Session *session, const char *key) {
    Buffer value = {0};
    git_read_setting(session->review.git, key, &value);
    return session_take(session, &value);
}

const char *site_address(Session *session) {
    return session_printf(session, "%s/%s", session->site.host, session->site.project);
}

/* scheme://[user@]host[:port]/path, or [user@]host:path. The port of ssh is not the web's. */
static bool parse_remote(Session *session, const char *text, Site *site) {
    Slice url = {text, strlen(text)};
    size_t scheme = slice_find(url, SLICE("://"));
    Slice path = slice_from(url, scheme == NONE ? 0 : scheme + strlen("://"));
    Slice place = slice_cut(&path, scheme == NONE ? ':' : '/');
    while (slice_find_byte(place, '@') != NONE)
        slice_cut(&place, '@');
    Slice port = place;
    Slice host = slice_cut(&port, ':');
    bool is_plain = slice_starts(url, "http://");
    bool is_web = is_plain || slice_starts(url, "https://");
    if (!is_web && (slice_is(host, "ssh.github.com") || slice_is(host, "altssh.gitlab.com")))
        slice_cut(&host, '.');
    slice_skip(&path, "/");
    slice_chop(&path, "/");
    slice_chop(&path, ".git");
    site->host = session_copy(session, host);
    site->project = session_copy(session, path);
    site->origin = session_printf(session, "http%s://%.*s", is_plain ? "" : "s",
                                  SLICE_ARGS(is_web ? place : host));
    return host.len > 0 && slice_span(host, NAME_CHARACTERS) == host.len && host.ptr[0] != '-' &&
           slice_span(port, "0123456789") == port.len && slice_find_byte(path, '/') != NONE &&
           slice_span(path, NAME_CHARACTERS "/") == path.len;
}

/* What is configured may be an abbreviation, and what it is rewritten to may be a mirror. */
static bool read_remote(Session *session, const char *remote, Site *site) {
    Buffer url = {0};
    *site = (Site){.remote = session_copy(session, slice_of(remote))};
    git_read_remote(session->review.git, remote, false, &url);
    const char *given = session_take(session, &url);
    if (parse_remote(session, given, site) && (strstr(given, "://") || strchr(site->host, '.')))
        return true;
    git_read_remote(session->review.git, remote, true, &url);
    return parse_remote(session, session_take(session, &url), site);
}

static void choose_forge(Session *session) {
    static const Forge *const forges[] = {&forge_github, &forge_gitlab, &forge_gitea};
    Site *site = &session->site;
    const char *key = site_setting(session, "twain.forge");
    for (size_t i = 0; i < COUNT_OF(forges) && !site->forge; i++) {
        bool fits = strcmp(key, forges[i]->key) == 0;
        for (Slice labels = slice_of(site->host); !key[0] && labels.len > 0;)
            fits |= slice_index_in(slice_cut(&labels, '.'), forges[i]->hosts, '|') != NONE;
        site->forge = fits ? forges[i] : NULL;
    }
    if (!site->forge && key[0])
        session_fail(session, "twain.forge is github, gitlab or gitea, not '%s'", key);
    else if (!site->forge)
        session_fail(session, "which forge is %s? Say: git config twain.forge github|gitlab|gitea",
                     site->host);
}

static void read_timeout(Session *session) {
    enum { USUAL_SECONDS = 30, MOST_SECONDS = 3600 };
    Slice text = slice_of(site_setting(session, "twain.timeout"));
    size_t seconds = USUAL_SECONDS;
    if (text.len > 0 &&
        (!slice_take_number(&text, MOST_SECONDS, &seconds) || text.len > 0 || !seconds))
        session_fail(session, "twain.timeout is a number of seconds, from 1 to %d", MOST_SECONDS);
    session->timeout_ms = (int64_t)seconds * 1000;
}

/* In a fork, pull requests are upstream's. */
static int rank(const char *remote, const char *chosen) {
    if (chosen[0])
        return strcmp(remote, chosen) == 0;
    return strcmp(remote, "upstream") == 0 ? 3 : strcmp(remote, "origin") == 0 ? 2 : 1;
}

void site_find_again(Session *session, const char *address) {
    const RepoPaths *paths = git_locate(session->review.git, session_error(session));
    if (session_check(session, paths != NULL) && !paths->git_dir)
        session_fail(session, "a pull request needs a clone of its repository");
    if (session->failed)
        return;
    Strings remotes = {0};
    git_list_remotes(session->review.git, &remotes);
    const char *chosen = address ? "" : site_setting(session, "twain.remote");
    int best = 0;
    for (size_t i = 0; session_has_room(session, !remotes.failed) && i < remotes.len; i++) {
        Site site;
        if (rank(remotes.at[i], chosen) <= best || !read_remote(session, remotes.at[i], &site) ||
            (address &&
             strcasecmp(address, session_printf(session, "%s/%s", site.host, site.project)) != 0))
            continue;
        best = rank(remotes.at[i], chosen);
        session->site = site;
    }
    strings_free(&remotes);
    if (best == 0 && address)
        session_fail(session, "no remote of this repository is %s; add it with git remote add",
                     address);
    else if (best == 0)
        session_fail(session, "this repository has no remote %s%son a forge", chosen,
                     chosen[0] ? " " : "");
    else
        choose_forge(session);
    read_timeout(session);
}

size_t site_find(Session *session, const char *wanted) {
    static const char *const parts[] = {"/-/merge_requests/", "/merge_requests/", "/pulls/",
                                        "/pull/"};
    Slice rest = slice_of(wanted);
    const char *address = NULL;
    for (size_t i = 0; wanted && !address && i < COUNT_OF(parts); i++) {
        size_t at = slice_find(rest, slice_of(parts[i]));
        Site site;
        if (at == NONE ||
            !parse_remote(session, session_copy(session, slice_head(rest, at)), &site))
            continue;
        address = session_printf(session, "%s/%s", site.host, site.project);
        rest = slice_from(rest, at + strlen(parts[i]));
    }
    rest = slice_from(rest, min_size(slice_span(rest, "#!"), 1));
    size_t number = 0;
    if (wanted &&
        (!slice_take_number(&rest, INT32_MAX, &number) || !number || (!address && rest.len)))
        session_fail(session, "--pr takes a pull request's number or address");
    site_find_again(session, address);
    return number;
}
