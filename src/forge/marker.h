/* What twain sends ends with a line for each note in it: an HTML comment with the note's uid, which
 * forges keep and do not show. So the forge itself says what has arrived. */
#pragma once

#include "base/buffer.h"

typedef struct {
    Slice uid;
    Slice thread; /* the uid of the note that it answers, where the forge has no threads */
} Marker;

/* `thread` may be "". */
void marker_add(Buffer *body, const char *uid, const char *thread);
/* Takes the last marker off a body. False if it does not end with one. */
bool marker_take(Slice *body, Marker *marker);

static inline bool is_marked(const char *body) {
    Slice rest = slice_of(body);
    Marker marker;
    return marker_take(&rest, &marker);
}
