#include "base/vec.h"

#include "base/slice.h"

enum { FIRST_CAPACITY = 16 };

void *vec_grow(void *at, size_t *cap, size_t len, size_t extra, size_t item_size) {
    size_t most = SIZE_MAX / 2 / item_size;
    if (len > most || extra > most - len)
        return at;
    size_t wanted = max_size(max_size(len + extra, *cap + *cap / 2), FIRST_CAPACITY);
    void *grown = realloc(at, wanted * item_size);
    if (!grown)
        return at;
    *cap = wanted;
    return grown;
}
