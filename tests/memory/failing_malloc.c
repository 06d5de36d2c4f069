/* Preloaded into twain, this fails the allocations that a plan names. The programs that twain
 * starts are left alone. With ONLY_OWN, so are libraries, which makes a sanitized sweep bearable.
 */
#include "plan.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

static Plan *plan;
static const void *program_start;
static int callers = -1;

static Dl_info owner_of(const void *address) {
    Dl_info owner = {.dli_fname = ""};
    dladdr(address, &owner);
    return owner;
}

__attribute__((constructor)) static void read_plan(void) {
    const char *path = getenv(PLAN_VARIABLE);
    int fd = path ? open(path, O_RDWR) : -1;
    void *mapped = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (mapped == MAP_FAILED)
        abort();
    close(fd);
    path = getenv(CALLERS_VARIABLE);
    callers = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600) : -1;
    unsetenv("LD_PRELOAD");
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number */
    program_start = owner_of((void *)getauxval(AT_PHDR)).dli_fbase;
    backtrace(&(void *){NULL}, 1); /* the first call allocates */
    plan = mapped;
}

static size_t find_callers(size_t offsets[PLAN_FRAMES]) {
    void *frames[PLAN_FRAMES];
    size_t found = 0;
    /* addr2line takes the addresses of a program that cannot move as they are. */
    size_t bias =
        ((const ElfW(Ehdr) *)program_start)->e_type == ET_EXEC ? 0 : (size_t)program_start;
    for (int i = 0, count = backtrace(frames, PLAN_FRAMES); i < count; i++)
        if (owner_of(frames[i]).dli_fbase == program_start)
            offsets[found++] = (size_t)frames[i] - bias - 1;
    return found;
}

/* ncurses exits, crashes or draws wrongly when it gets no memory, and no caller can prevent that.
 */
static bool is_curses(const char *library) {
    return strstr(library, "libncurses") || strstr(library, "libtinfo");
}

/* It also allocates by way of the C library. */
static bool serves_curses(void) {
    void *frames[PLAN_FRAMES];
    for (int i = 0, count = backtrace(frames, PLAN_FRAMES); i < count; i++)
        if (is_curses(owner_of(frames[i]).dli_fname))
            return true;
    return false;
}

static bool is_counted(const void *caller) {
#ifdef ONLY_OWN
    return owner_of(caller).dli_fbase == program_start;
#else
    const char *library = owner_of(caller).dli_fname;
    if (strstr(library, "/ld-")) /* the dynamic linker dies of it */
        return false;
    return !is_curses(library) && !(strstr(library, "libsqlite") && getenv(SPARE_SQLITE_VARIABLE));
#endif
}

static bool must_fail(const void *caller) {
    if (!plan || !is_counted(caller))
        return false;
    size_t number = ++plan->count;
    if (callers >= 0) {
        size_t offsets[PLAN_FRAMES] = {0};
        find_callers(offsets);
        (void)!write(callers, offsets, sizeof offsets);
    }
    if (number < plan->first || number > plan->last || serves_curses())
        return false;
    if (number == plan->first)
        plan->frame_count = find_callers(plan->frames);
    errno = ENOMEM;
    return true;
}

/* The first calls come before any constructor, and before there are threads. */
#define FAIL_OR_CALL(function, ...)                                                                \
    static __typeof__(function) *next;                                                             \
    if (!next)                                                                                     \
        *(void **)&next = dlsym(RTLD_NEXT, #function);                                             \
    return must_fail(__builtin_return_address(0)) ? NULL : next(__VA_ARGS__)

void *malloc(size_t size) {
    FAIL_OR_CALL(malloc, size);
}

void *calloc(size_t nmemb, size_t size) {
    FAIL_OR_CALL(calloc, nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    FAIL_OR_CALL(realloc, ptr, size);
}

char *strdup(const char *s) {
    if (must_fail(__builtin_return_address(0)))
        return NULL;
    static __typeof__(malloc) *allocate; /* the real strdup would come back to our malloc */
    if (!allocate)
        *(void **)&allocate = dlsym(RTLD_NEXT, "malloc");
    size_t size = strlen(s) + 1;
    char *copy = allocate(size);
    return copy ? memcpy(copy, s, size) : NULL;
}

/* Without memory it fails as if the locale were missing, and twain rightly goes on in ASCII. */
char *setlocale(int category, const char *locale) {
    __typeof__(setlocale) *next;
    *(void **)&next = dlsym(RTLD_NEXT, "setlocale");
    Plan *paused = plan;
    plan = NULL;
    char *chosen = next(category, locale);
    plan = paused;
    return chosen;
}
