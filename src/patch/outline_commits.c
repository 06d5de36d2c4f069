#include "patch/outline_commits.h"

static void add_commit(Outline *outline, uint32_t first, CommitStyle style, bool coloured) {
    if (!paged_push(&outline->commits, ((Commit){first, (uint8_t)style, coloured, false})))
        outline->failed = true;
    outline->candidate = outline->top_candidate = 0;
}

/* In a custom log format, the text between two files is all that marks a commit. Text above the
 * first file may be a greeting instead, so without an id it waits for a second commit. */
void outline_commits_take_file(Outline *outline) {
    uint32_t candidate = outline->candidate;
    const HeaderFacts *facts = &outline->header.facts;
    outline->candidate = 0;
    if (!candidate || facts->has_index_line || facts->dialect == DIALECT_PLAIN)
        return;
    if (outline->files.len == 0 && !outline->candidate_has_id) {
        outline->top_candidate = candidate;
        return;
    }
    if (outline->top_candidate)
        add_commit(outline, outline->top_candidate - 1, COMMIT_CUSTOM, true);
    add_commit(outline, candidate - 1, COMMIT_CUSTOM, true);
}

void outline_commits_take_text(Outline *outline, uint32_t index, Slice text, bool coloured,
                               Landmark landmark) {
    CommitStyle style = landmark_opens_commit(landmark) ? commit_opened_by(text) : COMMIT_NONE;
    Slice id;
    Slice subject;
    if (style == COMMIT_NONE && commit_is_range_pair(text, &id, &subject))
        style = COMMIT_RANGE;
    bool is_joined = outline->has_sections && slice_starts(text, JOINED_SECTION_MARK);
    if (is_joined || (outline->has_sections && slice_starts(text, SECTION_MARK)))
        style = COMMIT_SECTION;
    /* A mail's message is not indented, and often names other commits. */
    bool in_message = outline->awaits_first_file && outline->commits.len > 0 &&
                      vec_last(&outline->commits)->style == COMMIT_MAIL;
    if (style == COMMIT_MAIL || (style != COMMIT_NONE && !in_message)) {
        add_commit(outline, index, style, coloured);
        if (is_joined && !outline->failed)
            vec_last(&outline->commits)->is_joined = true;
        outline->awaits_first_file = true;
        outline->file_open = false;
    } else if (!outline->awaits_first_file) {
        bool oneline = commit_is_oneline(text);
        if (oneline || (!outline->candidate && commit_may_start_at(text) && !is_diagnostic(text))) {
            outline->candidate = index + 1;
            outline->candidate_has_id = commit_id(text).len > 0 || slice_starts(text, "From: ");
        }
    }
}
