#include "review/upstream_conflict.h"

void upstream_conflicts_free(UpstreamConflicts *conflicts) {
    for (size_t i = 0; i < conflicts->len; i++) {
        free(conflicts->at[i].path);
        buffer_free(&conflicts->at[i].words);
        buffer_free(&conflicts->at[i].upstream);
        buffer_free(&conflicts->at[i].reviewed);
        buffer_free(&conflicts->at[i].now);
    }
    vec_free(conflicts);
}

UpstreamConflict *upstream_conflicts_add(UpstreamConflicts *conflicts, const char *path) {
    UpstreamConflict conflict = {.path = strdup(path)};
    if (conflict.path && vec_push(conflicts, conflict))
        return vec_last(conflicts);
    free(conflict.path);
    return NULL;
}

bool upstream_conflicts_tell(UpstreamConflicts *conflicts, const char *path, const char *words,
                             const char *name) {
    UpstreamConflict *conflict = upstream_conflicts_add(conflicts, path);
    if (conflict)
        buffer_printf(&conflict->words, "%s%s", words, name);
    return conflict && !conflict->words.failed;
}

static int by_place(const void *a, const void *b) {
    const UpstreamConflict *left = a;
    const UpstreamConflict *right = b;
    int order = strcmp(left->path, right->path);
    return order ? order : (left->line > right->line) - (left->line < right->line);
}

void upstream_conflicts_sort(UpstreamConflicts *conflicts) {
    if (conflicts->len > 0)
        qsort(conflicts->at, conflicts->len, sizeof *conflicts->at, by_place);
}

Span upstream_conflicts_in(const UpstreamConflicts *conflicts, Slice path) {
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
