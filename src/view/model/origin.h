/* Where the files that a diff speaks of can be read. Paths and ids from a piped diff are
 * untrusted, and never lead outside the repository. */
#pragma once

#include "diff/compare.h"
#include "io/repo.h"
#include "patch/header.h"
#include "view/model/pairing.h"

/* Borrows everything. */
typedef struct {
    const Repo *repo;        /* its git_dir is NULL outside a repository */
    const char *prefix;      /* the folder in the work tree that relative paths start from */
    const Operand *compared; /* the old and new operand, if our engine made the diff; or NULL */
} Origin;

/* Whether any file could be at hand. */
bool origin_has_files(const Origin *origin);

/* The file on disk for one side of a diff's `path`. The caller frees it. */
char *origin_locate(const Origin *origin, Side side, Slice path, Error *error);

/* The ways to get a side's text, best first. */
typedef enum { FROM_BLOB, FROM_DISK } Supply;

/* Replaces `out` with what may be that side's text; the caller checks it against the hunks. */
bool origin_read(const Origin *origin, Supply supply, Side side, Slice path,
                 const HeaderFacts *facts, size_t limit, Buffer *out, Error *error);
