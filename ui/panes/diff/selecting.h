/* The actions that select, and copy. */
#pragma once

#include "app/action.h"
#include "base/buffer.h"
#include "base/error.h"

/* Puts the text, which it takes, on the clipboard, and says `success`. */
void selecting_copy(App *app, Buffer *text, const Error *success);

void act_select_lines(const Call *call);
void act_select_both_sides(const Call *call);
void act_select_words(const Call *call);
/* The argument is FORWARD for a word more, or BACKWARD. */
void act_stretch_words(const Call *call);
void act_other_side(const Call *call);

void act_copy(const Call *call);
/* The current line as "path:line" or, outside any file, the id of its commit. */
void act_copy_place(const Call *call);
