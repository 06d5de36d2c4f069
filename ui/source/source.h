/* Where a diff comes from. Each kind is a table of operations, in a file of its own. */
#pragma once

#include "origin/origin.h"
#include "review/snapshot.h"

#include <sys/stat.h>

typedef struct Source Source;
typedef struct Folders Folders;

/* One run of a source. The reader closes the descriptors; the rest is the source's own. */
typedef struct {
    int fd;
    int error_fd;       /* what it says on the side, if that was asked for; or -1 */
    uint64_t size;      /* of the whole output, if that is known; or 0 */
    Snapshot *snapshot; /* of the review that it shows, which the reader releases; or NULL */
    union {
        struct stat opened;
        pid_t pid;
        struct Production *production;
    } own;
} SourceRun;

/* What a run gave, for judging it by. */
typedef struct {
    bool had_lines;
    Slice errors;
} RunOutput;

/* Operations marked "may wait" are called from tasks, or before the viewer starts. */
typedef struct {
    /* Optional, and may wait: whatever must be learnt before each start. */
    bool (*prepare)(Source *source, Git git, Error *error);
    /* Unless it `gathers_errors`, they go to our standard error. */
    bool (*start)(Source *source, bool gathers_errors, SourceRun *run, Error *error);
    /* Optional: once the output has ended, whether `judge` would return at once. */
    bool (*has_ended)(const SourceRun *run);
    /* A run ends with one of these two. `judge` says whether it went well. */
    bool (*judge)(Source *source, SourceRun *run, RunOutput output, Error *error);
    void (*abandon)(Source *source, SourceRun *run, bool may_wait); /* optional */
    /* Writes it unchanged to standard output, and returns the exit status. One with sections is
     * only ever opened for a terminal. */
    int (*pass_through)(Source *source);

    /* Optional: whether it can be started again. */
    bool (*can_reload)(const Source *source);
    /* Optional: a number that changes with its files, or 0 if they cannot be told that cheaply. */
    uint64_t (*stamp)(const Source *source);
    /* Optional, and may wait: adds the folders to watch, and says whether they are all there is. */
    bool (*add_folders)(const Source *source, Git git, Folders *folders);
    /* Optional: frees what it owns beyond itself. */
    void (*release)(Source *source);

    bool never_ends;
    bool is_file;         /* and `name` is its path */
    bool shows_disk;      /* so it is read again after the editor */
    bool is_trusted;      /* as in Origin */
    bool has_sections;    /* as in Outline; it is then for acting on, and so is always paged */
    bool must_tidy;       /* its production leaves things behind if twain exits under it */
    const char *if_empty; /* what to say of no output; or NULL */
} SourceType;

/* The first member of each kind's own struct. Freed with its last holder. */
struct Source {
    const SourceType *type;
    atomic_size_t holders;
    atomic_size_t abandoned; /* productions that nobody reads, and that are still at work */
    const char *name;
    atomic_bool drops_space; /* it leaves changes of white space out, until this is cleared */
    const Operand *compared; /* as in Origin */
    const char *patch_file;  /* as in Origin */
    Database *database;      /* that it uses, and all other threads must then share; or NULL */
};

/* A zeroed struct of `size` bytes, which the caller holds. */
void *source_new(const SourceType *type, size_t size, const char *name, Error *error);
Source *source_hold(Source *source);
/* Takes NULL. */
void source_release(Source *source);

static inline bool source_prepare(Source *source, Git git, Error *error) {
    return !source->type->prepare || source->type->prepare(source, git, error);
}

static inline bool source_can_reload(const Source *source) {
    return source->type->can_reload && source->type->can_reload(source);
}

/* How to read the files that it speaks of. Valid while the source is held. */
static inline Origin source_origin(const Source *source, Git git) {
    return (Origin){git, source->compared, source->type->is_trusted, source->patch_file};
}

/* For a table's `can_reload`. */
bool source_always(const Source *source);
