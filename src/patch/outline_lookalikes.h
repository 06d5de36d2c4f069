/* The part of the outliner that tells which files only look like unified diffs: word diffs, and
 * those with other indicators. They have the same headers, and are shown as text. */
#pragma once

#include "patch/outline.h"

/* Looks for a word diff's marks in a line of the latest file, or in text after it. */
void lookalikes_probe_words(Outline *outline, Slice line, unsigned kind);

/* Takes the line at which a hunk breaks off, and those after that. */
void lookalikes_probe_indicators(Outline *outline, Slice line, const Parsed *parsed,
                                 const Parser *parser);

/* Rules on the latest file by what has been seen. */
void lookalikes_judge(Outline *outline);
