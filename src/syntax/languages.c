#include "syntax/languages.h"

#include "base/asset.h"
#include "base/ini.h"
#include "base/limits.h"
#include "io/file.h"
#include "syntax/language.h"

#include <dirent.h>
#include <errno.h>

/* The keys of [files]. */
typedef enum { BY_NAME, BY_EXTENSION, BY_STEM, BY_INTERPRETER, CLUE_COUNT } Clue;

/* Bytes of a first line that are searched for an interpreter or a mode. */
enum { FIRST_LINE_BYTES = 256 };

typedef struct {
    const Asset *asset; /* until it is compiled */
    Language *language;
} Entry;

struct Languages {
    VEC(Entry) entries;
    Lexicon clues[CLUE_COUNT]; /* to entries, counted from 1 */
    Error problem;
    bool ran_out;
};

static void note_problem(Languages *languages, const Error *problem) {
    if (!languages->problem.text[0])
        languages->problem = *problem;
}

/* Points a line of [files] at the newest entry. */
static bool add_clue(Languages *languages, Slice key, Slice words, Error *cause) {
    static const char *const keys[CLUE_COUNT] = {[BY_NAME] = "names",
                                                 [BY_EXTENSION] = "extensions",
                                                 [BY_STEM] = "stems",
                                                 [BY_INTERPRETER] = "interpreters"};
    for (size_t clue = 0; clue < CLUE_COUNT; clue++)
        if (slice_is(key, keys[clue]))
            return lexicon_add(&languages->clues[clue], words, (uint16_t)languages->entries.len,
                               cause);
    return fail_with(cause, "unknown name '%.*s'", SLICE_ARGS(key));
}

static bool take_clue(void *context, const char *section, const char *key, const char *value,
                      Error *cause) {
    return strcmp(section, "files") != 0 ||
           add_clue(context, slice_of(key), slice_of(value), cause);
}

/* A built-in file's first paragraph is its [files]. Every start reads all of these, so they are
 * split here, at a fraction of inih's cost. */
static bool add_built_in(Languages *languages, const Asset *asset) {
    Slice rest = asset->text;
    if (!slice_skip(&rest, "[files]\n"))
        return true;
    bool added = vec_push(&languages->entries, (Entry){.asset = asset});
    for (Slice line; added && (line = slice_cut(&rest, '\n')).len;) {
        Slice key = slice_trim(slice_cut(&line, '='));
        added = add_clue(languages, key, line, NULL);
    }
    return added;
}

/* A user's file is compiled at once, so that its mistakes are known at once. */
static void add_user_file(Languages *languages, const char *path) {
    Buffer text = {0};
    Error problem = {""};
    if (file_read(path, LIMIT_CONFIG_BYTES, &text, &problem)) {
        Language *language = language_compile(path, buffer_slice(&text), &problem);
        if (vec_push(&languages->entries, (Entry){.language = language}))
            ini_read(path, buffer_slice(&text), take_clue, languages,
                     problem.text[0] ? NULL : &problem);
        else
            language_free(language);
    }
    note_problem(languages, &problem);
    buffer_free(&text);
}

static int is_language_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && slice_ends(slice_of(entry->d_name), ".ini");
}

static void add_user_folder(Languages *languages, const char *folder) {
    struct dirent **names = NULL;
    int count = scandir(folder, &names, is_language_file, alphasort);
    if (count < 0 && errno != ENOENT)
        error_set(&languages->problem, "%s: %s", folder, strerror(errno));
    Buffer path = {0};
    for (int i = 0; i < count; i++) {
        buffer_clear(&path);
        buffer_printf(&path, "%s/%s", folder, names[i]->d_name);
        if (!path.failed)
            add_user_file(languages, buffer_text(&path));
        free(names[i]);
    }
    free(names);
    buffer_free(&path);
}

Languages *languages_new(const char *user_folder) {
    Languages *languages = calloc(1, sizeof *languages);
    for (size_t i = 0; languages && i < asset_count; i++) {
        if (slice_starts(slice_of(assets[i].name), "languages/") &&
            !add_built_in(languages, &assets[i])) {
            languages_free(languages);
            return NULL;
        }
    }
    if (languages && user_folder)
        add_user_folder(languages, user_folder);
    return languages;
}

void languages_free(Languages *languages) {
    if (!languages)
        return;
    for (size_t i = 0; i < languages->entries.len; i++)
        language_free(languages->entries.at[i].language);
    vec_free(&languages->entries);
    for (size_t clue = 0; clue < CLUE_COUNT; clue++)
        lexicon_free(&languages->clues[clue]);
    free(languages);
}

static size_t look_up(const Languages *languages, Clue clue, Slice word) {
    size_t found = lexicon_find(&languages->clues[clue], word);
    return found ? found : lexicon_find_lower(&languages->clues[clue], word);
}

/* The whole name, or else its longest known extension. */
static size_t find_by_name(const Languages *languages, Slice name) {
    size_t found = look_up(languages, BY_NAME, name);
    while (!found && name.len) {
        slice_cut(&name, '.');
        found = look_up(languages, BY_EXTENSION, name);
    }
    return found;
}

static size_t find_by_path(const Languages *languages, Slice path) {
    static const char *const wrappers[] = {".in",   ".orig",   ".bak",     ".old",      ".new",
                                           ".dist", ".sample", ".example", ".template", "~"};
    Slice name = slice_basename(path);
    size_t found = find_by_name(languages, name);
    for (size_t i = 0; !found && i < COUNT_OF(wrappers); i++)
        if (slice_chop(&name, wrappers[i]))
            found = find_by_name(languages, name);
    return found ? found : look_up(languages, BY_STEM, slice_cut(&name, '.'));
}

/* The program in "#!/usr/bin/env -S A=b python3.11 -u", without its version. */
static Slice shebang_program(Slice command) {
    Slice program = slice_basename(lexicon_next_word(&command));
    if (slice_is(program, "env")) {
        do
            program = lexicon_next_word(&command);
        while (slice_starts(program, "-") || slice_find_byte(program, '=') != NONE);
        program = slice_basename(program);
    }
    while (program.len && slice_span(slice_from(program, program.len - 1), "0123456789.-"))
        program.len--;
    return program;
}

/* The mode in "-*- C++ -*-" or "-*- mode: sh; ...", which is all that names <vector> as C++. */
static Slice editor_mode(Slice line) {
    Slice rest = slice_from(line, slice_find(line, SLICE("-*-")));
    slice_skip(&rest, "-*-");
    rest = slice_trim(slice_head(rest, slice_find(rest, SLICE("-*-"))));
    slice_skip(&rest, "mode:");
    return slice_trim(slice_cut(&rest, ';'));
}

const Language *languages_find(Languages *languages, Slice path, Slice first_line) {
    size_t found = find_by_path(languages, path);
    if (!found) {
        Slice line = slice_trim(slice_head(first_line, FIRST_LINE_BYTES));
        found = look_up(languages, BY_INTERPRETER,
                        slice_skip(&line, "#!") ? shebang_program(line) : editor_mode(line));
    }
    if (!found)
        return NULL;
    Entry *entry = &languages->entries.at[found - 1];
    if (entry->asset) {
        Error problem;
        entry->language = language_compile(entry->asset->name, entry->asset->text, &problem);
        entry->asset = NULL;
        languages->ran_out |= error_blames_memory(&problem);
        note_problem(languages, &problem);
    }
    return entry->language;
}

const char *languages_problem(const Languages *languages) {
    return languages->problem.text[0] ? languages->problem.text : NULL;
}

bool languages_ran_out(const Languages *languages) {
    return languages && languages->ran_out;
}
