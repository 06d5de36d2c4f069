/* One commit of the repository, with its message. */
#pragma once

#include "git/blame.h"
#include "source/source.h"

Source *commit_source_new(const ObjectId *id, Error *error);
