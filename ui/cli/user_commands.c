#include "cli/user_commands.h"

#include "term/key.h"

#include <stdio.h>

const char *user_command_fact_name(Fact fact) {
    static const char *const names[FACT_COUNT] = {[FACT_COMMIT] = "commit",
                                                  [FACT_FILE] = "file",
                                                  [FACT_LINE] = "line",
                                                  [FACT_PATCH] = "patch"};
    return names[fact];
}

static Fact take_fact(Slice *rest) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        Slice after = *rest;
        if (slice_skip(&after, "{") && slice_skip(&after, user_command_fact_name(fact)) &&
            slice_skip(&after, "}")) {
            *rest = after;
            return fact;
        }
    }
    return FACT_COUNT;
}

/* Nothing is put between quotes, since what is quoted is usually a script for a shell. False if a
 * quote is not closed. */
static bool split(Slice rest, const char *const facts[FACT_COUNT], bool needs[FACT_COUNT],
                  Strings *out) {
    Buffer word = {0};
    bool is_closed = true;
    while (is_closed && (rest = slice_trim(rest)).len > 0) {
        buffer_clear(&word);
        while (is_closed && rest.len > 0 && !is_blank(rest.ptr[0])) {
            Fact fact = take_fact(&rest);
            if (fact != FACT_COUNT) {
                needs[fact] = true;
                buffer_add_text(&word, facts[fact]);
                continue;
            }
            char first = rest.ptr[0];
            bool is_quote = first == '"' || first == '\'';
            rest = slice_from(rest, 1);
            is_closed = !is_quote || slice_find_byte(rest, first) != NONE;
            buffer_add(&word, is_quote ? slice_cut(&rest, first) : (Slice){&first, 1});
        }
        strings_add(out, buffer_slice(&word));
        out->failed |= word.failed;
    }
    buffer_free(&word);
    return is_closed;
}

void user_command_expand(const UserCommand *command, const char *const facts[FACT_COUNT],
                         Strings *out) {
    split(slice_of(command->text), facts, (bool[FACT_COUNT]){0}, out);
}

static bool read_command(UserCommand *command, Slice rest, Error *error) {
    for (;; rest = slice_trim(slice_from(rest, 1)))
        if (slice_starts(rest, "|"))
            command->takes_input = command->needs[FACT_PATCH] = true;
        else if (slice_starts(rest, "!"))
            command->pauses = true;
        else
            break;
    snprintf(command->text, sizeof command->text, "%.*s", SLICE_ARGS(rest));
    Strings words = {0};
    bool is_closed =
        split(rest, (const char *[FACT_COUNT]){"{", "{", "{", "{"}, command->needs, &words);
    bool ok = !is_closed                 ? fail_with(error, "a quote is not closed")
              : words.failed             ? fail_memory(error)
              : words.len == 0           ? fail_with(error, "write KEY = PROGRAM ARGUMENT...")
              : strchr(words.at[0], '{') ? fail_with(error, "the program cannot come from the diff")
                                         : true;
    if (ok)
        snprintf(command->name, sizeof command->name, "run-%s",
                 slice_basename(slice_of(words.at[0])).ptr);
    strings_free(&words);
    return ok;
}

bool user_commands_add(UserCommands *commands, const char *keys, const char *value, Error *error) {
    if (commands->len == MOST_COMMANDS)
        return fail_with(error, "more than %d commands", MOST_COMMANDS);
    if (!key_parse(slice_of(keys), &(KeyCode){0}))
        return fail_with(error, "unknown key '%s'; write KEY = PROGRAM ARGUMENT...", keys);
    UserCommand *command = &commands->at[commands->len];
    *command = (UserCommand){0};
    snprintf(command->keys, sizeof command->keys, "%s", keys);
    if (!read_command(command, slice_trim(slice_of(value)), error))
        return false;
    commands->rows[commands->len] = (Action){.name = command->name,
                                             .keys = command->keys,
                                             .help = command->text,
                                             .argument = (int)commands->len,
                                             .scope = IN_DIFF};
    commands->len++;
    return true;
}
