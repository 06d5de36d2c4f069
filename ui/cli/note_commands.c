#include "cli/note_commands.h"

#include "cli/report.h"
#include "review/commands.h"

static bool change_notes(const Review *review, const Options *options, Error *error) {
    if (options->operand_count == 0)
        return fail_with(error, "give the id of a note; twain --notes lists them");
    for (size_t i = 0; i < options->operand_count; i++) {
        int64_t id;
        if (!note_parse_id(options->operands[i], &id, error) ||
            !(options->purpose == PURPOSE_DELETE_NOTE
                  ? note_delete(review, id, NULL, error)
                  : note_resolve(review, id, options->purpose == PURPOSE_RESOLVE_NOTE, error)))
            return false;
    }
    return true;
}

static bool run(const Review *review, const Options *options, Buffer *out, Error *error) {
    if (options->purpose == PURPOSE_NOTES)
        return options->operand_count == 0
                   ? notes_export(review, (NotesFormat)options->notes_format, out, error)
                   : fail_with(error, "--notes takes no operand; write --notes=FORMAT");
    if (options->purpose != PURPOSE_ADD_NOTE)
        return change_notes(review, options, error);
    int64_t id;
    if (options->operand_count != 2)
        return fail_with(error, "--add-note takes FILE:LINE[:COL-COL] and the text, in quotes");
    if (!buffer_reserve(out, sizeof "9223372036854775807\n"))
        return fail_memory(error);
    if (!note_add_at(review, options->operands[0], slice_of(options->operands[1]), &id, error))
        return false;
    buffer_printf(out, "%lld\n", (long long)id);
    return true;
}

int note_command_run(const Options *options, Repo *repo) {
    Review review = {database_new(), {.repo = repo}};
    Buffer out = {0};
    Error error = {"out of memory"};
    bool ok = review.database && run(&review, options, &out, &error);
    int status = !ok ? report(error.text) : output(buffer_slice(&out)) ? 0 : EXIT_TROUBLE;
    buffer_free(&out);
    database_free(review.database);
    return status;
}
