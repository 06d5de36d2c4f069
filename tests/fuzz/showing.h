/* For the targets that draw their input. */
#pragma once

#include "target.h"

/* Through the parser to rows. The last three bytes choose the width, options and chunking. */
void show_bytes(const uint8_t *data, size_t size);
