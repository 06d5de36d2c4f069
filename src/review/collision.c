#include "review/collision.h"

void collisions_free(Collisions *conflicts) {
    for (size_t i = 0; i < conflicts->len; i++) {
        free(conflicts->at[i].path);
        buffer_free(&conflicts->at[i].words);
        buffer_free(&conflicts->at[i].upstream);
        buffer_free(&conflicts->at[i].reviewed);
        buffer_free(&conflicts->at[i].now);
    }
    vec_free(conflicts);
}

Collision *collisions_add(Collisions *conflicts, const char *path) {
    Collision conflict = {.path = strdup(path)};
    if (conflict.path && vec_push(conflicts, conflict))
        return vec_last(conflicts);
    free(conflict.path);
    return NULL;
}

bool collisions_tell(Collisions *conflicts, const char *path, const char *words, const char *name) {
    Collision *collision = collisions_add(conflicts, path);
    if (collision)
        buffer_printf(&collision->words, "%s%s", words, name);
    return collision && !collision->words.failed;
}

static int by_place(const void *a, const void *b) {
    const Collision *left = a;
    const Collision *right = b;
    int order = strcmp(left->path, right->path);
    return order ? order : (left->line > right->line) - (left->line < right->line);
}

void collisions_sort(Collisions *conflicts) {
    if (conflicts->len > 0)
        qsort(conflicts->at, conflicts->len, sizeof *conflicts->at, by_place);
}

Span collisions_in(const Collisions *conflicts, Slice path) {
    size_t low = 0;
    for (size_t high = conflicts->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (slice_compare(slice_of(conflicts->at[middle].path), path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    size_t end = low;
    while (end < conflicts->len && slice_is(path, conflicts->at[end].path))
        end++;
    return (Span){low, end};
}
