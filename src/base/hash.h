/* The one hash function. Its values are stored with notes, so they must never change. */
#pragma once

#include "base/slice.h"

uint64_t hash_bytes(Slice bytes);
/* Continues a hash over another piece. */
uint64_t hash_more(uint64_t hash, Slice bytes);
