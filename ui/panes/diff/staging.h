/* The keys that stage, discard, settle conflicts and undo. Each waits its turn behind the last. */
#pragma once

#include "app/action.h"
#include "base/buffer.h"

/* The argument is a Deed. */
void act_stage(const Call *call);
void act_undo(const Call *call);
/* Adds what the keys would do here, in a view of the work tree. */
void staging_add_hints(const DiffPane *diff, Buffer *out);
