/* Getting at the files that a diff speaks of. Paths and ids from a piped diff are untrusted, and
 * never lead outside the repository or the current folder. All of this may wait for git. */
#pragma once

#include "diff/compare.h"
#include "git/repo.h"
#include "origin/file_text.h"

/* Borrows everything. */
typedef struct {
    Git git;
    const Operand *compared; /* the old and new operand, if our engine made the diff; or NULL */
    bool is_trusted;         /* we ran git ourselves, so paths start at the top of the work tree */
    const char *patch_file;  /* that the diff is read from; or NULL */
} Origin;

/* The file's whole text, if a side of at most `limit` bytes is to be had. The caller holds it. */
FileText *origin_read_text(const Origin *origin, const FilePatch *patch, size_t limit,
                           Error *error);

/* The real path of the file's new side as it is on disk now. The caller frees it. */
char *origin_find_file(const Origin *origin, const FilePatch *patch, Error *error);
/* The line of the file at `path` that line `number` of the new side has become. */
size_t origin_line_now(const FileText *text, size_t number, const char *path);

/* The text of the file of that name in the current folder, if the hunks fit it; or NULL. It starts
 * no process, but the file may differ between the hunks, so it is good only for colours. */
FileText *origin_read_nearby(const Origin *origin, const FilePatch *patch, size_t limit);
