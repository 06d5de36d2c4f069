/* What FILE:LINE means in a series that need not be applied here. */
#pragma once

#include "review/commands.h"

/* A new line is that of the last patch which shows it, and an old one that of the first. */
PatchLookup series_look_up;
