/* Input that is no diff, but is known by its first lines or its name. */
#pragma once

#include "origin/listed.h"
#include "patch/listing_line.h"
#include "view/view.h"

typedef enum {
    LISTING_NONE,
    LISTING_LOG, /* of a line for each commit; the outline knows the other kinds */
    LISTING_BLAME,
    LISTING_GREP,
    LISTING_SOURCE,
} ListingKind;

ListingKind listing_kind(const View *view);

/* Says which file the input is, or is the blame of. An empty `path` says that nobody knows. */
void listing_name(View *view, Slice path);
/* Whether it is a blame that waits for that. */
bool listing_lacks_name(const View *view);

/* False unless the input is a blame, and `line` is in its format. */
bool listing_blame(const View *view, const Line *line, BlameLine *blame);
/* What is shown as the line's content: of a blame, only the code. */
Slice listing_text(const View *view, const Line *line);

/* NULL for no syntax colour. */
const Language *listing_language(const View *view);
/* The lexer's state before a line. It may invalidate the reader's lines. */
LexState listing_state(const View *view, size_t index);

/* Fills an empty sample with the lines of a blame around `index`. */
void listing_sample(const View *view, size_t index, BlameSample *sample);
