/* From the notes that the forge lacks to one review, and the preview of it. */
#pragma once

#include "base/strings.h"
#include "forge/forge.h"

/* All borrowed. */
typedef struct {
    const Comments *comments;
    const ForgeFiles *files;
    const Strings *delivered;
    const Notes *notes;
    ReviewVerdict verdict;
    bool is_verdict_given; /* the forge already has it, for this head */
} Packing;

/* Fills a zeroed parcel, and adds every word of it to `preview`, made safe. The session's review
 * must have the snapshot of the forge's head. */
void parcel_pack(Session *session, Packing packing, Parcel *parcel, Buffer *preview);
