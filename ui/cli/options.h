/* Every option, in one table that serves flags, the configuration file and --help. */
#pragma once

#include "view/view.h"

typedef enum {
    TASK_VIEW,
    TASK_PRINT,
    TASK_JSON,
    TASK_NUMSTAT,
    TASK_COLOR_ONLY,
    TASK_ADD_NOTE,
    TASK_NOTES,
    TASK_RESOLVE_NOTE,
    TASK_REOPEN_NOTE,
    TASK_DELETE_NOTE,
    TASK_HELP,
    TASK_VERSION,
} Task;

typedef enum { PAGING_AUTO, PAGING_ALWAYS, PAGING_NEVER } Paging;
typedef enum { BACKGROUND_AUTO, BACKGROUND_DARK, BACKGROUND_LIGHT } Background;
typedef enum { DEPTH_AUTO, DEPTH_24BIT, DEPTH_256, DEPTH_16, DEPTH_NONE } Depth;

enum { OPTION_TEXT_BYTES = 4096, DEFAULT_CONTEXT = 3 };

/* A choice is held as the index of its word, which is the value of the matching enum. */
typedef struct {
    size_t task, layout, highlight, paging, background, depth, space, notes_format;
    size_t context, tab_width, width;
    size_t wrap, syntax, moved, fold, tree, mouse, ascii, watch;
    char theme[OPTION_TEXT_BYTES], config[OPTION_TEXT_BYTES];
    const char *labels[2];
    char **operands; /* in argv, which options_parse reorders; ends with NULL */
    size_t operand_count;
    bool is_command; /* the operands followed "--" */
} Options;

typedef enum {
    OPTION_SWITCH,
    OPTION_FIXED,
    OPTION_CHOICE,
    OPTION_NUMBER,
    OPTION_TEXT,
    OPTION_LABEL
} OptionType;

typedef struct {
    const char *name;
    char letter;
    bool flag_only; /* not a setting in the configuration file */
    OptionType type;
    size_t field;      /* an offset in Options */
    size_t value;      /* what a fixed option sets, or the largest number */
    const char *shape; /* its argument: a name, or choices between bars */
    const char *help;
    const char *heading; /* of the group that it opens in --help */

} Option;

extern const Option options_table[];
extern const size_t options_count;

void options_init(Options *options);
bool options_parse(Options *options, int argc, char **argv, Error *error);
/* Sets an option from the configuration file. */
bool options_set(Options *options, const char *name, const char *value, Error *error);
void options_add_help(Buffer *out);

ViewOptions options_for_view(const Options *options);
