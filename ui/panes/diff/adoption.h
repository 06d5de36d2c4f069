/* Taking over a diff that git piped in, once its ids show it to be the unstaged or the staged
 * changes. Nothing is asked of git until the user acts. */
#pragma once

#include "app/action.h"
#include "source/source.h"
#include "stage/recognise.h"
#include "view/move/picking.h"

/* Zeroed at first. Owns the files. */
typedef struct {
    Picking all;
    int64_t completed_at;
    Recognition found;
    const char *prefix; /* that the diff's paths lack; or NULL */
} Adoption;

/* Whether the input, as far as it has come, could be such a diff. */
bool adoption_is_possible(const DiffPane *diff);
/* On the loop. It copies nothing unless the input is complete, and could be. */
void adoption_prepare(const DiffPane *diff, Adoption *adoption);
/* On a thread. */
bool adoption_find(Git git, Adoption *adoption, Error *error);
/* On the loop: a source of the same section and paths, which the caller holds; or NULL. */
Source *adoption_source(const DiffPane *diff, const Adoption *adoption);
/* After files or the index may have changed: reads the diff again if that can be done, and
 * otherwise says that it is stale, if it `has_changed` for sure. */
void adoption_refresh(DiffPane *diff, const Adoption *adoption, bool has_changed);
void adoption_free(Adoption *adoption);
