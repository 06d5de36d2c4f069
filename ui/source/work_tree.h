/* The uncommitted changes of the repository around us, in sections, for acting on. */
#pragma once

#include "base/strings.h"
#include "source/source.h"
#include "stage/section.h"

/* Holds the repo, and copies the sorted `paths`, which are NULL for all. With `context` NONE, git's
 * configuration decides. The caller holds the result. */
Source *work_tree_source_new(Repo *repo, Sections wanted, const Strings *paths, size_t context,
                             Error *error);

/* These are for a source whose type `has_sections`, and take effect with its next run. */

/* Only the contents of these files have changed, so no others need be read again. */
void work_tree_touch(Source *source, const Strings *paths);
/* The section keeps its heading when it is empty, so that the cursor can stay in it. */
void work_tree_keep_heading(Source *source, Section section);
/* Shows a folded file or folder after all. */
void work_tree_unfold(Source *source, Slice path);
