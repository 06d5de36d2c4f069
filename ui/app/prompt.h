/* A line editor that moves and deletes by whole characters. */
#pragma once

#include "base/vec.h"
#include "term/key.h"

/* Earlier entries, oldest first. Owns them. */
typedef VEC(char *) History;

/* Zeroed at first. Owns its buffers and borrows the history. */
typedef struct {
    Buffer label, text;
    size_t cursor;
    size_t limit;     /* bytes */
    History *history; /* or NULL */
    bool is_multiline;
    size_t recalled;
    Buffer draft;  /* what was typed before going back in the history */
    bool has_lost; /* a character, for want of memory */
} Prompt;

typedef enum {
    PROMPT_IGNORED,
    PROMPT_MOVED,
    PROMPT_CHANGED,
    PROMPT_FULL,
    PROMPT_NO_MEMORY,
    PROMPT_ACCEPTED,
    PROMPT_CANCELLED
} PromptResult;

void prompt_open(Prompt *prompt, Slice label, Slice text, size_t limit, History *history);
void prompt_free(Prompt *prompt);
void prompt_set(Prompt *prompt, Slice text);
PromptResult prompt_key(Prompt *prompt, KeyCode key);
/* Whether the key that gave `result` was Backspace in an empty prompt. */
bool prompt_is_backed_out_of(const Prompt *prompt, PromptResult result, KeyCode key);
/* Whether a key with Alt means something, rather than being Escape and then that key. */
bool prompt_takes_alt(KeyCode key);
PromptResult prompt_insert(Prompt *prompt, KeyCode point);

void history_add(History *history, Slice text);
void history_free(History *history);
