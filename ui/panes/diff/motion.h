/* A diff pane's move that may take long, or need input, text or notes that have not come. It is a
 * job, and each pane has one at a time. */
#pragma once

#include "app/action.h"
#include "app/job.h"
#include "panes/diff/marks.h"
#include "view/model/item.h"

typedef enum {
    MOTION_ARRIVED,
    MOTION_BUSY,
    MOTION_STARVED, /* of input */
    MOTION_WAITING, /* for a task */
} MotionState;

typedef struct Motion Motion;

typedef struct {
    MotionState (*step)(DiffPane *diff, Motion *motion);
    /* Optional. Only `arrive` may start another job that is awaited, or open a pane. */
    void (*arrive)(DiffPane *diff, const Motion *motion);
    void (*interrupt)(DiffPane *diff);
    /* Optional; without it, the status line says how much has been read. */
    void (*describe)(const DiffPane *diff, Buffer *out);
    bool follows_input;   /* to its end, which is shown as it comes */
    bool outlasts_reload; /* it holds no place in the view */
    bool holds_quit;      /* as in Job */
    bool is_jump;         /* so that the place before it is marked */
} MotionType;

/* Its kind gives the fields their meaning. */
struct Motion {
    Job job;
    const MotionType *type;
    int argument;
    size_t count;
    size_t progress;
    Item item;
    Mark origin;         /* of a jump */
    uint64_t drawn_size; /* of the input, at the last frame */
};

/* Replaces any that is under way. Unless it `is_awaited`, keys and frames go on beside it. */
void motion_start(DiffPane *diff, Motion motion, bool is_awaited);
void motion_stop(DiffPane *diff);
void motion_before_frame(DiffPane *diff);

/* What a motion that has run out of rows does next. */
MotionState motion_unless_more_comes(const DiffPane *diff, bool forward);
