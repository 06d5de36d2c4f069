/* What fills the screen, or asks for a line of text. Panes are a stack: the top one has the keys,
 * and wherever it has no operation to draw with, the one below shows through. */
#pragma once

#include "app/action.h"
#include "app/prompt.h"
#include "term/decoder.h"
#include "view/layout/row.h"

typedef struct Pane Pane;

/* All are optional. */
typedef struct {
    /* Takes a key before its action, which may be NULL, is run. False passes it on. An action
     * chosen by name comes with a key of 0. */
    bool (*key)(Pane *pane, KeyCode key, const Action *action, size_t count);
    /* The same, but earlier still, and even if LESSSECURE forbids the action. */
    bool (*harmless_key)(Pane *pane, KeyCode key, const Action *action, size_t count);
    /* Takes each key instead, if the pane has a prompt, with what that made of it. */
    void (*typed)(Pane *pane, PromptResult result, KeyCode key);
    void (*move)(Pane *pane, Move move, size_t count);
    /* The row counts from the top of the content. Without this, the wheel moves. */
    void (*mouse)(Pane *pane, Event event);
    /* Instead of that, for a pane that only has rows to choose. */
    void (*click)(Pane *pane, size_t y);
    /* Takes the cancel key. Without this, that closes the pane. */
    void (*cancel)(Pane *pane);

    /* Adapts to the geometry, before each frame and key. */
    void (*fit)(Pane *pane);
    /* Draws the content, and returns about how many rows that has to send. */
    size_t (*paint)(Pane *pane);
    /* The same, for a pane that only needs to fill each row in turn. */
    void (*paint_row)(Pane *pane, size_t y, Row *row);
    bool (*has_title)(const Pane *pane);
    void (*title)(const Pane *pane, Row *row);
    /* The two ends of the status line. Beside a prompt, only the right one shows. */
    void (*status)(const Pane *pane, Buffer *left, Buffer *right);
    /* NULL, or a problem to show in the status line for as long as it lasts. */
    const char *(*problem)(const Pane *pane);

    /* The names, between blanks, of the dozen actions with which the help opens. */
    const char *(*main_actions)(const Pane *pane);
    /* Frees what it owns beyond itself. The jobs that it owns are cancelled first. */
    void (*close)(Pane *pane);
    /* It does not speak of the diff below, which may therefore be reloaded under it. */
    bool is_independent;
} PaneType;

/* The first member of each kind's own struct. */
struct Pane {
    const PaneType *type;
    App *app;
    Pane *below;
    Prompt *prompt; /* set by a pane that asks for text */
    DiffPane *diff; /* set by a diff pane, to itself */
};

/* Puts a zeroed struct of `size` bytes on top. Says so, and returns NULL, when memory runs out. */
void *pane_push(App *app, const PaneType *type, size_t size);
/* Closes and frees the top pane, which this must be. */
void pane_pop(Pane *pane);
Pane *pane_on_top(const App *app);
/* Whether a pane above this one speaks of what it shows now. */
bool pane_is_held(const Pane *pane);
