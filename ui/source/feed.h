/* One reading of the input into a document. Commands and comparisons run as children that write
 * to a pipe, so they stall when we have read enough, and never keep a key waiting. */
#pragma once

#include "source/input.h"

#include <sys/stat.h>

/* Owns the document, the descriptors and the child. Borrows the input. */
typedef struct {
    const Input *input;
    Document document;
    int fd, error_fd; /* -1 once closed */
    pid_t pid;        /* 0 once waited for */
    Buffer errors;    /* the start of what the child wrote to its standard error */
    struct stat opened;
    bool is_viewed, hurried;
    bool failed;
    Error error;
} Feed;

/* If the input is `viewed` on screen, a child's errors are gathered; otherwise they go to our
 * standard error. Call feed_free even after a failure. */
bool feed_open(Feed *feed, const Input *input, bool viewed);
void feed_free(Feed *feed);

/* Reads once, waiting up to `timeout_ms` (-1 for ever). False if nothing happened in that time. */
bool feed_read(Feed *feed, int timeout_ms);
/* Lets the producer run further ahead, now that all its output is wanted. */
void feed_hurry(Feed *feed);
/* Stops reading for good, keeping what has been read. */
void feed_stop(Feed *feed, const char *cause);
/* The input's whole size if that is known, or 0. */
uint64_t feed_size(const Feed *feed);
