/* Where a note can go in the forge's own diff. */
#pragma once

#include "forge/forge.h"

typedef struct {
    const char *place;     /* for people, as in src/a.c:3-5; "" for the whole review */
    const ForgeFile *file; /* NULL if the forge's diff has no such file */
    bool has_lines;        /* the next two hold */
    ForgeLine first, last;
    size_t count;
    const char *obstacle; /* why it cannot go where it was written; or NULL */
} Position;

/* The session's review must have the snapshot of the forge's head. */
Position position_find(Session *session, const ForgeFiles *files, const Note *note);
