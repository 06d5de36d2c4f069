/* Where the diff comes from, as the command line names it. */
#pragma once

#include "cli/options.h"

typedef enum { INPUT_STDIN, INPUT_FILE, INPUT_COMPARE, INPUT_COMMAND } InputKind;

/* Owns the repository and the buffers. It points into itself, so it must not be moved. */
typedef struct {
    InputKind kind;
    const char *path;
    const char *const *argv;
    bool is_uncommitted; /* the command is our own `git diff` */
    Operand operands[2];
    CompareOptions compare;
    Repo repo;
    Origin origin;

    Buffer piped[2]; /* a pipe can be read only once, and we may need its text again */
    Slice piped_text[2];
    const char *git_argv[16];
    Buffer base, prefix;
    char context_flag[24];
} Input;

/* False, with an empty error, when there is nothing to show but the usage. */
bool input_open(Input *input, const Options *options, Error *error);
void input_free(Input *input);
bool input_can_reload(const Input *input);

/* Compares the operands, writing the patch to standard output and problems to standard error.
 * Returns diff's exit status. */
int input_write_comparison(const Input *input);
