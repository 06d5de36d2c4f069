/* A script as unified hunks. */
#pragma once

#include "diff/script.h"
#include "diff/writer.h"

void unified_write(const Script *script, size_t context, Writer *writer);
