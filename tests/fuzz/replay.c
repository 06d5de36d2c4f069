/* Gives a fuzz target every file in a folder, so that any compiler can run it as a test. */
#include "io/file.h"
#include "target.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

static bool replay(const char *folder, const char *name) {
    Buffer path = {0}, input = {0};
    Error error;
    buffer_printf(&path, "%s/%s", folder, name);
    fprintf(stderr, "%s\n", buffer_text(&path));
    bool found = file_read(buffer_text(&path), SIZE_MAX - 1, &input, &error);
    /* An exact copy lets the sanitizer see a read past the end. */
    uint8_t *exact = found ? malloc(max_size(input.len, 1)) : NULL;
    bool ran = exact != NULL;
    if (ran)
        LLVMFuzzerTestOneInput(memcpy(exact, buffer_text(&input), input.len), input.len);
    else
        fprintf(stderr, "%s\n", found ? "out of memory" : error.text);
    free(exact);
    buffer_free(&input);
    buffer_free(&path);
    return ran;
}

int main(int argc, char **argv) {
    DIR *folder = argc == 2 ? opendir(argv[1]) : NULL;
    if (!folder) {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return EXIT_FAILURE;
    }
    size_t inputs = 0, replayed = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        inputs++;
        replayed += replay(argv[1], entry->d_name);
    }
    closedir(folder);
    return inputs && replayed == inputs ? EXIT_SUCCESS : EXIT_FAILURE;
}
