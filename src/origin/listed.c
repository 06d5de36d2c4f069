#include "origin/listed.h"

#include "base/limits.h"
#include "io/file.h"

#include <errno.h>

enum {
    LONGEST_SAMPLED = 400,
    /* Any line this long says enough, and the oldest commit, which may be huge, is then spared. */
    TELLING_BYTES = 24,
    MOST_CANDIDATES = 200,
    LEAST_PERCENT = 60,
    PERFECT = 200,
};

void blame_sample_add(BlameSample *sample, const BlameLine *line) {
    Slice code = slice_trim(comparable_line(line->code));
    if (code.len == 0 || code.len > LONGEST_SAMPLED || slice_find_byte(code, '\0') != NONE ||
        !vec_push(&sample->lines.numbers, (uint32_t)line->number))
        return;
    buffer_add(&sample->lines.text, code);
    buffer_add_byte(&sample->lines.text, '\n');
    bool is_cheap = !line->is_boundary && code.len >= TELLING_BYTES;
    size_t weight = git_is_id(line->id) ? 1 + code.len + (is_cheap ? LONGEST_SAMPLED : 0) : 1;
    if (weight <= sample->telling_weight)
        return;
    sample->telling_weight = weight;
    buffer_clear(&sample->telling);
    buffer_add(&sample->telling, code);
    buffer_clear(&sample->commit);
    buffer_add(&sample->commit, line->id);
}

void blame_sample_free(BlameSample *sample) {
    buffer_free(&sample->lines.text);
    vec_free(&sample->lines.numbers);
    buffer_free(&sample->telling);
    buffer_free(&sample->commit);
}

void listed_file_free(ListedFile *file) {
    buffer_free(&file->path);
    free(file->real);
    file->real = NULL;
}

/* The line of `text` that is `code` and is nearest to line `number`; or 0. */
static size_t nearest_line(Slice text, size_t number, Slice code) {
    size_t best = 0;
    code = slice_trim(comparable_line(code));
    for (size_t at = 1; text.len > 0 && (best == 0 || at < 2 * number - min_size(best, number));
         at++)
        if (slice_equal(slice_trim(comparable_line(slice_cut(&text, '\n'))), code))
            best = at;
    return best;
}

/* The percentage of the lines that `text` has, plus that which it has at their own numbers. 0 if
 * it has too few. */
static size_t likeness(Slice text, const Excerpt *lines) {
    Slice sought = buffer_slice(&lines->text);
    Slice rest = text;
    size_t found = 0;
    size_t in_place = 0;
    for (size_t i = 0, number = 0; i < lines->numbers.len; i++) {
        Slice code = slice_cut(&sought, '\n');
        Slice line = SLICE("");
        for (; number < lines->numbers.at[i] && rest.len > 0; number++)
            line = slice_cut(&rest, '\n');
        bool is_in_place = slice_equal(slice_trim(comparable_line(line)), code);
        in_place += is_in_place;
        found += is_in_place || slice_find(text, code) != NONE;
    }
    size_t count = max_size(lines->numbers.len, 1);
    return found * 100 >= count * LEAST_PERCENT ? (found + in_place) * 100 / count : 0;
}

static void choose(ListedFile *file, Slice path, const char *real, size_t line) {
    listed_file_free(file);
    buffer_add(&file->path, path);
    file->real = real ? strdup(real) : NULL;
    file->path.failed |= real && !file->real;
    file->line = line;
}

typedef struct {
    const char *root;
    const BlameSample *sample;
    size_t number;
    Slice code;
    size_t best;
} Hunt;

static void weigh_candidates(Git git, Hunt *hunt, Slice paths, ListedFile *file) {
    Buffer text = {0};
    for (size_t i = 0; i < MOST_CANDIDATES && paths.len > 0 && hunt->best < PERFECT; i++) {
        Slice path = slice_cut(&paths, '\0');
        char real[PATH_MAX];
        buffer_clear(&text);
        bool exists = hunt->root && !stop_is_due(git.stop) &&
                      path_resolve_inside(hunt->root, path, real, NULL) &&
                      file_read(real, LIMIT_SOURCE_BYTES, &text, NULL);
        size_t score = exists ? likeness(buffer_slice(&text), &hunt->sample->lines) : 0;
        size_t line = score ? nearest_line(buffer_slice(&text), hunt->number, hunt->code) : 0;
        if (score > hunt->best || file->path.len == 0)
            choose(file, path, score ? real : NULL, line ? line : hunt->number);
        hunt->best = max_size(hunt->best, score);
    }
    buffer_free(&text);
}

bool listed_find_blamed(Git git, const BlameSample *sample, size_t number, Slice code,
                        ListedFile *file, Error *error) {
    const RepoPaths *paths = git_locate(git, error);
    if (!paths || !paths->git_dir)
        return paths && fail_with(error, "this is no git repository");
    Hunt hunt = {paths->work_tree, sample, number, code, 0};
    Slice telling = buffer_slice(&sample->telling);
    Buffer found = {0};
    if (telling.len > 0)
        git_files_changing(git, buffer_slice(&sample->commit), telling, &found);
    weigh_candidates(git, &hunt, buffer_slice(&found), file);
    /* The file may have been renamed since, and any one of its lines changed. */
    const Slice sought[] = {telling, slice_trim(code)};
    for (size_t i = 0; i < COUNT_OF(sought) && hunt.best < (i == 0 ? PERFECT : 1); i++) {
        buffer_clear(&found);
        if (sought[i].len > 0 && paths->work_tree)
            git_files_holding(git, sought[i], &found);
        weigh_candidates(git, &hunt, buffer_slice(&found), file);
    }
    buffer_free(&found);
    if (file->path.failed)
        return fail_memory(error);
    return file->path.len > 0 || fail_with(error, "no file here has the lines of this blame");
}

/* 3 if the file has the hit's text, 2 if the hit's commit has the file, 1 if it is merely there. */
static size_t weigh_hit(Git git, const char *root, Hit hit, Slice path, ListedFile *file) {
    char real[PATH_MAX];
    Buffer text = {0};
    ObjectId blob = {""};
    bool exists = root && path_resolve_inside(root, path, real, NULL) &&
                  file_read(real, LIMIT_SOURCE_BYTES, &text, NULL);
    size_t line = exists ? nearest_line(buffer_slice(&text), hit.number, hit.text) : 0;
    buffer_free(&text);
    if (file->commit.text[0])
        git_look_up(git, &blob, NULL, "%s:%.*s", file->commit.text, SLICE_ARGS(path));
    /* git takes no "..", and no link, in a path from the top. */
    Slice inside = exists ? slice_from(slice_of(real), strlen(root) + 1) : path;
    choose(file, inside, exists ? real : NULL, line ? line : hit.number);
    file->listed_line = hit.number;
    return line ? 3 : blob.text[0] ? 2 : exists;
}

static void weigh_readings(Git git, const RepoPaths *paths, const char *root, Hit hit,
                           ObjectId commit, ListedFile *file, size_t *best) {
    Buffer path = {0};
    for (size_t from_top = !paths->prefix; from_top < 2; from_top++) {
        ListedFile candidate = {.commit = commit};
        buffer_clear(&path);
        if (!from_top)
            buffer_printf(&path, "%s/", paths->prefix);
        buffer_add(&path, hit.place);
        size_t weight = weigh_hit(git, root, hit, buffer_slice(&path), &candidate);
        listed_file_free(weight > *best ? file : &candidate);
        if (weight > *best)
            *file = candidate;
        *best = max_size(*best, weight);
    }
    buffer_free(&path);
}

bool listed_find_hit(Git git, Slice line, ListedFile *file, Error *error) {
    enum { MOST_WAYS_TO_SPLIT = 8 };
    const RepoPaths *paths = git_locate(git, error);
    if (!paths)
        return false;
    char here[PATH_MAX];
    const char *root = paths->git_dir ? paths->work_tree : realpath(".", here);
    size_t best = 0;
    Hit hit = {0};
    for (size_t i = 0; i < MOST_WAYS_TO_SPLIT && best < 2 && hit_read_next(line, &hit); i++) {
        weigh_readings(git, paths, root, hit, (ObjectId){""}, file, &best);
        Hit in_commit = hit;
        Slice revision = slice_cut(&in_commit.place, ':');
        ObjectId commit;
        if (best < 2 && in_commit.place.len > 0 && git_find_commit(git, revision, &commit, NULL))
            weigh_readings(git, paths, root, in_commit, commit, file, &best);
    }
    if (file->path.failed)
        return fail_memory(error);
    return best > 0 || fail_with(error, "this line names no file in %s",
                                 paths->git_dir ? "the work tree" : "this folder");
}

bool listed_find_named(Git git, const char *name, size_t number, ListedFile *file, Error *error) {
    char real[PATH_MAX];
    if (!realpath(name, real))
        return fail_with(error, "%s: %s", name, strerror(errno));
    const RepoPaths *paths = git_locate(git, NULL);
    Slice inside = slice_of(real);
    bool is_inside = paths && paths->work_tree && slice_skip(&inside, paths->work_tree) &&
                     slice_skip(&inside, "/");
    choose(file, is_inside ? inside : slice_of(real), real, number);
    return !file->path.failed || fail_memory(error);
}
