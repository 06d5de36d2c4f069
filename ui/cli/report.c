#include "cli/report.h"

#include "base/error.h"
#include "base/glyph.h"
#include "io/file.h"

#include <errno.h>
#include <unistd.h>

int report(const char *message) {
    return report_to(STDERR_FILENO, message);
}

int report_to(int fd, const char *message) {
    Buffer line = {0};
    buffer_add_text(&line, "twain: ");
    glyph_add_safe(&line, slice_of(message), "");
    buffer_add_byte(&line, '\n');
    file_write_all(fd, line.failed ? SLICE("twain: out of memory\n") : buffer_slice(&line));
    buffer_free(&line);
    return EXIT_TROUBLE;
}

int report_unwritten(int cause) {
    Error error;
    error_set(&error, "cannot write the output: %s", strerror(cause));
    return report(error.text);
}

bool output(Slice bytes) {
    if (file_write_all(STDOUT_FILENO, bytes))
        return true;
    if (errno == EPIPE)
        _exit(0);
    report_unwritten(errno);
    return false;
}
