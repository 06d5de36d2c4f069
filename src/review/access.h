/* Who may use the database: its owner alone, or all whom git shares the repository with. */
#pragma once

#include "git/repo.h"

/* Makes the missing folders on the way to `path`, and the file, all private. Sets errno. */
bool access_create(const char *path);
/* Gives the file at `path` and its folder the permissions that core.sharedRepository asks for and,
 * as root, the repository's owner. What this user may not change is left as it is. */
void access_follow_repository(Git git, const char *path);
