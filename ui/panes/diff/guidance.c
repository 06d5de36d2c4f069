#include "panes/diff/guidance.h"

#include "panes/diff/state.h"
#include "view/model/fold.h"
#include "view/model/line_filter.h"
#include "view/model/listing.h"

const char *guidance_main_actions(const Pane *pane) {
    const DiffPane *diff = pane->diff;
    const Outline *outline = diff_outline(diff);
    ListingKind kind = listing_kind(diff_view(diff));
    if (diff_viewport(diff)->selection.kind != SELECTED_NOTHING)
        return "down up select select-words more-words fewer-words side both-sides copy note pipe "
               "cancel";
    if (tree_has_focus(diff))
        return "down up page-down top bottom fold viewed find-file focus tree search quit";
    if (kind == LISTING_BLAME || kind == LISTING_GREP || kind == LISTING_SOURCE)
        return "down page-down cursor-down cursor-up search next-match filter blame edit "
               "copy-place wrap quit";
    if (outline->files.len == 0 && (kind == LISTING_LOG || outline->commits.len > 0))
        return "down page-down cursor-down search next-commit previous-commit commits open-commit "
               "parent copy-place filter quit";
    if (outline->files.len == 0)
        return "down up page-down page-up top bottom search next-match filter wrap go-to-mark quit";
    if (pane->below)
        return "down page-down top search next-hunk next-file blame parent open-commit copy-place "
               "expand back";
    if (diff->reading->feed.source->type->has_sections)
        return "down page-down search next-hunk next-file stage discard undo select edit palette "
               "quit";
    if (app_config(pane->app)->options.is_pull)
        return "down page-down next-note note suggest reply resolve-note viewed reload summary "
               "approve submit";
    if (outline->commits.len > 1)
        return "down page-down search next-hunk next-file next-commit commits blame layout tree "
               "palette quit";
    return "down page-down search next-hunk next-file layout tree expand blame note palette quit";
}

typedef struct {
    const char *action, *meaning;
} Hint;

static Hint choose_hint(const DiffPane *diff) {
    const View *view = diff_view(diff);
    const Outline *outline = diff_outline(diff);
    ListingKind kind = listing_kind(view);
    Item item;
    if (!viewport_item(diff_viewport(diff), &item))
        return (Hint){line_filter_pattern(view).len > 0 ? "filter" : NULL, "change the filter"};
    if (item.kind == ITEM_FOLD)
        return (Hint){"expand", "open"};
    if (diff->searching.search && diff->searching.search->count > 1)
        return (Hint){"next-match", "next"};
    if (outline->has_sections) /* staging has hints of its own */
        return (Hint){0};
    if (item.kind == ITEM_FILE && fold_is_closed(view, item.file))
        return (Hint){"fold", "open"};
    if (kind == LISTING_BLAME || (diff->pane.below && item.kind == ITEM_CODE))
        return (Hint){"blame", kind == LISTING_BLAME ? "commit" : "earlier"};
    if (kind == LISTING_GREP || kind == LISTING_SOURCE)
        return (Hint){"edit", "edit"};
    if (kind == LISTING_LOG || (outline->files.len == 0 && outline->commits.len > 1))
        return (Hint){"open-commit", "open"};
    if (line_filter_is_done(view) && viewport_shows_end(diff_viewport(diff)))
        return (Hint){diff->pane.below ? NULL : "quit", "quit"};
    /* These stay as they are while scrolling, which then has less to send. */
    if (outline->commits.len > 1)
        return (Hint){"commits", "commits"};
    if (outline->files.len > 0)
        return (Hint){"next-hunk", "next hunk"};
    return (Hint){"search", "search"};
}

void guidance_add_hints(const DiffPane *diff, Buffer *out) {
    Hint hint = choose_hint(diff);
    if (hint.action)
        app_add_hint(diff_app(diff), hint.action, hint.meaning, out);
    if (diff->pane.below)
        app_add_hint(diff_app(diff), "back", "back", out);
}
