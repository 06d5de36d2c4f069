/* The input's commits, one to a row, narrowed by what is typed. */
#pragma once

#include "app/action.h"

void act_list_commits(const Call *call);
