/* The files that a blame or a grep speaks of. Their lines are untrusted, and never lead outside
 * the work tree or, without one, the current folder. All but the sample's functions wait for git.
 */
#pragma once

#include "git/blame.h"
#include "origin/file_patch.h"
#include "patch/listing_line.h"

/* A blame does not name its file, so that is found from some of its lines. Zeroed at first. */
typedef struct {
    Excerpt lines;
    Buffer telling, commit; /* the line that is likeliest to be in no other file, and its commit */
    size_t telling_weight;
} BlameSample;

void blame_sample_add(BlameSample *sample, const BlameLine *line);
void blame_sample_free(BlameSample *sample);

/* Zeroed at first. */
typedef struct {
    Buffer path;        /* from the top of the work tree */
    char *real;         /* NULL unless the file is there now */
    size_t line;        /* in that file */
    ObjectId commit;    /* whose version was listed, if that was not the work tree's, */
    size_t listed_line; /* and the line there */
} ListedFile;

void listed_file_free(ListedFile *file);

/* Each fills in what it can, and is false, with the cause, if that is not even the path. */
bool listed_find_blamed(Git git, const BlameSample *sample, size_t number, Slice code,
                        ListedFile *file, Error *error);
bool listed_find_hit(Git git, Slice line, ListedFile *file, Error *error);
/* For a file that the user named, which may be anywhere. */
bool listed_find_named(Git git, const char *name, size_t number, ListedFile *file, Error *error);
