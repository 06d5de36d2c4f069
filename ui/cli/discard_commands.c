#include "cli/discard_commands.h"

#include "base/glyph.h"
#include "cli/report.h"
#include "stage/undo.h"
#include "stage/vault.h"

static bool undo_discard(Git git, const Options *options, Buffer *out, Error *error) {
    Done done = {0};
    Slice id = slice_of(options->operands[0]);
    if (options->operand_count > 1 ||
        (options->operand_count == 1 &&
         (!slice_take_number(&id, UINT32_MAX, &done.discard) || id.len > 0 || done.discard == 0)))
        return fail_with(error, "--undo-discard takes one id; twain --discards lists them");
    Attempt attempt = {0};
    bool ok = undo(git, &done, &attempt, error);
    if (!ok && attempt.title.text[0])
        error_set(error, "not undone: %s", error->text);
    buffer_add_text(out, "undone: ");
    glyph_add_safe(out, slice_of(attempt.title.text), "");
    buffer_add_text(out, attempt.has_merged ? ", merged with later changes\n" : "\n");
    strings_free(&attempt.paths);
    return ok;
}

int discard_command_run(const Options *options, Repo *repo) {
    Git git = {.repo = repo};
    Buffer out = {0};
    Error error;
    bool ok = options->purpose == PURPOSE_UNDO_DISCARD ? undo_discard(git, options, &out, &error)
              : options->operand_count > 0 ? fail_with(&error, "--discards takes no operand")
                                           : vault_list(git, &out, &error);
    int status = !ok ? report(error.text) : output(buffer_slice(&out)) ? 0 : EXIT_TROUBLE;
    buffer_free(&out);
    return status;
}
