/* Showing only what matches a pattern: hunks, with their file's heading and their commit's message;
 * whole messages; and lines of any other text. It works through the input in steps, and what it has
 * not come to is hidden. */
#pragma once

#include "view/view.h"

/* A pattern that starts with "!" keeps what does not match, and an empty one keeps all. False,
 * changing nothing, for a bad one. */
bool line_filter_set(View *view, Slice pattern, Error *error);
/* Empty if there is none. */
Slice line_filter_pattern(const View *view);
/* What to mark in the hunks that are kept; or NULL. */
Query *line_filter_query(const View *view);
const char *line_filter_failure(const View *view);

/* Goes a little further. False if all that has been read was done already. */
bool line_filter_step(View *view);
/* The lines before this have been judged. Without a filter, all that are read have. */
size_t line_filter_reach(const View *view);
/* Whether no more rows can appear: the input has ended, and is all judged. */
bool line_filter_is_done(const View *view);

/* Whether it hides any of these lines. */
bool line_filter_hides_any(const View *view, Span lines);

/* If so, `hidden`, unless it is NULL, gets the hidden lines around it. */
bool line_filter_hides(const View *view, size_t line, Span *hidden);
