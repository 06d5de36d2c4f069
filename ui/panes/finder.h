/* The pane that finds a file by a fuzzy name. */
#pragma once

#include "app/action.h"

void act_find_file(const Call *call);
