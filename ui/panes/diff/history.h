/* The actions that open another commit over a diff, and go back. */
#pragma once

#include "app/action.h"

void act_blame(const Call *call);
/* A count chooses among the parents, or among the commits that the line names. */
void act_parent(const Call *call);
void act_open_commit(const Call *call);
void act_back(const Call *call);
