/* The actions that change how a diff is shown, and how much of it. */
#pragma once

#include "app/action.h"

void act_layout(const Call *call);
void act_wrap(const Call *call);
void act_numbers(const Call *call);
void act_ignore_case(const Call *call);
void act_whitespace(const Call *call);
void act_mechanical(const Call *call);
void act_highlight(const Call *call);
void act_fold(const Call *call);
void act_fold_all(const Call *call);

enum { EXPAND_NEARBY, EXPAND_WHOLE_FILE };
void act_expand(const Call *call);
