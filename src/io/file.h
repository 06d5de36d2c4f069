/* Whole files and the paths to them. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>
#include <sys/stat.h>

/* Adds the rest of `fd` to `out`, refusing more than `limit` bytes. Errors start with `name`. */
bool file_read_fd(int fd, const char *name, size_t limit, Buffer *out, Error *error);
/* The same for a regular file. Anything else is refused, since a pipe could block for ever. */
bool file_read(const char *path, size_t limit, Buffer *out, Error *error);
/* When a file or its status last changed, as wall_ns has it. Unlike the time of modification, no
 * program can set it. */
int64_t file_change_time(const struct stat *status);
/* Closes a descriptor unless it is negative, and makes it -1. */
void file_close(int *fd);
/* Writes everything, or fails with errno set. */
bool file_write_all(int fd, Slice bytes);
/* A private temporary file with no name, on a disk if there is one. -1, with errno, on failure. */
int file_open_unlinked(void);

/* The real path of an untrusted `relative` path. False if it does not exist, or if it leads, links
 * followed, outside `root` or into a .git folder; never for want of memory. */
bool path_resolve_inside(const char *root, Slice relative, char real[PATH_MAX], Error *error);
/* The same, as a copy that the caller frees. */
char *path_inside(const char *root, Slice relative, Error *error);

/* Reads the file that path_inside finds, as file_read does. */
bool file_read_inside(const char *root, Slice relative, size_t limit, Buffer *out, Error *error);

/* "$VARIABLE/twain", or "$HOME/FALLBACK/twain", as the XDG rules have it. The caller frees it.
 * NULL when neither is set. */
char *path_xdg(const char *variable, const char *fallback);

/* Replaces `path` with that of a new private folder among the temporary files. */
bool folder_make_temporary(Buffer *path, Error *error);
/* Removes a folder of our own, with all that is in it. */
void folder_remove(const char *path);
/* Makes the missing folders on the way to `path`. Sets errno. */
bool folder_make_way(const char *path, mode_t mode);
/* Makes or replaces a private file. */
bool file_write(const char *path, Slice bytes, Error *error);
