#include "review/briefing.h"

#include "review/formats.h"
#include "review/snapshot.h"

void briefing_add_opening(const Snapshot *snapshot, const Notes *notes, Buffer *out) {
    buffer_add_text(out, "# Review of ");
    format_code_span(out, buffer_slice(&snapshot->name));
    buffer_printf(out, "\n\n%zu open thread%s. ", notes->len, notes->len == 1 ? "" : "s");
    if (snapshot->is_patch)
        buffer_add_text(out, "Paths and lines are as the patch has them.");
    else
        buffer_printf(
            out,
            "Paths start at the top of the repository. Lines are those of %s %.12s,\n"
            "or for `old side` those of the base, %.12s, unless a heading names a commit.",
            strcmp(snapshot->tip, snapshot->head) ? "the work tree, on" : "commit", snapshot->head,
            snapshot->base);
    buffer_add_text(out, "\n\n## Threads\n\n");
}

void briefing_add_closing(const Snapshot *snapshot, const Notes *notes, Buffer *out) {
    bool suggests = false;
    for (size_t i = 0; i < notes->len; i++)
        suggests |= notes->at[i].suggests;
    buffer_add_text(out, "## How to reply\n\n"
                         "`ID` is the number after `note` in a thread's heading.\n\n"
                         "- `twain --reply ID 'TEXT'` answers: say what you changed, or why not.\n"
                         "- `twain --resolve-note ID` closes a thread that is dealt with.\n");
    if (suggests)
        buffer_add_text(out, "- `twain --apply-suggestion ID` replaces the thread's lines, in the "
                             "work tree, with its `suggestion` block.\n");
    if (!snapshot->is_patch)
        buffer_add_text(out, "\n`untouched`, `changes nearby` and `changed` say what has happened "
                             "to the code since the note was written.\n");
}
