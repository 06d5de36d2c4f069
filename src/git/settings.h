/* What the user has told git, where twain follows it. */
#pragma once

#include "git/repo.h"

/* Replaces `value` with a setting's. False if it is not set. It works outside a repository. */
bool git_read_setting(Git git, const char *name, Buffer *value);

/* Replaces `editor` with the command that git would edit with. */
void git_editor(Git git, Buffer *editor);

/* The permission bits that core.sharedRepository gives a file, or 0 if it is not shared. */
mode_t git_shared_mode(Git git);
