#include "io/janitor.h"

#include "io/child.h"
#include "io/file.h"

void janitor_start(Janitor *janitor, const char *folder) {
    /* The second try is for a child of ours that was still writing there. */
    static const char script[] =
        "trap '' HUP INT TERM; read -r never; rm -rf -- \"$1\" || { sleep 1; rm -rf -- \"$1\"; }";
    Program program = {.argv = (const char *[]){"/bin/sh", "-c", script, "sh", folder, NULL},
                       .is_apart = true};
    int ends[2] = {-1, -1};
    pid_t pid;
    if (child_pipe(ends, NULL) &&
        child_start(program, (ChildStreams){ends[0], CHILD_NULL, CHILD_NULL}, &pid, NULL))
        *janitor = (Janitor){pid, ends[1]};
    else
        file_close(&ends[1]);
    file_close(&ends[0]);
}

void janitor_dismiss(Janitor *janitor) {
    if (janitor->pid == 0)
        return;
    child_kill(janitor->pid);
    file_close(&janitor->lifeline);
    janitor->pid = 0;
}
