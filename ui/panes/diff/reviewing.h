/* Viewed files, and what a diff pane does only in a review: rounds, and the ways to look at one. */
#pragma once

#include "app/action.h"
#include "base/vec.h"

typedef struct {
    size_t file;
    bool viewed;
} PendingMark;

/* Marks on the view on screen that may not have been stored yet, oldest first. */
typedef VEC(PendingMark) PendingMarks;

#define NO_REVIEW "this is no review; open one with: twain --review"

/* Whether the pane shows a review; if not, it says how to open one. */
bool reviewing_is_on(const DiffPane *diff);
/* In a review that was left half read, goes to the next file that is not viewed. */
void reviewing_resume(DiffPane *diff);

void act_viewed(const Call *call);
void act_by_commit(const Call *call);
/* A count chooses the round. */
void act_since_review(const Call *call);
void act_finish_round(const Call *call);
