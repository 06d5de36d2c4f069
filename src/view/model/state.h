/* What is inside a view. Only src/view may include this. */
#pragma once

#include "origin/file_text.h"
#include "review/note_set.h"
#include "review/placement.h"
#include "view/model/arrangement.h"
#include "view/model/colouring.h"
#include "view/model/inner_fold.h"
#include "view/model/listing.h"
#include "view/model/pairing.h"
#include "view/model/survey.h"
#include "view/view.h"

/* What has been chosen for a file, or learnt about it from outside. */
typedef enum {
    STATE_FOLDED_BY_HAND = 1 << 0,
    STATE_OPENED_BY_HAND = 1 << 1,
    STATE_WHOLE = 1 << 2, /* every gap is expanded */
    STATE_NO_TEXT = 1 << 3,
} FileState;

/* Answers about a file that can be worked out again. */
typedef enum { MEMO_STARTS_FOLDED, MEMO_VIEWED, MEMO_MAY_HAVE_NOTES } Memo;

/* Context shown in the gap before input line `line`: after the previous hunk, and before the next.
 */
typedef struct {
    uint32_t line, below, above;
} Expansion;

typedef enum { FOLD_ALL_UNSET, FOLD_ALL_CLOSED, FOLD_ALL_OPEN } FoldAll;

/* Holds the text. */
typedef struct {
    size_t file;
    FileText *text;
    LexStates states[SIDE_COUNT];
    bool pinned; /* its lines are on show, so it must not be dropped */
    uint64_t used;
} KeptText;

/* Holds the set that the placements point into, which may no longer be the view's. */
typedef struct {
    size_t file;
    NoteSet *set;
    PlacedNotes placements;
} FileNotes;

typedef VEC(uint8_t) FileBits;

/* The folds of one file, and what they were made against. */
typedef struct {
    size_t file_after; /* 1 + the file, or 0 */
    size_t end, shape, unfoldings;
    bool has_survey, has_moves;
    VEC(InnerFold) folds;
} FileFolds;

/* Lines that were taken out of a fold. */
typedef struct {
    Span lines[SIDE_COUNT];
} Opened;

typedef struct {
    Arrangement arrangement;
    size_t shape, line_count; /* what it was made against */
    bool knows_moves;
} KeptArrangement;

enum { FILE_FOLDS_KEPT = 64, ARRANGEMENTS_KEPT = 32 };

/* What is known of input that is no diff. */
typedef struct {
    ListingKind kind;
    size_t judged_lines;
    Buffer name;
    bool is_named, has_sought_language;
    const Language *language;
    LexStates states; /* after each stretch of lines, from the first on */
    size_t next_line; /* and before the line that was last asked about */
    LexState next_state;
} ListingState;

/* All that may change under a const View. */
typedef struct {
    Reader reader;
    Reader spare_reader; /* so that reading a whole file leaves the lines on screen alone */
    Moved moved;
    Surveys surveys;
    size_t survey_wanted;     /* 1 + a line of that commit, or 0 */
    Languages *own_languages; /* for when syntax is not coloured */
    Pairings pairings;
    Arranger arranger;
    KeptArrangement arrangements[ARRANGEMENTS_KEPT];
    size_t arrangements_made;
    FileFolds file_folds[FILE_FOLDS_KEPT];
    Colouring colouring;
    StateChunk state_chunks[COLOURING_CHUNKS]; /* a survey leaves them filled for the rows */
    ListingState listing;
    FileBits memos;
    bool ran_out; /* of memory */
} Caches;

struct View {
    const Document *document;
    const Outline *outline;
    const Operand *compared;
    ViewOptions options;
    size_t width, columns, shift;
    bool split;
    Query *query;
    struct LineFilter *filter; /* owned; or NULL */
    size_t epoch;              /* changes whenever rows may have */
    size_t shape;              /* and this whenever lines may fall into other rows */
    size_t unfoldings;         /* and this whenever other rows must be kept out of folds */
    VEC(Opened) opened;

    FileBits file_states;
    FoldAll fold_all; /* for files that were not folded one by one since */
    VEC(Expansion) expansions;
    bool has_expansions;

    VEC(KeptText) texts;
    uint64_t text_clock;

    bool is_review, tracks_viewed;
    const Since *since; /* borrowed, if the diff is since a review; or NULL */
    int64_t made_at;    /* tells it from other views */
    NoteSet *notes;     /* held; or NULL */
    VEC(FileNotes) placed;
    size_t files_counted, viewed_count;

    Caches *caches;
    Reader *reader; /* in the caches */
    struct ItemLayout *layout;
};

unsigned view_state(const View *view, size_t file);
void view_set_state(View *view, size_t file, unsigned bits, bool on);

/* Gives `work_out`'s answer, which is remembered once the file is whole. */
bool view_memo(const View *view, size_t file, Memo memo, bool (*work_out)(const View *, size_t));
void view_forget_memos(View *view);
/* Says that other rows must be kept out of folds. */
void view_keep_more(View *view);

/* The moves in the commit that holds `line`, or NULL. */
const Moves *view_moves(const View *view, size_t line);
/* Its mechanical lines, or NULL. Valid until another commit's are asked for. */
const Survey *view_survey(const View *view, size_t line);
const Pairing *view_pairing(const View *view, size_t line);

/* NULL if the file's text is not at hand. Valid until a text is next put or dropped. */
KeptText *view_kept_text(const View *view, size_t file);
