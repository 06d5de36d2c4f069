/* The uncommitted changes of the repository around us. */
#pragma once

#include "source/source.h"

/* With `context` NONE, git's configuration decides. The caller holds the result. */
Source *work_tree_source_new(size_t context, SpaceMode space, Error *error);
