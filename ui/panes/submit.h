/* The preview of what a review would send to its pull request, and the question whether to. */
#pragma once

#include "app/action.h"

void act_submit(const Call *call);
