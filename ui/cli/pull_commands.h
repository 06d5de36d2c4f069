/* --pr, --prs and --submit. */
#pragma once

#include "cli/config.h"
#include "git/repo.h"

/* Serves the options, whose review is by then the pull request's. Returns the exit status. */
typedef int PullServer(Config *config, Repo *repo);

/* Sends or lists, if that was asked. Otherwise it fetches, and leaves the rest to `serve`. */
int pull_command_run(Config *config, Repo *repo, PullServer *serve);
