/* The state of the full-screen viewer, which the modules beside this one share. */
#pragma once

#include "app/prompt.h"
#include "review/placement.h"
#include "source/session.h"
#include "source/watch.h"
#include "term/screen.h"
#include "view/layout/tree.h"
#include "view/move/finder.h"
#include "view/move/search.h"
#include "view/move/seek.h"

typedef enum { MODE_DIFF, MODE_HELP, MODE_SEARCH, MODE_FINDER, MODE_NOTE, MODE_NOTE_LIST } Mode;

/* A move that may take long, or need input that has not come. It is pursued in slices. */
typedef enum {
    GOAL_NONE,
    GOAL_SCROLL,
    GOAL_CURSOR,
    GOAL_END,
    GOAL_LINE,
    GOAL_PERCENT,
    GOAL_SEEK,
    GOAL_MATCH,
    GOAL_NOTE
} GoalKind;
typedef enum { GOAL_REACHED, GOAL_BUSY, GOAL_STARVED } GoalState;

typedef struct {
    GoalKind kind;
    bool forward;
    size_t count;
    SeekTarget target;
    size_t passed;
    size_t file; /* the next to look in for a note */
    GoalState state;
    int64_t started;
} Goal;

/* Where things are on the screen. */
typedef struct {
    size_t columns, rows;
    size_t top, height; /* of the content, between the two bars */
    size_t left;        /* of the content, after the tree */
} Geometry;

typedef struct {
    Search *search;
    Buffer pattern; /* the last one that was entered */
    History history;
    bool forward;
    Viewport origin; /* where the prompt was opened */
    size_t origin_shift;
    Error mistake; /* in the pattern being typed */
    Scan scan;
    Match start, match;
    bool wrapped, counting;
    RowPos match_at; /* the cursor, when it was put on `match` */
    size_t ordinal;
} Searching;

typedef struct {
    int64_t id;
    size_t file; /* NONE if the note is on no file here */
    NoteState state;
    NoteRange range;
} ListedNote;

typedef struct {
    Review store;
    History drafts;
    VEC(DeletedNote) deleted;
    VEC(ListedNote) list;
    /* The note being written: a new one on `place`, or the one with `id`. */
    int64_t id;
    Buffer path;
    Side side;
    NoteRange range;
    KeptVersion version;
    Mode return_to;
    Buffer failed;  /* its text, if saving that has just failed */
    Buffer unsaved; /* text that could not be stored, to print on exit */
} Reviewing;

/* Owns all but the configuration and the input. */
typedef struct {
    Config *config;
    const Input *input;
    Tty tty;
    Abilities abilities;
    Theme theme;
    Screen *screen;
    int signal_fd;
    Geometry geometry;
    Session *session;

    Mode mode;
    Prompt prompt;
    size_t count; /* typed before a key; 0 if none was */
    Goal goal;
    Error message;
    bool message_is_warning;
    bool dirty, quits, touched;

    bool shows_tree, tree_has_focus, uses_mouse;
    TreePos tree_top;
    size_t list_top, list_choice; /* in the help, the finder or the list of notes */
    Finder finder;
    Searching searching;
    Reviewing reviewing;

    Session *reloading;
    bool reloads_by_itself;
    int64_t reload_started;
    Error reload_error; /* shown until a reload succeeds */
    Watch watch;

    RowPos drawn_top;
    Row row;
    TextBox footer;
} App;

__attribute__((format(printf, 2, 3))) void app_say(App *app, const char *format, ...);
void app_warn(App *app, const char *text);
/* Fits the view to the terminal and the tree, keeping the place. */
void app_layout(App *app);
void app_load_theme(App *app);
/* After a resize, or after screen_leave. */
void app_resume_screen(App *app);

/* The current line's item if it belongs to a file; otherwise says so. */
bool app_file_item(App *app, Item *item);
/* The file that the cursor is in or, between files, comes to next. NONE if there are none. */
size_t app_current_file(App *app);
void app_go_to_file(App *app, size_t file);

static inline View *app_view(const App *app) {
    return app->session->view;
}

static inline Viewport *app_viewport(const App *app) {
    return &app->session->viewport;
}

static inline bool app_has_prompt(const App *app) {
    return app->mode == MODE_SEARCH || app->mode == MODE_FINDER || app->mode == MODE_NOTE;
}
