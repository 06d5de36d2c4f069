/* Where the margin ends in a line outside hunks, which is where margins start, move and stop. */
#pragma once

#include "patch/margin.h"
#include "patch/setting.h"

typedef struct {
    Margin margin;     /* from this line on */
    size_t bytes;      /* of it in this line */
    Landmark landmark; /* of the text after it */
    bool is_reply;     /* the line is outside the quote, which may go on later */
} MarginFit;

/* Follows the `margin` so far through `line`: it may change with a graph, or end. */
MarginFit margin_follow(const Margin *margin, const Setting *setting, Slice line);

/* Finds a landmark behind what may be a new margin, in a line where margin_follow found none. It
 * may just as well be a sentence that mentions one, so the next line has to bear it out. */
bool margin_propose(const Margin *margin, const Setting *setting, Slice line, MarginFit *proposal);

/* Whether `next` bears out what was proposed for `line`. */
bool margin_is_borne_out(const MarginFit *proposal, Slice line, Slice next);
