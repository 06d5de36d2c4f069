#include "review/sqlite.h"

#ifdef SQLITE_FILE
#include <dlfcn.h>
#include <stddef.h>

bool sqlite_load(Sqlite *sqlite, Error *error) {
    void *library = dlopen(SQLITE_FILE, RTLD_LAZY);
    bool ok = library != NULL;
#define FIND(name) ok = ok && (*(void **)&sqlite->name = dlsym(library, "sqlite3_" #name));
    SQLITE_FUNCTIONS(FIND)
    return ok || fail_with(error, "cannot load SQLite: %s", dlerror());
}
#else
bool sqlite_load(Sqlite *sqlite, Error *error) {
    (void)error;
#define TAKE(name) sqlite->name = sqlite3_##name;
    SQLITE_FUNCTIONS(TAKE)
    return true;
}
#endif
