/* Which forge a repository is on, from its remotes. */
#pragma once

#include "forge/forge.h"

/* Fills in the session's site. `wanted` is a pull request's number or address, or NULL. Returns the
 * number, or 0. An address must be under one of the remotes, so no other host is ever asked. */
size_t site_find(Session *session, const char *wanted);
/* The same, for the remote that has the project at that address; with NULL, for the usual one. */
void site_find_again(Session *session, const char *address);
/* As in host/owner/name, whatever the way to it. */
const char *site_address(Session *session);
/* One of git's settings, or "". */
const char *site_setting(Session *session, const char *key);
