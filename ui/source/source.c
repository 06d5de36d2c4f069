#include "source/source.h"

#include "base/require.h"

void *source_new(const SourceType *type, size_t size, const char *name, Error *error) {
    Source *source = calloc(1, size);
    if (!source) {
        error_set(error, "out of memory");
        return NULL;
    }
    source->type = type;
    source->holders = 1;
    source->name = name;
    return source;
}

Source *source_hold(Source *source) {
    REQUIRE(source->holders > 0);
    source->holders++;
    return source;
}

void source_release(Source *source) {
    if (!source || --source->holders > 0)
        return;
    if (source->type->release)
        source->type->release(source);
    free(source);
}

bool source_always(const Source *source) {
    (void)source;
    return true;
}
