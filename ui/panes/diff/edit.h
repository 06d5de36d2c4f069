/* Opening the editor at the current line. */
#pragma once

#include "app/action.h"

void act_edit(const Call *call);
