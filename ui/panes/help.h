/* The help pane, made from the keymap. */
#pragma once

#include "app/action.h"

void act_help(const Call *call);
