/* The pane that finds any action by its name, shows its keys, and runs it. */
#pragma once

#include "app/action.h"

void act_palette(const Call *call);
