/* A document as it is being looked at: the options, folds and expanded context. It has no position;
 * see move/viewport.h for that.
 *
 * Whatever takes a const View changes nothing that can be seen, though it may fill caches, so only
 * one thread may use a view. Nothing here waits: what needs git or the notes database is handed in
 * (model/file_texts.h, model/annotations.h), and until then the rows do without. */
#pragma once

#include "base/side.h"
#include "diff/compare.h"
#include "patch/reader.h"
#include "syntax/languages.h"
#include "view/model/query.h"
#include "words/marks.h"

typedef enum { LAYOUT_AUTO, LAYOUT_UNIFIED, LAYOUT_SPLIT } Layout;
enum { SPLIT_FROM_COLUMNS = 160 };

/* What becomes of mechanical changes. */
typedef enum { TREAT_PLAINLY, TREAT_QUIETLY, TREAT_BY_FOLDING } Treatment;

typedef struct {
    Layout layout;
    Treatment mechanical;
    Highlight highlight;
    SpaceMode space;
    size_t tab_width;
    bool wrap, ascii, moved, fold_generated;
    bool hides_numbers;
    bool numbers_text;      /* that is no diff */
    bool ignores_case;      /* even if a pattern has a capital */
    bool knows_listings;    /* such as a blame, which is otherwise plain text */
    bool folds;             /* false when printing, where nobody could open one */
    bool prints_folds;      /* of mechanical changes, all the same */
    bool hides_counts;      /* of the last file, which is being printed before all of it has come */
    bool takes_open_commit; /* the producer has paused, so its moves are found as it stands */
    bool defers_moves;      /* of long commits, which the first screen does not wait for */
} ViewOptions;

/* Whether the look of a line can depend on the rest of its commit. */
static inline bool options_span_commits(ViewOptions options) {
    return options.moved || options.mechanical != TREAT_PLAINLY;
}

typedef struct View View;

/* Borrows the document, the languages (NULL for no syntax colour) and the two compared operands
 * (NULL unless our engine made the diff). NULL when memory runs out. */
View *view_new(const Document *document, ViewOptions options, Languages *languages,
               const Operand *compared);
void view_free(View *view);

const Document *view_document(const View *view);
const Outline *view_outline(const View *view);
const File *view_file(const View *view, size_t file);
/* Its lines last only until the view is next used. */
Reader *view_reader(const View *view);

ViewOptions view_options(const View *view);
void view_set_options(View *view, ViewOptions options);

/* The content gets `width` columns of a terminal that has `columns`, which choose the layout. */
void view_set_width(View *view, size_t width, size_t columns);
bool view_has_width(const View *view, size_t width, size_t columns);
size_t view_width(const View *view);
/* Whether the layout is side by side, and whether one file is drawn so. */
bool view_is_split(const View *view);
bool view_splits(const View *view, size_t file);

/* Columns scrolled sideways. */
size_t view_shift(const View *view);
void view_set_shift(View *view, size_t shift);

/* Marks the matches of `query`, which it borrows, or of none. */
void view_show_matches(View *view, Query *query);

/* A long commit's mechanical changes are found in steps, after a view that can fold has asked for
 * them; until then its lines are drawn plainly. A step that finishes it returns true. */
bool view_awaits_survey(const View *view);
bool view_survey_step(View *view);
/* Does a little of what the commits soon after `line` would make their first frame wait for. False
 * when nothing is left. */
bool view_survey_ahead(View *view, size_t line);

/* NULL, or why some rows may be incomplete. */
const char *view_problem(const View *view);
