/* The versions that notes keep, each stored once. */
#pragma once

#include "base/vec.h"
#include "review/database.h"
#include "review/version.h"

struct Sql;

/* Owns what `version` points to, unless that was set to something borrowed. */
typedef struct {
    Version version;
    Buffer text;
    VEC(uint32_t) numbers;
} KeptVersion;

void kept_version_free(KeptVersion *kept);

/* Reads a version into a zeroed `kept`, which the caller releases even after a failure. It is empty
 * if its notes have been deleted since they were listed. `lines` is as below. */
bool kept_version_read(const Review *review, int64_t id, const NoteRange *lines, KeptVersion *kept,
                       Error *error);

/* Fills a zeroed `kept` with a copy of lines `first` to `last` of a whole text, as far as it has
 * them, numbered as if the text began at line `origin`. False when memory runs out. */
bool kept_version_cut(KeptVersion *kept, Slice text, size_t origin, size_t first, size_t last);

/* Within a transaction. Schema version 1 kept even a large file whole: of such a one, only the part
 * around `lines` is loaded, unless that is NULL. */
void kept_version_load(struct Sql *sql, int64_t id, const NoteRange *lines, KeptVersion *kept);
/* Gives the id of `version`, which it stores if need be. */
int64_t kept_version_store(struct Sql *sql, Version version);
