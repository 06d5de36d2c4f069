/* Any bytes, through the parser to rows. */
#include "showing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    show_bytes(data, size);
    return 0;
}
