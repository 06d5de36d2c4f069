/* Files of the work tree, byte for byte. No link is followed, and no path leads out of it. */
#pragma once

#include "git/paths.h"
#include "io/file.h"

/* Zeroed, there is nothing at the path. Owns the bytes: a file's contents, or a link's target. */
typedef struct {
    mode_t mode;
    bool follows_umask; /* its permissions are only git's: executable or not */
    Buffer bytes;
    int64_t changed_at; /* of one that was read, as file_change_time has it */
    ino_t inode;
} DiskFile;

/* Whether they are the same to git: in kind, in being executable, and in their bytes. */
bool disk_file_equal(const DiskFile *a, const DiskFile *b);

/* False if there is nothing at `path`. */
bool disk_look(const RepoPaths *paths, const char *path, struct stat *status);
/* A folder counts as nothing. */
bool disk_read(const RepoPaths *paths, const char *path, size_t limit, DiskFile *out, Error *error);
/* Puts `file` in the place of `present` in one step, unless that has changed since it was read. */
bool disk_replace(const RepoPaths *paths, const char *path, const DiskFile *present,
                  const DiskFile *file, Error *error);
/* Removes what a disk_replace that was killed may have left beside the file. */
void disk_tidy(const RepoPaths *paths, const char *path);
