/* Every option, in one table that serves flags, the configuration file and --help. */
#pragma once

#include "cli/less_habits.h"
#include "view/layout/row.h"
#include "view/view.h"

typedef enum {
    PURPOSE_VIEW,
    PURPOSE_PRINT,
    PURPOSE_JSON,
    PURPOSE_NUMSTAT,
    PURPOSE_COLOR_ONLY,
    PURPOSE_ADD_NOTE,
    PURPOSE_NOTES,
    PURPOSE_RESOLVE_NOTE,
    PURPOSE_REOPEN_NOTE,
    PURPOSE_DELETE_NOTE,
    PURPOSE_UNDO_DISCARD,
    PURPOSE_DISCARDS,
    PURPOSE_REPLY,
    PURPOSE_APPLY_SUGGESTION,
    PURPOSE_VERDICT,
    PURPOSE_IMPORT_NOTES,
    PURPOSE_FINISH_ROUND,
    PURPOSE_REVIEWS,
    PURPOSE_CLOSE_REVIEW,
    PURPOSE_SUBMIT,
    PURPOSE_HELP,
    PURPOSE_VERSION,
} Purpose;

/* Whether it reads a diff, to view it or to write it out. */
static inline bool purpose_reads_diff(size_t purpose) {
    return purpose == PURPOSE_VIEW || purpose == PURPOSE_PRINT || purpose == PURPOSE_JSON ||
           purpose == PURPOSE_NUMSTAT || purpose == PURPOSE_COLOR_ONLY;
}

typedef enum { PAGING_AUTO, PAGING_ALWAYS, PAGING_NEVER, PAGING_DIFFS } Paging;
typedef enum { BACKGROUND_AUTO, BACKGROUND_DARK, BACKGROUND_LIGHT } Background;
/* Only the option is ever DEPTH_MONO: no colour, but attributes wherever the output goes. */
typedef enum { DEPTH_AUTO, DEPTH_24BIT, DEPTH_256, DEPTH_16, DEPTH_MONO, DEPTH_NONE } Depth;

enum { OPTION_TEXT_BYTES = 4096, DEFAULT_CONTEXT = 3, MOST_CHOICES = 6 };

/* A choice is held as a value of its enum. */
typedef struct {
    size_t purpose, layout, mechanical, highlight, paging, background, depth, space, notes_format;
    size_t context; /* NONE unless it was given */
    size_t tab_width, width;
    size_t wrap, numbers, syntax, moved, fold, tree, mouse, ascii, watch;
    size_t staged, untracked;
    size_t keeps_screen, ignores_case, numbers_text;
    char theme[OPTION_TEXT_BYTES], config[OPTION_TEXT_BYTES], editor[OPTION_TEXT_BYTES];
    size_t since, round; /* --since-review was given, and its round or 0 */
    size_t by_commit, only_open, old_side, verdict;
    size_t picks_pull, submitted, is_dry_run, resends;
    bool is_review, is_pull;
    const char *warning; /* for the viewer to open with; or NULL */
    /* In argv, or NULL. */
    const char *range, *pull, *review_name, *commit, *suggestion, *mail_folder;
    const char *labels[SIDE_COUNT];
    char **operands; /* in argv, which options_parse reorders; ends with NULL */
    size_t operand_count;
    Opening opening;
    LessHabits habits; /* for text that is no diff */
    bool quits_on_interrupt;
    bool is_secure;    /* LESSSECURE is set: only looking is allowed */
    bool prints_folds; /* a flag asked for them, which the setting alone does not */
    bool is_command;   /* the operands followed "--" */
} Options;

typedef enum {
    OPTION_SWITCH,
    OPTION_FIXED,
    OPTION_CHOICE,
    OPTION_NUMBER,
    OPTION_TEXT,
    OPTION_WORD, /* as OPTION_TEXT, but it stays in argv */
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
    const char *heading;           /* of the group that it opens in --help */
    size_t meanings[MOST_CHOICES]; /* of each choice in `shape` */
} Option;

extern const Option options_table[];
extern const size_t options_count;

void options_init(Options *options);
bool options_parse(Options *options, int argc, char **argv, Error *error);
/* Sets an option from the configuration file. */
bool options_set(Options *options, const char *name, const char *value, Error *error);
void options_add_help(Buffer *out);

/* The value that follows `value` among the choices of the option with that name, and its word. */
size_t options_next_choice(const char *name, size_t value, Slice *word);
ViewOptions options_for_view(const Options *options);
