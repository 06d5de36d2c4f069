/* Prompts that keep typing from being taken for commands. */
#pragma once

#include "app/app.h"

/* Called once, after the question has closed, or with "no" if twain ends first. */
typedef void Answered(App *app, void *subject, bool is_yes);

/* Asks a question that only a typed `y` accepts; any other key declines it. */
void confirm_ask(App *app, const char *question, Answered *answered, void *subject);
/* For a key that should have opened a prompt and cannot: says why, and takes the line even so. */
void confirm_refuse_line(App *app, const char *why);
/* The same, for a prompt that would have taken one key. */
void confirm_refuse_key(App *app, const char *why);
