/* Where destructive steps are kept, so that they can be undone after quitting or a crash: a
 * file for each, in the work tree's git folder. docs/staging.md has the format. */
#pragma once

#include "stage/step.h"

/* Has the step on the disk before it returns, and removes those that have expired. */
bool vault_store(Git git, const Step *step, size_t *id, Error *error);
/* With `*id` 0 it takes the latest, and sets the id. The caller frees the step regardless. */
bool vault_load(Git git, size_t *id, Step *step, Error *error);
/* It was undone, or never done. Its bytes stay until it expires. */
void vault_retire(Git git, size_t id);
/* Adds a line for each that can be undone, the latest first: its id, time and title. */
bool vault_list(Git git, Buffer *out, Error *error);
/* Writes out the files as they were before the step, and replaces `folder` with where. */
bool vault_copy_out(Git git, size_t id, const Step *step, Buffer *folder, Error *error);
