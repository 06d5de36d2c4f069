#include "panes/diff/adoption.h"

#include "panes/diff/state.h"
#include "source/work_tree.h"

/* "* Unmerged path" lines between files pass for commits of a custom format. */
bool adoption_is_possible(const DiffPane *diff) {
    const Outline *outline = diff_outline(diff);
    for (size_t i = 0; i < outline->commits.len; i++) {
        const Commit *commit = &outline->commits.at[i];
        if (!slice_starts(line_content(reader_line(view_reader(diff_view(diff)), commit->first)),
                          "* Unmerged"))
            return false;
    }
    return !outline->has_sections && !diff->reading->feed.source->compared;
}

void adoption_prepare(const DiffPane *diff, Adoption *adoption) {
    const Feed *feed = &diff->reading->feed;
    adoption->found.section = NO_SECTION;
    adoption->all.picks.drawn_at = feed->opened_at;
    adoption->completed_at = feed->completed_at;
    if (feed->document.complete && !feed->failed && adoption_is_possible(diff) &&
        !picking_make_all(diff_view(diff), &adoption->all, NULL))
        picking_free(&adoption->all);
}

bool adoption_find(Git git, Adoption *adoption, Error *error) {
    if (adoption->all.picks.files.len == 0)
        return true;
    bool ok = recognise(git, &adoption->all.picks, adoption->completed_at, &adoption->found, error);
    adoption->prefix = ok && adoption->found.is_relative ? git_locate(git, NULL)->prefix : NULL;
    return ok;
}

Source *adoption_source(const DiffPane *diff, const Adoption *adoption) {
    Section section = adoption->found.section;
    if (adoption->all.files.len == 0 || section == NO_SECTION)
        return NULL;
    Strings paths = {0};
    for (size_t i = 0; i < adoption->all.picks.files.len; i++)
        for (size_t side = 0; side < SIDE_COUNT; side++)
            strings_add(&paths, slice_of(adoption->all.picks.files.at[i].paths[side]));
    strings_sort(&paths);
    Sections wanted =
        section_bit(section) | (section == SECTION_UNSTAGED ? section_bit(SECTION_CONFLICTS) : 0);
    Source *source = work_tree_source_new(diff->repo, wanted, &paths,
                                          app_config(diff_app(diff))->options.context, NULL);
    if (source)
        work_tree_keep_heading(source, section);
    strings_free(&paths);
    return source;
}

void adoption_refresh(DiffPane *diff, const Adoption *adoption, bool has_changed) {
    Source *source = reload_source(diff);
    Source *successor =
        has_changed && !source->type->shows_disk ? adoption_source(diff, adoption) : NULL;
    if (successor || source->type->shows_disk)
        reload_refresh(diff, successor, NULL);
    else if (has_changed)
        reload_mark_stale(diff);
}

void adoption_free(Adoption *adoption) {
    picking_free(&adoption->all);
}
