/* The scratch repository's uncommitted changes, seen and acted on as the viewer does. */
#pragma once

#include "support/support.h"

#include "stage/plan.h"
#include "stage/undo.h"
#include "view/move/picking.h"

/* Every path with its kind, permissions and bytes; and every entry of the index. */
#define FILES                                                                                      \
    "find . -name .git -prune -o ! -type d -printf '%p %m %l\\n' -type f -exec cksum {} + | sort"
#define ENTRIES "git ls-files -sv && git diff --cached --name-only"

typedef struct {
    Git git;
    size_t context;
    ViewOptions options;
    bool looks_only_when_told;
    Strings opened;
    Buffer text;
    Document document;
    int64_t drawn_at;
    Viewport viewport;
    VEC(Done) history;
    Error error;
} WorkTree;

/* Makes the repository `repo` and enters it, runs `before`, commits, runs `after`, and looks. */
void tree_make(WorkTree *tree, const char *before, const char *after);
void tree_free(WorkTree *tree);
void tree_look(WorkTree *tree);
/* Puts the cursor on the first line of a section's text that is `line`. */
void tree_go(WorkTree *tree, Section section, const char *line);
/* Selects from there to the next line that is `last`. */
void tree_select(WorkTree *tree, Section section, const char *first, const char *last);
void tree_go_to_file(WorkTree *tree, Section section, const char *path);
void tree_go_to_section(WorkTree *tree, Section section);

bool tree_plan(WorkTree *tree, Deed deed, Step *step);
/* Both look again, unless `looks_only_when_told`, and leave the cause of a failure in `error`. */
bool tree_act(WorkTree *tree, Deed deed);
bool tree_undo(WorkTree *tree);
#define assert_done(tree, attempt) assert_string_equal((attempt) ? "" : (tree)->error.text, "")
#define assert_not_done(tree, attempt, why)                                                        \
    assert_contains((attempt) ? "it was done" : (tree)->error.text, why)

/* For a test whose WorkTree is called `tree`. */
#define STAGE() assert_done(&tree, tree_act(&tree, DEED_STAGE))
#define DISCARD() assert_done(&tree, tree_act(&tree, DEED_DISCARD))
#define UNDO() assert_done(&tree, tree_undo(&tree))
