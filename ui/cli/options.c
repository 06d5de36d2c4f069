#include "cli/options.h"

#include "base/limits.h"
#include "base/require.h"
#include "review/commands.h"

#include <getopt.h>
#include <stdio.h>
#include <unistd.h>

#define FIELD(name) offsetof(Options, name)

/* clang-format off */
#define SWITCH(flag, name, text) {flag, 0, false, OPTION_SWITCH, FIELD(name), 0, NULL, text, NULL, {0}}
#define PURPOSE(flag, number, arguments, text, group) {flag, 0, true, OPTION_FIXED, FIELD(purpose), number, arguments, text, group, {0}}

const Option options_table[] = {
    {"unified", 'u', true, OPTION_FIXED, FIELD(layout), LAYOUT_UNIFIED, NULL, "one column", "Layout", {0}},
    {"side-by-side", 's', true, OPTION_FIXED, FIELD(layout), LAYOUT_SPLIT, NULL, "two columns", NULL, {0}},
    {"layout", 0, false, OPTION_CHOICE, FIELD(layout), 0, "auto|unified|side-by-side", "auto is side by side from 160 columns", NULL, {LAYOUT_AUTO, LAYOUT_UNIFIED, LAYOUT_SPLIT}},
    {"paging", 0, false, OPTION_CHOICE, FIELD(paging), 0, "auto|always|never|diffs", "auto prints what fits one screen", NULL, {PAGING_AUTO, PAGING_ALWAYS, PAGING_NEVER, PAGING_DIFFS}},
    {"tabs", 'x', false, OPTION_NUMBER, FIELD(tab_width), WIDEST_TAB, "N", "columns between tab stops (8)", NULL, {0}},
    SWITCH("wrap", wrap, "wrap long lines (on)"),
    SWITCH("line-numbers", numbers, "show line numbers (on)"),
    {"text-numbers", 'N', false, OPTION_SWITCH, FIELD(numbers_text), 0, NULL, "number text that is no diff, too (off)", NULL, {0}},
    {"keep-screen", 'X', false, OPTION_SWITCH, FIELD(keeps_screen), 0, NULL, "leave the last screen behind on quitting (off)", NULL, {0}},
    {"ignore-case", 'I', false, OPTION_SWITCH, FIELD(ignores_case), 0, NULL, "even in a pattern with a capital (off)", NULL, {0}},
    SWITCH("fold", fold, "fold lock files and generated files (on)"),
    {"mechanical", 0, false, OPTION_CHOICE, FIELD(mechanical), 0, "quiet|fold|plain", "how to show moved, repeated and reformatted lines", NULL, {TREAT_QUIETLY, TREAT_BY_FOLDING, TREAT_PLAINLY}},
    SWITCH("tree", tree, "start with the file tree open (off)"),
    SWITCH("mouse", mouse, "scroll and click with the mouse (on)"),
    SWITCH("ascii", ascii, "draw decorations in ASCII (off)"),

    {"highlight", 0, false, OPTION_CHOICE, FIELD(highlight), 0, "words|middle|none", "what to mark in changed lines", "Colour", {HIGHLIGHT_WORDS, HIGHLIGHT_MIDDLE, HIGHLIGHT_NONE}},
    SWITCH("syntax", syntax, "syntax colour (on)"),
    SWITCH("moved", moved, "recognise moved code (on)"),
    {"theme", 0, false, OPTION_TEXT, FIELD(theme), 0, "NAME", "dark, light, colorblind, or your own", NULL, {0}},
    {"dark", 0, true, OPTION_FIXED, FIELD(background), BACKGROUND_DARK, NULL, "the terminal's background is dark", NULL, {0}},
    {"light", 0, true, OPTION_FIXED, FIELD(background), BACKGROUND_LIGHT, NULL, "the terminal's background is light", NULL, {0}},
    {"background", 0, false, OPTION_CHOICE, FIELD(background), 0, "auto|dark|light", "auto asks the terminal", NULL, {BACKGROUND_AUTO, BACKGROUND_DARK, BACKGROUND_LIGHT}},
    {"colors", 0, false, OPTION_CHOICE, FIELD(depth), 0, "auto|24bit|256|16|mono|none", "how many colours the terminal has", NULL, {DEPTH_AUTO, DEPTH_24BIT, DEPTH_256, DEPTH_16, DEPTH_MONO, DEPTH_NONE}},

    {"context", 'U', false, OPTION_NUMBER, FIELD(context), INT32_MAX, "N", "unchanged lines around a change (3)", "Comparing", {0}},
    {"ignore-all-space", 'w', true, OPTION_FIXED, FIELD(space), SPACE_IGNORE_ALL, NULL, "ignore all white space", NULL, {0}},
    {"ignore-space-change", 'b', true, OPTION_FIXED, FIELD(space), SPACE_IGNORE_CHANGE, NULL, "ignore changes in its amount", NULL, {0}},
    {"ignore-space", 0, false, OPTION_CHOICE, FIELD(space), 0, "none|change|all", "the same, by name", NULL, {SPACE_EXACT, SPACE_IGNORE_CHANGE, SPACE_IGNORE_ALL}},
    {"label", 'L', true, OPTION_LABEL, 0, 0, "NAME", "call OLD, then NEW, by this name", NULL, {0}},
    SWITCH("watch", watch, "reload when the content changes (off)"),

    {"staged", 0, true, OPTION_FIXED, FIELD(staged), 1, NULL, "show what is staged, as git diff does", "Work tree", {0}},
    SWITCH("untracked", untracked, "show untracked files (on)"),
    PURPOSE("undo-discard", PURPOSE_UNDO_DISCARD, "[ID]", "bring back the latest discard, or that one", NULL),
    PURPOSE("discards", PURPOSE_DISCARDS, NULL, "list the discards that can be undone", NULL),
    PURPOSE("print", PURPOSE_PRINT, NULL, "write the rendering as ANSI text", "Output"),
    {"width", 0, false, OPTION_NUMBER, FIELD(width), LIMIT_WIDTH, "N", "columns to print (the terminal's, or 80)", NULL, {0}},
    PURPOSE("color-only", PURPOSE_COLOR_ONLY, NULL, "add colour and keep the lines, for git add -p", NULL),
    PURPOSE("json", PURPOSE_JSON, NULL, "write an object for each line of input", NULL),
    PURPOSE("numstat", PURPOSE_NUMSTAT, NULL, "write added and deleted counts for each file", NULL),

    {"review", 0, true, OPTION_WORD, FIELD(range), 0, "RANGE", "review a branch, a range or a patch file", "Reviews", {0}},
    {"name", 0, true, OPTION_WORD, FIELD(review_name), 0, "NAME", "the review's name, instead of its branch's", NULL, {0}},
    {"by-commit", 0, true, OPTION_FIXED, FIELD(by_commit), 1, NULL, "show the review commit by commit", NULL, {0}},
    {"since-review", 0, true, OPTION_NUMBER, FIELD(round), INT32_MAX, "ROUND", "show what the author changed since you looked", NULL, {0}},
    PURPOSE("finish-round", PURPOSE_FINISH_ROUND, NULL, "remember every file of the review as seen", NULL),
    PURPOSE("reviews", PURPOSE_REVIEWS, "[all]", "list the reviews with their progress", NULL),
    PURPOSE("close-review", PURPOSE_CLOSE_REVIEW, "[NAME]", "put a review away", NULL),
    {"pr", 0, true, OPTION_WORD, FIELD(pull), 0, "NUMBER|URL", "review a pull request, or this branch's", "Pull requests", {0}},
    {"prs", 0, true, OPTION_FIXED, FIELD(picks_pull), 1, NULL, "pick from the open ones", NULL, {0}},
    {"submit", 0, true, OPTION_CHOICE, FIELD(submitted), 0, VERDICT_WORDS, "send the review, without asking", NULL, {VERDICT_COMMENT, VERDICT_APPROVE, VERDICT_REQUEST_CHANGES}},
    {"dry-run", 0, true, OPTION_FIXED, FIELD(is_dry_run), 1, NULL, "print what that would send instead", NULL, {0}},
    {"resend", 0, true, OPTION_FIXED, FIELD(resends), 1, NULL, "send again though the last try got no answer", NULL, {0}},
    PURPOSE("add-note", PURPOSE_ADD_NOTE, "FILE:LINE[:COL-COL] TEXT", "add a note; also FILE:LINE-LINE, FILE:file", "Notes"),
    {"old", 0, true, OPTION_FIXED, FIELD(old_side), 1, NULL, "add it on the old side", NULL, {0}},
    {"commit", 0, true, OPTION_WORD, FIELD(commit), 0, "REV", "add it on that commit; :LINE is its message", NULL, {0}},
    {"suggest", 0, true, OPTION_WORD, FIELD(suggestion), 0, "CODE", "add it with code to replace its lines", NULL, {0}},
    PURPOSE("reply", PURPOSE_REPLY, "ID TEXT", "answer a note", NULL),
    PURPOSE("apply-suggestion", PURPOSE_APPLY_SUGGESTION, "ID", "put a note's suggestion in the work tree", NULL),
    {"verdict", 0, true, OPTION_CHOICE, FIELD(verdict), 0, VERDICT_WORDS, "add a note, given as TEXT, on the whole review", NULL, {VERDICT_COMMENT, VERDICT_APPROVE, VERDICT_REQUEST_CHANGES}},
    {"notes", 0, true, OPTION_CHOICE, FIELD(notes_format), 0, "markdown|json|quickfix|mail", "list the notes against the work tree", NULL, {NOTES_MARKDOWN, NOTES_JSON, NOTES_QUICKFIX, NOTES_MAIL}},
    {"mail-dir", 0, true, OPTION_WORD, FIELD(mail_folder), 0, "DIR", "with --notes=mail, write a file for each reply", NULL, {0}},
    {"open", 0, true, OPTION_FIXED, FIELD(only_open), 1, NULL, "leave resolved notes out of the list", NULL, {0}},
    PURPOSE("import-notes", PURPOSE_IMPORT_NOTES, "[FILE]", "add the notes of a JSON export or a mailed reply", NULL),
    PURPOSE("resolve-note", PURPOSE_RESOLVE_NOTE, "ID...", "mark notes resolved", NULL),
    PURPOSE("reopen-note", PURPOSE_REOPEN_NOTE, "ID...", "mark them open again", NULL),
    PURPOSE("delete-note", PURPOSE_DELETE_NOTE, "ID...", "delete notes", NULL),

    {"editor", 0, false, OPTION_TEXT, FIELD(editor), 0, "COMMAND", "edit with this, instead of git's editor", "Other", {0}},
    {"config", 0, true, OPTION_TEXT, FIELD(config), 0, "FILE", "read this configuration file instead", NULL, {0}},
    {"help", 'h', true, OPTION_FIXED, FIELD(purpose), PURPOSE_HELP, NULL, "show this help", NULL, {0}},
    PURPOSE("version", PURPOSE_VERSION, NULL, "show the version", NULL),
};
/* clang-format on */
const size_t options_count = COUNT_OF(options_table);

/* getopt_long's codes for the table's options, and for their "no-" forms. */
enum { CODE_BASE = 256, CODE_NEGATED = 512, LONGEST_NAME = 32 };

void options_init(Options *options) {
    *options = (Options){.context = NONE,
                         .mechanical = TREAT_QUIETLY,
                         .tab_width = 8,
                         .wrap = 1,
                         .numbers = 1,
                         .syntax = 1,
                         .moved = 1,
                         .fold = 1,
                         .untracked = 1,
                         .mouse = 1};
}

ViewOptions options_for_view(const Options *options) {
    bool draws_rows = options->purpose == PURPOSE_VIEW || options->purpose == PURPOSE_PRINT;
    return (ViewOptions){.layout = (Layout)options->layout,
                         .mechanical = (Treatment)options->mechanical,
                         .highlight = (Highlight)options->highlight,
                         .space = draws_rows ? (SpaceMode)options->space : SPACE_EXACT,
                         .prints_folds = draws_rows && options->prints_folds,
                         .tab_width = options->tab_width,
                         .wrap = options->wrap,
                         .hides_numbers = !options->numbers,
                         .numbers_text = options->numbers_text && options->purpose == PURPOSE_VIEW,
                         .ignores_case = options->ignores_case,
                         .knows_listings = options->purpose == PURPOSE_VIEW,
                         .ascii = options->ascii,
                         .moved = options->moved,
                         .fold_generated = options->fold};
}

static bool is_notes(const Option *option) {
    return option->field == FIELD(notes_format);
}

static bool is_optional(const Option *option) {
    return is_notes(option) || option->field == FIELD(range) || option->field == FIELD(round) ||
           option->field == FIELD(pull);
}

static bool read_value(const Option *option, const char *text, size_t *value, Error *error) {
    if (option->type == OPTION_NUMBER) {
        size_t least = option->field != FIELD(context);
        Slice rest = slice_of(text);
        return (slice_take_number(&rest, option->value, value) && rest.len == 0 &&
                *value >= least) ||
               fail_with(error, "%s takes a number from %zu to %zu, not '%s'", option->name, least,
                         option->value, text);
    }
    bool is_switch = option->type == OPTION_SWITCH;
    *value = slice_index_in(slice_of(text),
                            is_switch ? "false|true|no|yes|off|on|0|1" : option->shape, '|');
    if (*value == NONE)
        return fail_with(error, "%s takes %s, not '%s'", option->name,
                         is_switch ? "true|false" : option->shape, text);
    *value = is_switch ? *value % 2 : option->meanings[*value];
    return true;
}

/* --version and --help win over anything else, in that order. */
static int precedence(size_t purpose) {
    return purpose == PURPOSE_VERSION ? 3 : purpose == PURPOSE_HELP ? 2 : purpose != PURPOSE_VIEW;
}

static bool set_purpose(Options *options, size_t purpose, Error *error) {
    if (precedence(purpose) > precedence(options->purpose))
        options->purpose = purpose;
    return purpose == options->purpose || precedence(purpose) < precedence(options->purpose) ||
           fail_with(error, "choose one kind of output or note command at a time");
}

static bool apply(Options *options, const Option *option, const char *text, Error *error) {
    char *field = (char *)options + option->field;
    size_t value = option->type == OPTION_NUMBER ? 0 : option->value;
    if (option->type == OPTION_LABEL) {
        if (options->labels[1])
            return fail_with(error, "--label is given at most twice");
        options->labels[options->labels[0] != NULL] = text;
        return true;
    }
    if (option->type == OPTION_TEXT)
        return snprintf(field, OPTION_TEXT_BYTES, "%s", text) < OPTION_TEXT_BYTES ||
               fail_with(error, "the value of %s is too long", option->name);
    options->since |= option->field == FIELD(round);
    options->is_review |= options->since || option->field == FIELD(range) ||
                          option->field == FIELD(review_name) || option->field == FIELD(by_commit);
    options->is_pull |= option->field == FIELD(pull) || option->field == FIELD(picks_pull) ||
                        option->field == FIELD(submitted);
    if (option->type == OPTION_WORD) {
        memcpy(field, (const void *)&text, sizeof text);
        return !text || text[0] || option->field == FIELD(suggestion) ||
               fail_with(error, "--%s needs a value; see twain --help", option->name);
    }
    if (option->field == FIELD(verdict) && !set_purpose(options, PURPOSE_VERDICT, error))
        return false;
    if (option->field == FIELD(submitted) && !set_purpose(options, PURPOSE_SUBMIT, error))
        return false;
    if (option->field == FIELD(purpose))
        return set_purpose(options, value, error);
    if (is_notes(option) && !set_purpose(options, PURPOSE_NOTES, error))
        return false;
    if (option->type == OPTION_CHOICE)
        value = option->meanings[0];
    if (option->type != OPTION_FIXED && text && !read_value(option, text, &value, error))
        return false;
    memcpy(field, &value, sizeof value);
    return true;
}

bool options_set(Options *options, const char *name, const char *value, Error *error) {
    for (size_t i = 0; i < options_count; i++)
        if (strcmp(options_table[i].name, name) == 0)
            return options_table[i].flag_only
                       ? fail_with(error, "%s is a flag, not a setting", name)
                       : apply(options, &options_table[i], value, error);
    return fail_with(error, "unknown setting '%s'", name);
}

size_t options_next_choice(const char *name, size_t value, Slice *word) {
    const Option *option = options_table;
    while (strcmp(option->name, name) != 0) {
        option++;
        REQUIRE(option < options_table + options_count);
    }
    Slice rest = slice_of(option->shape);
    size_t index = 0;
    do
        slice_cut(&rest, '|');
    while (option->meanings[index++] != value && rest.len > 0);
    if (rest.len == 0) {
        rest = slice_of(option->shape);
        index = 0;
    }
    *word = slice_cut(&rest, '|');
    return option->meanings[index];
}

/* Flags of less that have no long name here. Most ask for what twain does anyway. */
#define LESS_LETTERS "SFKiRrMmQq"

static bool take_less_letter(Options *options, int letter) {
    if (letter == 'S')
        options->wrap = 0;
    else if (letter == 'F')
        options->paging = PAGING_AUTO;
    else if (letter == 'K')
        options->quits_on_interrupt = true;
    else if (letter == 'i')
        options->ignores_case = 0;
    return letter < CODE_BASE && strchr(LESS_LETTERS, letter);
}

/* A file may have such a name, and so may a note's text. */
static void take_operand(Options *options, char *word) {
    bool takes_text = options->purpose == PURPOSE_ADD_NOTE || options->purpose == PURPOSE_REPLY ||
                      options->purpose == PURPOSE_VERDICT;
    if (word[0] != '+' || takes_text || access(word, F_OK) == 0 ||
        !opening_read(slice_of(word), &options->opening))
        options->operands[options->operand_count++] = word;
}

typedef struct {
    struct option longs[2 * COUNT_OF(options_table) + 1];
    char negated[COUNT_OF(options_table)][LONGEST_NAME];
    char letters[2 * COUNT_OF(options_table) + 2 + sizeof LESS_LETTERS];
} Getopt;

static void describe_to_getopt(Getopt *spec) {
    size_t longs = 0;
    size_t letters = 0;
    spec->letters[letters++] = '-'; /* operands come back in order, so that "--" can be seen */
    spec->letters[letters++] = ':';
    for (size_t i = 0; i < options_count; i++) {
        const Option *option = &options_table[i];
        bool bare = option->type == OPTION_SWITCH || option->type == OPTION_FIXED;
        int argument = bare                  ? no_argument
                       : is_optional(option) ? optional_argument
                                             : required_argument;
        spec->longs[longs++] = (struct option){option->name, argument, NULL, CODE_BASE + (int)i};
        if (option->type == OPTION_SWITCH) {
            snprintf(spec->negated[i], LONGEST_NAME, "no-%s", option->name);
            spec->longs[longs++] =
                (struct option){spec->negated[i], no_argument, NULL, CODE_NEGATED + (int)i};
        }
        if (option->letter)
            spec->letters[letters++] = option->letter;
        if (option->letter && !bare)
            spec->letters[letters++] = ':';
    }
    memcpy(spec->letters + letters, LESS_LETTERS, sizeof LESS_LETTERS);
}

static bool take_flag(Options *options, int code, const char *word, Error *error) {
    for (size_t i = 0; i < options_count; i++) {
        const Option *option = &options_table[i];
        if (code == CODE_NEGATED + (int)i)
            return apply(options, option, "false", error);
        if (code == CODE_BASE + (int)i || code == option->letter)
            return apply(options, option, option->type == OPTION_SWITCH ? "true" : optarg, error);
    }
    if (take_less_letter(options, code))
        return true;
    if (code == ':')
        return fail_with(error, "%s needs a value; see twain --help", word);
    if (optopt > ' ' && optopt < 0x7F)
        return fail_with(error, "unknown option -%c; see twain --help", optopt);
    return fail_with(error, "unknown option %s; see twain --help", word);
}

static bool is_flag_of(int code, size_t field) {
    size_t index = (size_t)(code - CODE_BASE);
    return index < options_count && options_table[index].field == field;
}

/* Only such a word after --pr is its value, since a note's place may follow too. */
static bool names_pull(const char *word) {
    word += word[0] == '#' || word[0] == '!';
    return strstr(word, "://") || (word[0] && word[strspn(word, "0123456789")] == '\0');
}

static bool settle_pull(Options *options, Error *error) {
    if ((options->is_dry_run || options->resends) && options->purpose != PURPOSE_SUBMIT)
        return fail_with(error, "--%s goes with --submit", options->resends ? "resend" : "dry-run");
    if (!options->is_pull)
        return true;
    if (options->picks_pull && (options->pull || options->purpose != PURPOSE_VIEW))
        return fail_with(error, "--prs opens the viewer; name a pull request with --pr");
    if (!options->pull && options->purpose == PURPOSE_SUBMIT && options->operand_count == 1)
        options->pull = options->operands[--options->operand_count];
    if (options->range && !options->pull && !options->picks_pull) {
        options->pull = options->range;
        options->range = NULL;
    }
    return !(options->range || options->review_name ||
             (options->purpose == PURPOSE_SUBMIT && options->operand_count > 0)) ||
           fail_with(error, "a pull request takes one number or address, and no range or name");
}

/* Where operands mean nothing else, one is the review's range. */
static bool settle_review(Options *options, Error *error) {
    size_t purpose = options->purpose;
    if ((options->old_side || options->commit || options->suggestion) &&
        purpose != PURPOSE_ADD_NOTE)
        return fail_with(error, "--old, --commit and --suggest go with --add-note");
    bool is_mail = purpose == PURPOSE_NOTES && options->notes_format == NOTES_MAIL;
    options->is_review |= is_mail;
    if (options->mail_folder && (!is_mail || !options->mail_folder[0]))
        return fail_with(error, "--mail-dir takes a folder, and goes with --notes=mail");
    if (options->only_open && purpose != PURPOSE_NOTES)
        return fail_with(error, "--open goes with --notes");
    options->is_review |= options->is_pull || purpose == PURPOSE_FINISH_ROUND ||
                          purpose == PURPOSE_CLOSE_REVIEW || purpose == PURPOSE_VERDICT;
    if (options->is_review && options->staged)
        return fail_with(error, "a review has no --staged");
    bool takes_range = purpose_reads_diff(purpose) || purpose == PURPOSE_NOTES ||
                       purpose == PURPOSE_FINISH_ROUND || purpose == PURPOSE_CLOSE_REVIEW;
    if (!options->is_review || !takes_range || options->operand_count == 0)
        return true;
    if (options->range || options->operand_count > 1 || options->is_command)
        return fail_with(error, "a review takes one range, such as main..topic");
    options->range = options->operands[--options->operand_count];
    return true;
}

bool options_parse(Options *options, int argc, char **argv, Error *error) {
    Getopt spec = {0};
    describe_to_getopt(&spec);
    options->operands = argv + (argc > 0);
    options->operand_count = 0;
    optind = opterr = 0;
    for (int code; (code = getopt_long(argc, argv, spec.letters, spec.longs, NULL)) != -1;) {
        optind = optind > argc ? argc : optind; /* musl steps over a value that is missing */
        if (code == 1)
            take_operand(options, optarg);
        else if (!take_flag(options, code, argv[optind - 1], error))
            return false;
        if (is_flag_of(code, FIELD(pull)) && !optarg && optind < argc && names_pull(argv[optind]))
            options->pull = argv[optind++];
        if (is_flag_of(code, FIELD(range)) && !optarg && optind < argc && argv[optind][0] != '-')
            options->range = argv[optind++];
        /* A note's text may well start with a dash. */
        if ((options->purpose == PURPOSE_ADD_NOTE || options->purpose == PURPOSE_REPLY) &&
            options->operand_count == 1 && optind + 1 == argc)
            break;
    }
    options->is_command =
        options->operand_count == 0 && optind > 1 && strcmp(argv[optind - 1], "--") == 0;
    while (optind < argc)
        options->operands[options->operand_count++] = argv[optind++];
    options->operands[options->operand_count] = NULL;
    return precedence(options->purpose) > 1 ||
           (settle_review(options, error) && settle_pull(options, error));
}

static void add_option_help(Buffer *out, const Option *option) {
    enum { HELP_COLUMN = 30 };
    if (option->heading)
        buffer_printf(out, "\n%s:\n", option->heading);
    size_t start = out->len;
    if (option->letter)
        buffer_printf(out, "  -%c, ", option->letter);
    buffer_printf(out, "%s--%s%s", option->letter ? "" : "      ",
                  option->type == OPTION_SWITCH ? "[no-]" : "", option->name);
    if (option->shape)
        buffer_printf(out,
                      is_optional(option)            ? "[=%s]"
                      : option->type == OPTION_FIXED ? " %s"
                                                     : "=%s",
                      option->shape);
    if (out->len - start >= HELP_COLUMN - 1) {
        buffer_add_byte(out, '\n');
        start = out->len;
    }
    buffer_printf(out, "%*s%s\n", (int)(HELP_COLUMN - (out->len - start)), "", option->help);
}

void options_add_help(Buffer *out) {
    buffer_add_text(out,
                    "Usage: git diff | twain        page a diff, or any text\n"
                    "       twain FILE              show a patch, or any file\n"
                    "       twain OLD NEW           compare two files or folders\n"
                    "       twain --review [RANGE]  review a branch\n"
                    "       twain --pr [NUMBER]     review a pull request\n"
                    "       twain -- COMMAND...     show a command's output\n"
                    "       twain REV|A..B|FOLDER   show what git diff would\n"
                    "       twain                   stage and commit a repository's changes\n");
    for (size_t i = 0; i < options_count; i++)
        add_option_help(out, &options_table[i]);
    buffer_add_text(out, "\nAs in less: -S -F -K -i -R -r, +G, +F, +LINE and +/PATTERN.\n"
                         "As git's pager: git config --global core.pager twain\n"
                         "Press h in the viewer for its keys; see also man twain.\n");
}
