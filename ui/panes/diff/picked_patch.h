/* The change at hand as a patch: copied out on the loop, and written on a thread. */
#pragma once

#include "app/action.h"
#include "source/source.h"
#include "view/move/picking.h"

typedef struct {
    FilePatch patch;
    bool old_lacks_newline;
} PatchedFile;

/* Zeroed at first. Owns its parts, and holds the source. */
typedef struct {
    Source *source;
    Picking picking;
    VEC(PatchedFile) files;
} PickedPatch;

/* Release it even after a failure. */
bool picked_patch_copy(const DiffPane *diff, PickedPatch *out, Error *error);
bool picked_patch_write(Git git, const PickedPatch *picked, Buffer *out, Error *error);
void picked_patch_free(PickedPatch *picked);

void act_copy_patch(const Call *call);
