/* Any bytes, as the JSON that --import-notes takes, and out again in each format. */
#include "desk.h"

#include "review/commands.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice json = {(const char *)data, size};
    Review review = desk_open();
    Error error;
    size_t added = 0;
    if (notes_import(&review, json, &added, &error) && added > 0)
        desk_check_notes(&review);
    desk_close(&review);
    return 0;
}
