/* Every action, with its default keys. The one table also makes the help and the palette. */
#pragma once

#include "app/action.h"

/* Ends with an empty group. */
extern const ActionGroup action_groups[];
