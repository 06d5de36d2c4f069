/* All that the user chose: the configuration file, with the flags laid over it. */
#pragma once

#include "app/keymap.h"
#include "cli/user_commands.h"
#include "term/answers.h"
#include "term/theme.h"

/* Owns `folder` and `languages`. */
typedef struct {
    Options options;
    Keymap keymap;
    UserCommands commands;
    Palette colours;
    char *folder;         /* $XDG_CONFIG_HOME/twain, or NULL */
    Languages *languages; /* NULL without syntax colour */
    Error problem;        /* the first mistake in the user's files, which stops nothing; or empty */
} Config;

/* False for a mistake in the flags. */
bool config_load(Config *config, const ActionGroup *actions, int argc, char **argv, Error *error);
void config_free(Config *config);

/* Another set, for another thread; the caller frees it. NULL without syntax colour. */
Languages *config_new_languages(const Config *config);

/* Applies INI text to a configuration that holds the defaults. */
bool config_read(Config *config, const char *name, Slice text, Error *error);

/* `listed` is the depth that terminfo gives the terminal. */
Depth config_depth(const Config *config, Depth listed, Answers answers);
/* Whether it could change anything to ask the terminal for its depth, or its background. */
bool config_wants_depth(const Config *config, Depth listed);
bool config_wants_background(const Config *config, Depth listed);
/* Loads the chosen theme. `answered` is used unless the user named a background; a mistake goes to
 * config->problem. */
void config_theme(Config *config, Background answered, Depth depth, Theme *theme);
/* The same for text that cannot be recoloured later, and so must suit an unknown background.
 * Without colours it is plain, unless the output `takes_attributes` or the user asked for them. */
void config_printing_theme(Config *config, Depth listed, Answers answers, bool takes_attributes,
                           Theme *theme);
/* The first mistake in any of the user's files so far, or NULL. */
const char *config_problem(const Config *config);
