/* The programs that [commands] binds to keys. No shell reads them, nor what is put into them. */
#pragma once

#include "app/action.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/strings.h"

enum { MOST_COMMANDS = 48, COMMAND_TEXT_BYTES = 200 };

typedef enum { FACT_COMMIT, FACT_FILE, FACT_LINE, FACT_PATCH, FACT_COUNT } Fact;

typedef struct {
    char name[COMMAND_TEXT_BYTES], keys[COMMAND_TEXT_BYTES];
    char text[COMMAND_TEXT_BYTES]; /* without the marks before it */
    bool takes_input, pauses;
    bool needs[FACT_COUNT];
} UserCommand;

/* Zeroed at first. The rows point into it, so it must not be moved. */
typedef struct {
    UserCommand at[MOST_COMMANDS];
    Action rows[MOST_COMMANDS + 1];
    size_t len;
} UserCommands;

/* Adds a row, with no handler yet, whose argument is the command's index. */
bool user_commands_add(UserCommands *commands, const char *keys, const char *value, Error *error);
/* Such as "file". */
const char *user_command_fact_name(Fact fact);
/* Adds its words, with the `facts` in the place of their names in braces. */
void user_command_expand(const UserCommand *command, const char *const facts[FACT_COUNT],
                         Strings *out);
