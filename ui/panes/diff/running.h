/* Running the programs of [commands] on what the cursor is at. */
#pragma once

#include "cli/config.h"

/* Makes them actions, with their keys. */
void running_bind_commands(Config *config);
