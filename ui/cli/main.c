/* Chooses what to do from the options, the input, and whether the output is a terminal. */
#include "base/limits.h"
#include "cli/note_commands.h"
#include "cli/pager.h"
#include "cli/report.h"
#include "filter/filters.h"
#include "io/child.h"
#include "io/file.h"
#include "source/session.h"
#include "term/tty.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

static bool locale_is_utf8(const char *name) {
    return setlocale(LC_CTYPE, name) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

/* Only LC_CTYPE is set, since ssh often forwards another LC_* that is not installed here. With
 * no locale, or a missing one, the terminal is almost surely UTF-8. False if nothing knows it. */
static bool choose_locale(void) {
    return locale_is_utf8("") || locale_is_utf8("C.UTF-8") || locale_is_utf8("en_US.UTF-8");
}

static int write_help(bool wanted) {
    Buffer help = {0};
    options_add_help(&help);
    bool ok =
        wanted ? output(buffer_slice(&help)) : file_write_all(STDERR_FILENO, buffer_slice(&help));
    buffer_free(&help);
    return wanted && ok ? 0 : EXIT_TROUBLE;
}

static int copy_through(const Input *input) {
    Feed feed;
    Error error;
    int status = feed_open(&feed, input, false) ? 0 : report(feed.error.text);
    char bytes[64 * KIB];
    for (ssize_t got; status == 0 && (got = read(feed.fd, bytes, sizeof bytes)) != 0;) {
        if (got > 0 && !output((Slice){bytes, (size_t)got}))
            status = EXIT_TROUBLE;
        if (got < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = feed.fd, .events = POLLIN}, 1, -1);
        } else if (got < 0 && errno != EINTR) {
            error_set(&error, "cannot read the input: %s", strerror(errno));
            status = report(error.text);
        }
    }
    feed_free(&feed);
    return status;
}

static int pass_through(const Input *input) {
    if (input->kind == INPUT_COMPARE)
        return input_write_comparison(input);
    if (input->kind != INPUT_COMMAND)
        return copy_through(input);
    pid_t pid;
    Error error;
    if (!child_start(input->argv, (ChildStreams){CHILD_INHERIT, CHILD_INHERIT, CHILD_INHERIT}, &pid,
                     &error))
        return report(error.text);
    return child_wait(pid, input->argv[0], NULL);
}

static int run_filter(Config *config, const Input *input) {
    const Options *options = &config->options;
    Error error;
    Session *session = session_open(input, config, false, &error);
    if (!session)
        return report(error.text);
    size_t columns;
    size_t rows;
    tty_size(&columns, &rows);
    columns = options->width ? options->width : columns;
    view_set_width(session->view, columns, columns);
    Theme theme;
    config_theme(config, BACKGROUND_AUTO, DEPTH_256, &theme);
    Feed *feed = &session->feed;
    int status = options->task == TASK_PRINT ? filter_print(feed, session->view, config, &theme)
                 : options->task == TASK_COLOR_ONLY ? filter_color_only(feed, session->view, &theme)
                 : options->task == TASK_JSON       ? filter_json(feed, session->view)
                                                    : filter_numstat(feed, session->view);
    if (feed->failed && feed->error.text[0])
        report(feed->error.text);
    session_free(session);
    return status;
}

static int run_on_input(Config *config) {
    Input input;
    Error error;
    int status;
    if (!input_open(&input, &config->options, &error))
        status = error.text[0] ? report(error.text) : write_help(false);
    else if (config->options.task != TASK_VIEW)
        status = run_filter(config, &input);
    else
        status = isatty(STDOUT_FILENO) ? pager_run(config, &input) : pass_through(&input);
    input_free(&input);
    return status;
}

static int run(Config *config) {
    size_t task = config->options.task;
    if (task == TASK_HELP)
        return write_help(true);
    if (task == TASK_VERSION)
        return output(SLICE("twain " TWAIN_VERSION "\n")) ? 0 : EXIT_TROUBLE;
    int status = task >= TASK_ADD_NOTE ? note_command_run(&config->options) : run_on_input(config);
    if (config_problem(config))
        report(config_problem(config));
    return status;
}

int main(int argc, char **argv) {
    bool has_utf8 = choose_locale();
    /* Both become errors from write, which can be reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Config config;
    Error error;
    bool ok = config_load(&config, argc, argv, &error);
    config.options.ascii |= !has_utf8;
    int status = ok ? run(&config) : report(error.text);
    config_free(&config);
    return status;
}
