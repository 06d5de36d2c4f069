/* The pane that lists every note, with the outdated ones and their quotes. */
#pragma once

#include "app/action.h"

void act_list_notes(const Call *call);
