/* The part of the outliner that finds where commits start. */
#pragma once

#include "patch/outline.h"

/* Takes a line that is in no header or hunk, without its margin or colours. */
void outline_commits_take_text(Outline *outline, uint32_t index, Slice text, bool coloured,
                               Landmark landmark);
/* Takes the news that the header being read is a file's, before that is listed. */
void outline_commits_take_file(Outline *outline);
