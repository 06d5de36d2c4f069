/* What the picked files really are now, and whether that is what was drawn. */
#pragma once

#include "stage/pick.h"

/* Zeroed at first; owns the listings. The last has what `git add` would make of each file. */
typedef struct {
    PathListing head, index, disk;
} Standing;

enum {
    STANDING_HEAD = 1,
    STANDING_DISK = 2,
    STANDING_BLOBS = 4, /* stores those of the disk */
    STANDING_ADDS = 8,  /* the same, for the index */
};

/* Always reads the index, and the rest as `parts` asks. */
bool standing_read(Git git, const Picks *picks, unsigned parts, Standing *out, Error *error);
void standing_free(Standing *standing);

/* The entry that stands on one side of a file in that section. */
GitEntry standing_entry(const Standing *standing, Section section, const FilePick *file, Side side);
/* Whether that entry is the one that the diff shows. */
bool standing_fits(const Standing *standing, Section section, const FilePick *file, Side side);
/* Whether the file at `path` was changed after `time`. */
bool standing_is_newer(Git git, const char *path, int64_t time);
/* Fails unless the file is as it was drawn. */
bool standing_check(Git git, const Standing *standing, const Picks *picks, const FilePick *file,
                    Error *error);
