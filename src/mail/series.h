/* A review as a series of patches: the mails of its mailbox, or the commits of its branch. */
#pragma once

#include "mail/envelope.h"
#include "patch/reader.h"
#include "review/database.h"

/* One mail or commit. Owns its parts. */
typedef struct {
    Span lines;       /* of the document */
    Span message;     /* the lines between its header and its first file */
    bool is_indented; /* the message, as in git's log */
    Buffer id, title; /* as a note on it records them */
    Envelope envelope;
} Letter;

/* Zeroed at first. Owns its parts, and must not move. */
typedef struct {
    Document document;
    Reader reader;
    VEC(Letter) letters; /* in order; once read, there is at least one */
} Series;

/* Release the series even after a failure. The second takes a mailbox that is no review. */
bool series_read(Series *series, const Review *review, Error *error);
bool series_parse(Series *series, Slice mailbox, Error *error);
void series_free(Series *series);

/* The letter that holds `line`. */
size_t series_letter_at(const Series *series, size_t line);
/* Whether the first letter is a cover letter. */
bool series_has_cover(const Series *series);
/* The cover letter, or else the first. */
size_t series_opening(const Series *series);
/* A line before a letter's first file, without the indent of a log. Valid as reader_line's is. */
Slice series_text(Series *series, const Letter *letter, size_t line);
