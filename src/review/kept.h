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
 * if its notes have been deleted since they were listed. */
bool kept_version_read(const Review *review, int64_t id, KeptVersion *kept, Error *error);

/* Fills a zeroed `kept` with a copy of lines `first` to `last` of a whole text, as far as it has
 * them, numbered as if the text began at line `origin`. False when memory runs out. */
bool kept_version_cut(KeptVersion *kept, Slice text, size_t origin, size_t first, size_t last);

/* Within a transaction. The second gives the id of `version`, which it stores if need be. */
void kept_version_load(struct Sql *sql, int64_t id, KeptVersion *kept);
int64_t kept_version_store(struct Sql *sql, Version version);
