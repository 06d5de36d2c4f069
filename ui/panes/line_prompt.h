/* Asking for one line of text, on behalf of a diff. */
#pragma once

#include "app/action.h"
#include "app/prompt.h"

/* All of it must outlast the prompt. */
typedef struct {
    const char *label, *hint;
    History *history; /* or NULL */
    bool takes_one_key;
    /* If set, adds a hint that follows what has been typed. */
    void (*describe)(DiffPane *diff, Slice typed, Buffer *out);
    /* Called once the prompt has closed, unless it was cancelled. */
    void (*take)(DiffPane *diff, Slice line);
} LineQuestion;

/* Returns the prompt, or NULL when memory runs out. */
Prompt *line_prompt_open(DiffPane *diff, LineQuestion question);
