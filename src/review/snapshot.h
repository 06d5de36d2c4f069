/* One review as it is at one moment: what is compared with what, and how that stands to what was
 * seen. It never changes once it is handed on, so threads may read it together. */
#pragma once

#include "review/register.h"
#include "review/replay.h"
#include "review/seen.h"

/* What of a review is shown. */
typedef enum { LENS_WHOLE, LENS_COMMITS, LENS_SINCE, LENS_AS_LEFT } Lens;

/* Where a file that was seen has got to. Owns the paths. */
typedef struct {
    uint64_t digest; /* of its change as seen */
    char *seen_path, *path;
    bool is_settled; /* the author has not changed it since */
} Carried;

/* Zeroed if nothing was seen. Owns its parts. */
typedef struct {
    char tree[GIT_ID_BYTES]; /* the head as it would be if only upstream had moved */
    TreeChanges changes;     /* from that tree to the tip */
    VEC(Carried) carried;
    UpstreamConflicts conflicts;
    size_t upstream_files;
    size_t expired; /* files that were seen, but whose contents are gone */
} Since;

/* Freed with its last holder. Owns its parts. */
struct Snapshot {
    atomic_size_t holders;
    Buffer name;
    Buffer base_name, head_name; /* to remember, as in ReviewRecord */
    Buffer against;              /* what to call the base */
    Lens lens;                   /* never LENS_AS_LEFT */
    bool by_commit;              /* which of the other two lenses was last used */
    bool is_recorded;            /* the register has it, open, and just so */
    size_t round;                /* that `since` counts from, or LATEST_SEEN */
    size_t rounds;

    /* Of a patch file there is no more: its path is `head_name`. */
    bool is_patch;
    char base[GIT_ID_BYTES], head[GIT_ID_BYTES];
    char tip[GIT_ID_BYTES]; /* the head or, with uncommitted work, a commit in the annex */
    Annex annex;
    TreeChanges changes; /* from the base to the tip */
    Since since;
};

/* Both take NULL. */
Snapshot *snapshot_hold(Snapshot *snapshot);
void snapshot_release(Snapshot *snapshot);

/* NULL unless the review is of commits. */
static inline const Snapshot *review_branch(const Review *review) {
    return review->snapshot && !review->snapshot->is_patch ? review->snapshot : NULL;
}

/* Whether a file is viewed by what was seen of it, rather than by a mark on the diff shown. */
static inline bool snapshot_tracks_viewed(const Snapshot *snapshot) {
    return snapshot && !snapshot->is_patch && snapshot->lens != LENS_COMMITS &&
           snapshot->round == LATEST_SEEN;
}

static inline const char *snapshot_describe_lens(const Snapshot *snapshot) {
    return snapshot->lens == LENS_SINCE     ? "since review"
           : snapshot->lens == LENS_COMMITS ? "commit by commit"
                                            : "whole change";
}

/* Whether the commit, perhaps abbreviated, is the one that stands for uncommitted work. */
bool snapshot_is_uncommitted(const Snapshot *snapshot, Slice commit);

/* Adds the file that has `path` at the tip, as it is on one side of the whole change. */
bool snapshot_read_file(const Snapshot *snapshot, Git git, Side side, const char *path, Buffer *out,
                        bool *exists, Error *error);
