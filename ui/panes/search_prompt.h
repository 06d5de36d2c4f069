/* The prompt for a search, which shows the nearest match as the pattern is typed. */
#pragma once

#include "app/action.h"

/* The argument is BACKWARD or FORWARD. */
void act_search(const Call *call);
