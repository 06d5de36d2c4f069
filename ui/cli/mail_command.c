#include "cli/mail_command.h"

#include "base/glyph.h"
#include "cli/report.h"
#include "io/file.h"
#include "mail/replies.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

/* git send-email sends whatever is in a folder, and an earlier reply may have been edited. */
static bool prepare_folder(const char *folder, Buffer *path, Error *error) {
    buffer_printf(path, "%s%s", folder, slice_ends(slice_of(folder), "/") ? "" : "/");
    if (path->failed)
        return fail_memory(error);
    DIR *listing = folder_make_way(path->ptr, 0777) ? opendir(folder) : NULL;
    if (!listing)
        return fail_with(error, "%s: %s", folder, strerror(errno));
    bool is_empty = true;
    for (const struct dirent *entry; is_empty && (entry = readdir(listing));)
        is_empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(listing);
    return is_empty ||
           fail_with(error, "%s is not empty; give a new folder for the replies", folder);
}

static bool write_files(const Replies *replies, const char *folder, Buffer *out, Error *error) {
    Buffer path = {0};
    bool ok = prepare_folder(folder, &path, error) &&
              (buffer_reserve(&path, NAME_MAX) || fail_memory(error));
    size_t base = path.len;
    size_t tried = 0;
    for (; ok && tried < replies->len; tried++) {
        path.len = base;
        buffer_add(&path, buffer_slice(&replies->at[tried].name));
        glyph_add_safe(out, buffer_slice(&path), "");
        buffer_add_byte(out, '\n');
        ok = (!out->failed || fail_memory(error)) &&
             file_write(buffer_text(&path), buffer_slice(&replies->at[tried].text), error);
    }
    while (!ok && tried-- > 0) {
        path.len = base;
        buffer_add(&path, buffer_slice(&replies->at[tried].name));
        unlink(buffer_text(&path));
    }
    buffer_free(&path);
    return ok;
}

bool mail_command_write(const Review *review, const char *folder, Buffer *out, Error *error) {
    Replies replies = {0};
    bool ok = replies_make(review, &replies, error);
    if (ok && folder && replies.len > 0)
        ok = write_files(&replies, folder, out, error);
    for (size_t i = 0; ok && !folder && i < replies.len; i++)
        buffer_add(out, buffer_slice(&replies.at[i].text));
    if (ok && replies.len == 0)
        report("this review has no open notes, so there is no reply");
    if (ok && !folder && replies.len > 1 && !isatty(STDOUT_FILENO))
        report("this is a mailbox of several replies; for git send-email, add --mail-dir DIR");
    replies_free(&replies);
    return ok;
}
