/* What one folder holds, with links followed. */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

#include <sys/stat.h>

/* What a file is, whatever its name. */
typedef struct {
    dev_t device;
    ino_t inode;
} Identity;

static inline Identity identity_of(const struct stat *status) {
    return (Identity){status->st_dev, status->st_ino};
}

static inline bool identity_equal(Identity a, Identity b) {
    return a.device == b.device && a.inode == b.inode;
}

typedef struct {
    char *name;
    int failure; /* the errno that kept it from being examined, or 0 */
    bool linked; /* it is a link; `mode` says so too only if the link leads nowhere */
    mode_t mode;
    uint64_t size;
    Identity identity;
} FolderEntry;

/* Sorted by name. It owns the names. */
typedef VEC(FolderEntry) Folder;

/* Lists all but ".git", opening nothing inside. Returns 0 or an errno; release `folder` anyway. */
int folder_list(const char *path, Folder *folder);
void folder_free(Folder *folder);
