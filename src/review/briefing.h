/* What the Markdown export of a review says around its threads, so that a reader who has nothing
 * else, such as an agent, can act on them. */
#pragma once

#include "review/notes.h"

/* Both take the open notes, of which there is at least one. */
void briefing_add_opening(const Snapshot *snapshot, const Notes *notes, Buffer *out);
void briefing_add_closing(const Snapshot *snapshot, const Notes *notes, Buffer *out);
