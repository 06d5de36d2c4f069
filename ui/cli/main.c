/* Chooses what to do from the options, the input, and whether the output is a terminal. */
#include "app/actions.h"
#include "cli/discard_commands.h"
#include "cli/note_commands.h"
#include "cli/operands.h"
#include "cli/pager.h"
#include "cli/pull_commands.h"
#include "cli/report.h"
#include "filter/filters.h"
#include "io/file.h"
#include "panes/diff/running.h"
#include "term/tty.h"

#include <langinfo.h>
#include <locale.h>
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

typedef int FilterRun(const Filtering *filtering);

static int run_filter(Config *config, Source *source, Repo *repo, FilterRun *filter) {
    Error error;
    Reading *reading = reading_open(source, config, false, &error);
    if (!reading)
        return report(error.text);
    size_t columns;
    size_t rows;
    tty_size(&columns, &rows);
    columns = config->options.width ? config->options.width : columns;
    view_set_width(reading->view, columns, columns);
    Theme theme;
    /* Scripts count on plain text from NO_COLOR anywhere, and from `none` in a file or a pipe. */
    bool takes_attributes = config->options.depth == DEPTH_NONE && isatty(STDOUT_FILENO);
    config_printing_theme(config, DEPTH_256, answers_recall(), takes_attributes, &theme);
    Supplier supplier;
    supplier_init(&supplier, source, repo);
    int status = filter(&(Filtering){reading, &supplier, config, &theme});
    if (reading->feed.failed && reading->feed.error.text[0])
        report(reading->feed.error.text);
    reading_free(reading, true);
    return status;
}

/* With no `filter`, a terminal gets the pager, and anything else the source as it is. */
static int run_on_source(Config *config, Repo *repo, FilterRun *filter) {
    Error error;
    Source *source = operands_open(&config->options, (Git){.repo = repo}, &error);
    if (!source)
        return error.text[0] ? report(error.text) : write_help(false);
    int status = filter                  ? run_filter(config, source, repo, filter)
                 : isatty(STDOUT_FILENO) ? pager_run(config, source, repo)
                                         : source->type->pass_through(source);
    source_release(source);
    return status;
}

static int serve(Config *config, Repo *repo) {
    switch ((Purpose)config->options.purpose) {
    case PURPOSE_VIEW:
        return run_on_source(config, repo, NULL);
    case PURPOSE_PRINT:
        return run_on_source(config, repo, filter_print);
    case PURPOSE_COLOR_ONLY:
        return run_on_source(config, repo, filter_color_only);
    case PURPOSE_JSON:
        return run_on_source(config, repo, filter_json);
    case PURPOSE_NUMSTAT:
        return run_on_source(config, repo, filter_numstat);
    case PURPOSE_UNDO_DISCARD:
    case PURPOSE_DISCARDS:
        return discard_command_run(&config->options, repo);
    default:
        return note_command_run(&config->options, repo);
    }
}

static int run(Config *config, Repo *repo) {
    size_t purpose = config->options.purpose;
    if (purpose == PURPOSE_HELP)
        return write_help(true);
    if (purpose == PURPOSE_VERSION)
        return output(SLICE("twain " TWAIN_VERSION "\n")) ? 0 : EXIT_TROUBLE;
    int status =
        config->options.is_pull ? pull_command_run(config, repo, serve) : serve(config, repo);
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
    bool ok = config_load(&config, action_groups, argc, argv, &error);
    running_bind_commands(&config);
    config.options.ascii |= !has_utf8;
    Repo *repo = repo_new();
    int status = !ok ? report(error.text) : !repo ? report("out of memory") : run(&config, repo);
    repo_free(repo);
    config_free(&config);
    return status;
}
