/* Committing what is staged, with git itself on the terminal. */
#pragma once

#include "app/action.h"

enum { COMMIT_NEW, COMMIT_AMENDED };
void act_commit(const Call *call);
