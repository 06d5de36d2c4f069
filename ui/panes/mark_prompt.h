/* The actions that ask for a mark's letter. */
#pragma once

#include "app/action.h"

void act_set_mark(const Call *call);
void act_go_to_mark(const Call *call);
