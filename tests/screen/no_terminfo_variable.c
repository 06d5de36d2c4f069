/* Preloaded, this keeps $TERMINFO from ncurses, as --disable-root-environ does for root. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

int setenv(const char *name, const char *value, int replace) {
    int (*next)(const char *, const char *, int);
    *(void **)&next = dlsym(RTLD_NEXT, "setenv");
    return strcmp(name, "TERMINFO") == 0 ? 0 : next(name, value, replace);
}
