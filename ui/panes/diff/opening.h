/* Starting somewhere other than the top, and following input as it grows. */
#pragma once

#include "app/action.h"
#include "cli/less_habits.h"

void opening_go(DiffPane *diff, Opening opening);

void act_follow(const Call *call);
