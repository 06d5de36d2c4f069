/* The items that are not code: file headings, gap rows, notices and plain text. */
#pragma once

#include "view/sheet.h"

/* Adds the bands of the sheet's item. */
void heading_add(View *view, Sheet *sheet);

/* What follows the line ranges in a hunk header: usually the enclosing function. */
Slice heading_of_hunk(Slice header);
