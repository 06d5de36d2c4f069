#include "forge/marker.h"

#include "review/writing.h"

#define OPENING "<!-- twain:"
#define CLOSING " -->"

void marker_add(Buffer *body, const char *uid, const char *thread) {
    if (body->len > 0)
        buffer_add_text(body, slice_ends(buffer_slice(body), CLOSING) ? "\n" : "\n\n");
    buffer_printf(body, OPENING "%s%s%s" CLOSING, uid, thread[0] ? " " : "", thread);
}

bool marker_take(Slice *body, Marker *marker) {
    Slice text = slice_trim(*body);
    size_t start = text.len;
    while (start > 0 && text.ptr[start - 1] != '\n')
        start--;
    Slice line = slice_from(text, start);
    if (!slice_skip(&line, OPENING) || !slice_chop(&line, CLOSING))
        return false;
    Slice uid = slice_cut(&line, ' ');
    if (!note_is_uid(uid))
        return false;
    *marker = (Marker){uid, line};
    *body = slice_trim(slice_head(text, start));
    return true;
}
