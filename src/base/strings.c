#include "base/strings.h"

void strings_add(Strings *strings, Slice text) {
    char *copy = vec_reserve(strings, 1) ? slice_dup(text) : NULL;
    if (copy)
        strings->at[strings->len++] = copy;
    else
        strings->failed = true;
}

void strings_add_all(Strings *strings, const Strings *others) {
    strings->failed |= others->failed;
    for (size_t i = 0; i < others->len; i++)
        strings_add(strings, slice_of(others->at[i]));
}

void strings_free(Strings *strings) {
    for (size_t i = 0; i < strings->len; i++)
        free(strings->at[i]);
    vec_free(strings);
    strings->failed = false;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings) {
    if (strings->len == 0)
        return;
    qsort(strings->at, strings->len, sizeof *strings->at, compare_strings);
    size_t kept = 1;
    for (size_t i = 1; i < strings->len; i++)
        if (strcmp(strings->at[i], strings->at[kept - 1]) == 0)
            free(strings->at[i]);
        else
            strings->at[kept++] = strings->at[i];
    strings->len = kept;
}

static int compare_with_slice(const void *slice, const void *string) {
    return slice_compare(*(const Slice *)slice, slice_of(*(char *const *)string));
}

bool strings_have(const Strings *strings, Slice text) {
    return strings->len > 0 &&
           bsearch(&text, strings->at, strings->len, sizeof *strings->at, compare_with_slice);
}

bool strings_cover(const Strings *strings, Slice path) {
    for (size_t i = 0; i < path.len; i++)
        if (path.ptr[i] == '/' && (strings_have(strings, slice_head(path, i)) ||
                                   strings_have(strings, slice_head(path, i + 1))))
            return true;
    return strings_have(strings, path);
}
