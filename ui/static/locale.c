/* Builds the C.UTF-8 locale into the static binary.
 *
 * glibc loads even that locale from /usr/lib/locale. Without it ncurses garbles all non-ASCII text
 * and wcwidth knows no widths. So the linker sends glibc's own open calls here, and the one for
 * that file gets a copy from the machine that built the binary. */
#include "io/file.h"

#include <fcntl.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "ctype_start: .incbin \"" CTYPE_FILE "\"\n"
        "ctype_end:\n"
        ".popsection");
extern const char ctype_start[], ctype_end[];

int glibc_open(const char *path, int flags, ...) __asm__("__real___open_nocancel");
int open_with_locale(const char *path, int flags, ...) __asm__("__wrap___open_nocancel");

static int open_built_in_ctype(void) {
    int fd = memfd_create("LC_CTYPE", MFD_CLOEXEC);
    Slice ctype = {ctype_start, (size_t)((uintptr_t)ctype_end - (uintptr_t)ctype_start)};
    if (fd < 0 || file_write_all(fd, ctype))
        return fd;
    close(fd);
    return -1;
}

__attribute__((used)) int open_with_locale(const char *path, int flags, ...) {
    int fd = slice_ends(slice_of(path), "/C.UTF-8/LC_CTYPE") ? open_built_in_ctype() : -1;
    if (fd >= 0)
        return fd;
    va_list args;
    va_start(args, flags);
    mode_t mode = flags & O_CREAT ? va_arg(args, mode_t) : 0;
    va_end(args);
    return glibc_open(path, flags, mode);
}
