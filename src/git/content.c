#include "git/content.h"

#include "git/work.h"

#include <stdio.h>

bool git_write_blob(Git git, Slice bytes, GitEntry *entry, Error *error) {
    Buffer id = {0};
    bool ok = work_run(
        git, (GitCommand){.args = GIT_ARGS("hash-object", "-w", "--no-filters", "--stdin")},
        (Exchange){.input = bytes, .out = &id}, error);
    snprintf(entry->id, sizeof entry->id, "%.*s", SLICE_ARGS(slice_trim(buffer_slice(&id))));
    buffer_free(&id);
    return ok;
}

bool git_find_missing(Git git, const Strings *ids, Strings *missing, Error *error) {
    Buffer asked = {.failed = ids->failed};
    Buffer answers = {0};
    for (size_t i = 0; i < ids->len; i++)
        buffer_printf(&asked, "%s\n", ids->at[i]);
    GitCommand command = {.args = GIT_ARGS("cat-file", "--batch-check")};
    Exchange exchange = {.input = buffer_slice(&asked), .out = &answers};
    bool ok = asked.failed ? fail_memory(error)
                           : ids->len == 0 || work_run(git, command, exchange, error);
    ok = ok && work_take_missing(buffer_slice(&answers), missing, error);
    buffer_free(&asked);
    buffer_free(&answers);
    return ok;
}

bool git_find_merging(Git git, const char *path, Merging *out, Error *error) {
    enum { USUAL_MARKER = 7 };
    GitCommand command = {
        .args = GIT_ARGS("check-attr", "-z", "merge", "conflict-marker-size", "--", path)};
    Buffer text = {0};
    bool ok = work_run(git, command, (Exchange){.out = &text}, error);
    Slice rest = buffer_slice(&text);
    Slice values[2];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        slice_cut(&rest, '\0');
        slice_cut(&rest, '\0');
        values[i] = slice_cut(&rest, '\0');
    }
    out->is_by_lines = slice_is(values[0], "unspecified") || slice_is(values[0], "set") ||
                       slice_is(values[0], "text");
    if (!slice_take_number(&values[1], USUAL_MARKER, &out->shortest_marker) ||
        out->shortest_marker == 0)
        out->shortest_marker = USUAL_MARKER;
    buffer_free(&text);
    return ok;
}

static bool has_textconv(Git git, Slice driver, bool *has_it, Error *error) {
    Buffer name = {0};
    Buffer value = {0};
    buffer_printf(&name, "diff.%.*s.textconv", SLICE_ARGS(driver));
    GitCommand command = {.args = GIT_ARGS("config", "--default=", "--get", buffer_text(&name))};
    bool ok =
        name.failed ? fail_memory(error) : work_run(git, command, (Exchange){.out = &value}, error);
    *has_it = slice_trim(buffer_slice(&value)).len > 0;
    buffer_free(&name);
    buffer_free(&value);
    return ok;
}

bool git_find_conversion(Git git, const char *path, const char **reason, Error *error) {
    static const struct {
        const char *attribute, *reason;
    } conversions[] = {{"filter", "has a filter"},
                       {"ident", "has its $Id$ expanded"},
                       {"working-tree-encoding", "is stored in another encoding"}};
    GitCommand command = {.args = GIT_ARGS("check-attr", "-z", "--all", "--", path)};
    Buffer text = {0};
    bool ok = work_run(git, command, (Exchange){.out = &text}, error);
    *reason = NULL;
    for (Slice rest = buffer_slice(&text); ok && rest.len > 0;) {
        slice_cut(&rest, '\0');
        Slice attribute = slice_cut(&rest, '\0');
        Slice value = slice_cut(&rest, '\0');
        bool is_converted = false;
        if (slice_is(value, "unset"))
            continue;
        if (slice_is(attribute, "diff"))
            ok = has_textconv(git, value, &is_converted, error);
        if (is_converted)
            *reason = "is shown through textconv";
        for (size_t i = 0; i < COUNT_OF(conversions); i++)
            if (slice_is(attribute, conversions[i].attribute))
                *reason = conversions[i].reason;
    }
    buffer_free(&text);
    return ok;
}
