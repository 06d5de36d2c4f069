/* What twain needs of a forge, and the words in which it asks. Every string is the session's, and
 * is "" rather than NULL. Whatever came from a forge is untrusted. */
#pragma once

#include "forge/session.h"
#include "review/notes.h"

typedef struct {
    size_t number;
    const char *title, *description, *author, *state, *url;
    const char *branch, *target;
    const char *head, *base; /* commits; the change starts where they fork */
    const char *start;       /* GitLab's third commit */
} Pull;
typedef VEC(Pull) Pulls;

/* Those of a thread share its `thread`, and the earliest heads it. */
typedef struct {
    const char *id, *thread;
    const char *author, *body;
    int64_t created;
    ReviewVerdict verdict;
    const char *path;   /* "" for one on the whole change */
    const char *commit; /* whose diff it was written on */
    const char *hunk;   /* the end of which is its line, if the forge says */
    Side side;
    size_t first_line, line; /* 0 for one on a file */
    const char *handle;      /* what to reply to; "" if the forge takes no reply there */
    const char *resolver;    /* what to resolve; "" if the forge cannot */
    bool is_resolved;
    const char *uid; /* of its note; threads_update sets it */
} Comment;
typedef VEC(Comment) Comments;

/* A file in the forge's own diff. */
typedef struct {
    const char *old_path, *path;
    const char *hunks; /* "" if it is binary, or too large for the forge to show */
} ForgeFile;
typedef VEC(ForgeFile) ForgeFiles;

/* A line of those hunks. A side that lacks it has the number of its next line. */
typedef struct {
    char sign;
    size_t numbers[SIDE_COUNT];
    size_t hunk;
    Slice text;
} ForgeLine;

typedef enum { POST_ON_LINES, POST_ON_FILE, POST_REPLY, POST_RESOLVE, POST_REOPEN } PostKind;

typedef struct {
    PostKind kind;
    const char *uid, *body; /* the body ends with its markers, this one first */
    const ForgeFile *file;
    ForgeLine first, last;
    const char *handle; /* of the thread, for the last three kinds */
} Post;

/* One review, as it is to be sent. */
typedef struct {
    ReviewVerdict verdict;
    bool has_review;           /* there is a verdict, a summary or a post on lines */
    const char *summary, *uid; /* as in a post */
    VEC(Post) posts;
    bool follows_failure; /* the last submit did not finish */
} Parcel;

struct Forge {
    const char *name, *key; /* for people, and for twain.forge */
    const char *hosts;      /* words, between bars, by which its hosts are known */
    const char *program;    /* that reaches it */
    const char *login;      /* what to do about having none */
    const char *refs;       /* where it keeps N/head */
    const char *sign;       /* before a number */
    bool has_ranges, has_file_notes, has_threads, can_request_changes;
    bool needs_summary;
    bool counts_suggested_lines; /* a suggestion's fence says how many lines it replaces */

    void (*list_pulls)(Session *session, Pulls *out);
    Pull (*read_pull)(Session *session, size_t number);
    /* All that is public, and no drafts. */
    void (*read_comments)(Session *session, const Pull *pull, Comments *out);
    void (*read_files)(Session *session, const Pull *pull, ForgeFiles *out);
    /* Publishes nothing but the parcel. It may fail with part of that sent. */
    void (*send)(Session *session, const Pull *pull, const Parcel *parcel);
};

extern const Forge forge_github, forge_gitlab, forge_gitea;

/* One on the whole change, to which a forge adds what else it knows. */
static inline Comment comment_of(const char *id, const char *author, const char *body,
                                 int64_t created) {
    return (Comment){
        id,           id,         author,           body,         created,       .path = "",
        .commit = "", .hunk = "", .side = SIDE_NEW, .handle = "", .resolver = ""};
}

/* The side by which forges know a line: the old one only if it was removed. */
static inline Side forge_line_side(const ForgeLine *line) {
    return line->sign == '-' ? SIDE_OLD : SIDE_NEW;
}

static inline size_t forge_line_number(const ForgeLine *line) {
    return line->numbers[forge_line_side(line)];
}
