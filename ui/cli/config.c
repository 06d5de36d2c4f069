#include "cli/config.h"

#include "base/limits.h"
#include "base/typed_ini.h"
#include "io/file.h"
#include "term/device.h"

#include <strings.h>
#include <unistd.h>

static bool theme_exists(const Config *config, const char *name) {
    Theme theme;
    theme_load(&theme, name, false, DEPTH_256, config->folder, &config->colours, NULL);
    return !theme.is_missing;
}

/* A theme is named as its file is, so "Dark" may be one of the user's own. */
static const char *spell_theme(const Config *config, const char *name) {
    static const char *const built_in[] = {"dark", "light", "colorblind"};
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (strcmp(name, built_in[i]) != 0 && strcasecmp(name, built_in[i]) == 0)
            return theme_exists(config, name) ? name : built_in[i];
    return name;
}

static bool take_setting(void *context, const char *section, const char *key, const char *value,
                         Error *cause) {
    Config *config = context;
    if (!section[0] || strcmp(section, "twain") == 0)
        return options_set(&config->options, key,
                           strcmp(key, "theme") == 0 ? spell_theme(config, value) : value, cause);
    if (strcmp(section, "keys") == 0)
        return keymap_bind(&config->keymap, key, value, cause);
    if (strcmp(section, "commands") == 0)
        return user_commands_add(&config->commands, key, value, cause);
    if (strcmp(section, "colors") == 0 || strcmp(section, "colours") == 0)
        return palette_set(&config->colours, key, value, cause);
    return fail_with(
        cause, "unknown section [%s]; there are [twain], [keys], [commands] and [colors]", section);
}

static TypedValue kind_of_value(const char *section, const char *key) {
    if (strcmp(section, "keys") == 0)
        return TYPED_LITERAL; /* "#" and the quotes are keys too */
    if (strcmp(section, "commands") == 0)
        return TYPED_BINDING;
    return strcmp(key, "editor") == 0 ? TYPED_COMMAND : TYPED_WORDS;
}

bool config_read(Config *config, const char *name, Slice text, Error *error) {
    return typed_ini_read(name, text, kind_of_value, take_setting, config, error);
}

static void read_file(Config *config, const char *named) {
    Buffer path = {0};
    Buffer text = {0};
    if (named[0])
        buffer_add_text(&path, named);
    else if (config->folder)
        buffer_printf(&path, "%s/config.ini", config->folder);
    const char *name = buffer_text(&path);
    if ((named[0] || access(name, F_OK) == 0) && strcmp(name, "/dev/null") != 0 &&
        file_read(name, LIMIT_CONFIG_BYTES, &text, &config->problem))
        config_read(config, name, buffer_slice(&text), &config->problem);
    buffer_free(&path);
    buffer_free(&text);
}

Languages *config_new_languages(const Config *config) {
    Buffer folder = {0};
    if (config->folder)
        buffer_printf(&folder, "%s/languages", config->folder);
    Languages *languages =
        config->options.syntax ? languages_new(folder.len ? buffer_text(&folder) : NULL) : NULL;
    buffer_free(&folder);
    return languages;
}

/* $LESS wins over the file, and the flags over both. */
static void read_less_variables(Options *options, const Options *flags) {
    LessHabits *habits = &options->habits;
    options->is_secure = slice_of(getenv("LESSSECURE")).len > 0;
    if (options->purpose != PURPOSE_VIEW)
        return;
    *habits = less_habits_read(slice_of(getenv("LESS")));
    habits->chops &= flags->wrap == NONE;
    habits->numbers &= flags->numbers_text == NONE;
    habits->ignores_case &= flags->ignores_case == NONE;
    habits->tab_width = flags->tab_width == NONE ? habits->tab_width : 0;
}

/* The flags are read twice: first for the file that they name, then to win over it. */
bool config_load(Config *config, const ActionGroup *actions, int argc, char **argv, Error *error) {
    *config = (Config){.folder = path_xdg("XDG_CONFIG_HOME", ".config")};
    Options flags;
    options_init(&flags);
    flags.wrap = flags.numbers_text = flags.ignores_case = flags.tab_width = NONE;
    options_init(&config->options);
    keymap_init(&config->keymap, actions);
    size_t size = ((size_t)argc + 1) * sizeof *argv;
    char **copy = malloc(size);
    bool ok =
        copy ? options_parse(&flags, argc, memcpy(copy, argv, size), error) : fail_memory(error);
    free(copy);
    if (!ok)
        return false;
    read_file(config, flags.config);
    Options *options = &config->options;
    if (flags.background != BACKGROUND_AUTO &&
        (strcmp(options->theme, "dark") == 0 || strcmp(options->theme, "light") == 0))
        options->theme[0] = '\0';
    if (!options_parse(options, argc, argv, error))
        return false;
    options->prints_folds = flags.mechanical == TREAT_BY_FOLDING &&
                            (options->purpose == PURPOSE_PRINT || options->paging == PAGING_NEVER);
    read_less_variables(options, &flags);
    config->languages = config_new_languages(config);
    Theme theme;
    return !flags.theme[0] ||
           theme_load(&theme, flags.theme, false, DEPTH_256, config->folder, &config->colours,
                      error) ||
           !theme.is_missing; /* a mistake inside it is only warned of, later */
}

void config_free(Config *config) {
    free(config->folder);
    languages_free(config->languages);
}

static bool environment_says_24bit(void) {
    Slice claim = slice_of(getenv("COLORTERM"));
    return (slice_is(claim, "truecolor") || slice_is(claim, "24bit")) &&
           !device_may_inherit_colorterm();
}

Depth config_depth(const Config *config, Depth listed, Answers answers) {
    if (config->options.depth == DEPTH_MONO)
        return DEPTH_NONE;
    if (config->options.depth != DEPTH_AUTO)
        return (Depth)config->options.depth;
    if (slice_of(getenv("NO_COLOR")).len > 0 || listed == DEPTH_NONE)
        return DEPTH_NONE;
    bool has_24bit =
        environment_says_24bit() || (listed == DEPTH_256 && answers.depth == DEPTH_24BIT);
    return has_24bit ? DEPTH_24BIT : listed;
}

/* GNU screen would pass the question's content on, for the terminal behind it to print. */
bool config_wants_depth(const Config *config, Depth listed) {
    return config->options.depth == DEPTH_AUTO && !device_may_be_gnu_screen() &&
           config_depth(config, listed, (Answers){0}) == DEPTH_256;
}

bool config_wants_background(const Config *config, Depth listed) {
    const Options *options = &config->options;
    Depth depth = config_depth(config, listed, (Answers){0});
    return options->background == BACKGROUND_AUTO && (depth == DEPTH_24BIT || depth == DEPTH_256) &&
           strcmp(options->theme, "dark") != 0 && strcmp(options->theme, "light") != 0;
}

/* Some terminals say "FG;BG" in palette numbers. */
static Background background_of_environment(void) {
    const char *variable = getenv("COLORFGBG");
    if (!variable)
        return BACKGROUND_AUTO;
    Slice colours = slice_of(variable);
    if (slice_ends(colours, ";15") || slice_ends(colours, ";7"))
        return BACKGROUND_LIGHT;
    return slice_ends(colours, ";0") || slice_ends(colours, ";8") ? BACKGROUND_DARK
                                                                  : BACKGROUND_AUTO;
}

static Background background_of(const Config *config, Background answered) {
    if (config->options.background != BACKGROUND_AUTO)
        return (Background)config->options.background;
    return answered != BACKGROUND_AUTO ? answered : background_of_environment();
}

static bool lacks_background(const Config *config, Background answered, Depth depth) {
    return background_of(config, answered) == BACKGROUND_AUTO &&
           config_wants_background(config, depth);
}

static void load_theme(Config *config, Background answered, Depth depth, Theme *theme) {
    theme_load(theme, config->options.theme, background_of(config, answered) == BACKGROUND_LIGHT,
               depth, config->folder, &config->colours,
               config->problem.text[0] ? NULL : &config->problem);
}

void config_theme(Config *config, Background answered, Depth depth, Theme *theme) {
    load_theme(config, answered, depth, theme);
    if (lacks_background(config, answered, depth))
        theme_suit_tints(theme, &config->colours);
}

void config_printing_theme(Config *config, Depth listed, Answers answers, bool takes_attributes,
                           Theme *theme) {
    Depth depth = config_depth(config, listed, answers);
    load_theme(config, answers.background, depth, theme);
    theme->is_plain =
        depth == DEPTH_NONE && config->options.depth != DEPTH_MONO && !takes_attributes;
    if (lacks_background(config, answers.background, depth))
        theme_suit_any_background(theme, &config->colours);
}

const char *config_problem(const Config *config) {
    if (config->problem.text[0])
        return config->problem.text;
    return config->languages ? languages_problem(config->languages) : NULL;
}
