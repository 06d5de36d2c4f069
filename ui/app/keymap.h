/* Named actions and the keys bound to them. The one list also makes the help. */
#pragma once

#include "base/error.h"
#include "term/key.h"

/* X(constant, name, default keys, help, the heading that it opens or NULL) */
/* clang-format off */
#define ACTIONS(X) \
    X(DOWN, "down", "j Down Enter Ctrl-N Ctrl-E Ctrl-J", "one line down", "Moving") \
    X(UP, "up", "k Up Ctrl-P Ctrl-Y Ctrl-K", "one line up", NULL) \
    X(CURSOR_DOWN, "cursor-down", "+ = Shift-Down", "move only the current line down", NULL) \
    X(CURSOR_UP, "cursor-up", "- Shift-Up", "move only the current line up", NULL) \
    X(PAGE_DOWN, "page-down", "Space f PgDn Ctrl-F Ctrl-V", "one screen down", NULL) \
    X(PAGE_UP, "page-up", "b PgUp Ctrl-B Alt-v", "one screen up", NULL) \
    X(HALF_DOWN, "half-down", "d Ctrl-D", "half a screen down", NULL) \
    X(HALF_UP, "half-up", "u Ctrl-U", "half a screen up", NULL) \
    X(TOP, "top", "g < Home", "the start, or line N of the input", NULL) \
    X(BOTTOM, "bottom", "G > End", "the end, or line N of the input", NULL) \
    X(PERCENT, "percent", "% p", "N percent of the way", NULL) \
    X(LEFT, "left", "Left", "scroll left, or to the old pane", NULL) \
    X(RIGHT, "right", "Right", "scroll right, or to the new pane", NULL) \
    X(LINE_START, "line-start", "^", "the start of a long line", NULL) \
    X(LINE_END, "line-end", "$", "the end of a long line", NULL) \
    X(NEXT_CHANGE, "next-change", ".", "next change", "Jumping") \
    X(PREVIOUS_CHANGE, "previous-change", ",", "previous change", NULL) \
    X(NEXT_HUNK, "next-hunk", "]", "next hunk", NULL) \
    X(PREVIOUS_HUNK, "previous-hunk", "[", "previous hunk", NULL) \
    X(NEXT_FILE, "next-file", "}", "next file", NULL) \
    X(PREVIOUS_FILE, "previous-file", "{", "previous file", NULL) \
    X(NEXT_COMMIT, "next-commit", "J", "next commit", NULL) \
    X(PREVIOUS_COMMIT, "previous-commit", "K", "previous commit", NULL) \
    X(MOVED, "moved", "m", "the other end of moved code", NULL) \
    X(FIND_FILE, "find-file", "F Ctrl-T", "find a file by name", NULL) \
    X(SEARCH, "search", "/", "search down", NULL) \
    X(SEARCH_BACK, "search-back", "?", "search up", NULL) \
    X(NEXT_MATCH, "next-match", "n", "next match", NULL) \
    X(PREVIOUS_MATCH, "previous-match", "N", "previous match", NULL) \
    X(LAYOUT, "layout", "s", "side by side, or unified", "Showing") \
    X(WRAP, "wrap", "w", "wrap, or scroll sideways", NULL) \
    X(HIGHLIGHT, "highlight", "i", "highlight words, middle or none", NULL) \
    X(TREE, "tree", "t", "show or hide the file tree", NULL) \
    X(FOCUS, "focus", "Tab", "move between tree and diff", NULL) \
    X(FOLD, "fold", "z", "fold or open this file", NULL) \
    X(FOLD_ALL, "fold-all", "Z", "fold or open every file", NULL) \
    X(EXPAND, "expand", "o", "more context here", NULL) \
    X(EXPAND_FILE, "expand-file", "O", "the whole file, or only its hunks", NULL) \
    X(MOUSE, "mouse", "M", "switch the mouse off or on", NULL) \
    X(SELECT, "select", "v", "select lines", "Selecting") \
    X(SELECT_WORDS, "select-words", "V", "select words; arrows move", NULL) \
    X(MORE_WORDS, "more-words", "L Shift-Right", "one word more", NULL) \
    X(FEWER_WORDS, "fewer-words", "H Shift-Left", "one word fewer", NULL) \
    X(SIDE, "side", "a", "the old side, or the new", NULL) \
    X(COPY, "copy", "y", "copy the code", NULL) \
    X(COPY_PLACE, "copy-place", "Y", "copy path:line", NULL) \
    X(EDIT, "edit", "e", "open the editor at this line", NULL) \
    X(NOTE, "note", "c", "write a note", "Reviewing") \
    X(NOTE_IN_EDITOR, "note-in-editor", "C", "write a note in the editor", NULL) \
    X(EDIT_NOTE, "edit-note", "E", "edit this note", NULL) \
    X(RESOLVE_NOTE, "resolve-note", "R", "resolve or reopen this note", NULL) \
    X(DELETE_NOTE, "delete-note", "D", "delete this note", NULL) \
    X(UNDO, "undo", "U", "bring back a deleted note", NULL) \
    X(NEXT_NOTE, "next-note", ")", "next note", NULL) \
    X(PREVIOUS_NOTE, "previous-note", "(", "previous note", NULL) \
    X(LIST_NOTES, "list-notes", "l", "list the notes", NULL) \
    X(VIEWED, "viewed", "x", "mark this file viewed, or not", NULL) \
    X(RELOAD, "reload", "r", "reload the files or command", NULL) \
    X(CANCEL, "cancel", "Esc Ctrl-C", "stop reading; clear what is marked", "Other") \
    X(REDRAW, "redraw", "Ctrl-L Ctrl-R", "redraw", NULL) \
    X(SUSPEND, "suspend", "Ctrl-Z", "suspend", NULL) \
    X(HELP, "help", "h F1", "this help", NULL) \
    X(QUIT, "quit", "q Q", "quit", NULL)
/* clang-format on */

#define AS_CONSTANT(constant, ...) ACTION_##constant,
typedef enum { ACTIONS(AS_CONSTANT) ACTION_COUNT } Action;
#undef AS_CONSTANT

typedef struct {
    const char *name, *keys, *help, *heading;
} ActionInfo;
extern const ActionInfo action_info[ACTION_COUNT];

enum { MOST_BINDINGS = 400 };

typedef struct {
    struct {
        KeyCode key;
        Action action;
    } bindings[MOST_BINDINGS];
    size_t count;
} Keymap;

void keymap_init(Keymap *keymap);
/* Gives the named action exactly `keys`, a list of names, taking them from any other action. */
bool keymap_bind(Keymap *keymap, const char *name, const char *keys, Error *error);
/* ACTION_COUNT if the key does nothing. */
Action keymap_action(const Keymap *keymap, KeyCode key);
/* Adds the names of the action's first `most` keys. */
void keymap_add_keys(const Keymap *keymap, Action action, size_t most, Buffer *out);
