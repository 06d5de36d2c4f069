/* What a terminal has said of its colours, kept from one run to the next. Only the viewer can ask:
 * to read an answer is also to read whatever was typed before it, which is meant for the shell. */
#pragma once

#include "cli/options.h"

/* Zeroed while nothing is known. */
typedef struct {
    Background background;
    Depth depth; /* DEPTH_24BIT, or DEPTH_256 for a terminal that was asked and did not claim it */
} Answers;

static inline bool answers_equal(Answers a, Answers b) {
    return a.background == b.background && a.depth == b.depth;
}

/* Both go by the terminal of device_of_streams. */
Answers answers_recall(void);
/* A failure is ignored: the viewer will ask again. */
void answers_remember(Answers answers);
