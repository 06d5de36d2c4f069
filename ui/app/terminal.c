#include "app/terminal.h"

#include "io/file.h"
#include "term/signals.h"

#include <fcntl.h>
#include <unistd.h>

/* The terminal is in its line mode, so one read takes the whole line, whatever is typed in it. */
static void pause_for_reader(int tty) {
    char line[4096];
    if (!signals_end_is_pending() &&
        file_write_all(STDOUT_FILENO, SLICE("\nPress Enter to return to twain. ")))
        (void)!read(tty, line, sizeof line);
}

int terminal_hand_over(App *app, Handover handover, Error *error) {
    if (app_config(app)->options.is_secure) {
        error_set(error, "no program may be run under LESSSECURE");
        return CHILD_GIVEN_UP;
    }
    int own = open("/dev/tty", O_RDWR | O_CLOEXEC);
    int tty = own >= 0 ? own : app_tty(app)->fd;
    int input = handover.input ? open(handover.input, O_RDONLY | O_CLOEXEC) : -1;
    screen_leave(app_screen(app));
    signals_yield_terminal(true);
    ChildStreams streams = {!handover.input ? tty
                            : input >= 0    ? input
                                            : CHILD_NULL,
                            CHILD_INHERIT, STDOUT_FILENO};
    pid_t pid;
    int status = CHILD_GIVEN_UP;
    if (handover.start ? handover.start(handover.context, streams, &pid, error)
                       : child_start(handover.program, streams, &pid, error)) {
        signals_pass_end_to(pid);
        status = child_wait(pid, handover.name, error);
        signals_pass_end_to(0);
        if (handover.pause == PAUSE_ALWAYS || (handover.pause == PAUSE_ON_FAILURE && status != 0))
            pause_for_reader(tty);
    }
    signals_yield_terminal(false);
    file_close(&input);
    file_close(&own);
    app_resume_screen(app);
    return status;
}
