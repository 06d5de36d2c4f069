#include "panes/diff/listed_line.h"

#include "base/limits.h"
#include "panes/diff/state.h"
#include "view/model/listing.h"

static void take_blamed(const View *view, size_t index, const BlameLine *blame, ListedLine *line) {
    line->is_blamed = true;
    line->number = blame->number;
    buffer_add(&line->text, slice_head(blame->code, LIMIT_SYNTAX_LINE_BYTES));
    buffer_add(&line->commit, blame->id);
    listing_sample(view, index, &line->sample);
}

bool listed_line_take(const DiffPane *diff, ListedLine *line) {
    const View *view = diff_view(diff);
    Source *source = diff->reading->feed.source;
    Item item;
    if (!viewport_item(diff_viewport(diff), &item) || item.file != NONE)
        return false;
    ListingKind kind = listing_kind(view);
    bool is_text = reading_is_text(diff->reading);
    const Line *read = reader_line(view_reader(view), item.id.line);
    BlameLine blame;
    if (listing_blame(view, read, &blame)) {
        take_blamed(view, item.id.line, &blame, line);
    } else if (source->type->is_file &&
               (kind == LISTING_SOURCE || (kind == LISTING_NONE && is_text))) {
        line->named = source_hold(source);
        line->number = item.id.line + 1;
    } else if (is_text && kind != LISTING_LOG && hit_read_next(line_content(read), &(Hit){0})) {
        buffer_add(&line->text, slice_head(line_content(read), LIMIT_SYNTAX_LINE_BYTES));
    } else {
        return false;
    }
    return true;
}

void listed_line_free(ListedLine *line) {
    source_release(line->named);
    buffer_free(&line->text);
    buffer_free(&line->commit);
    blame_sample_free(&line->sample);
}

bool listed_line_find(const ListedLine *line, Git git, ListedFile *file, Error *error) {
    if (line->text.failed || line->commit.failed)
        return fail_memory(error);
    if (line->named)
        return listed_find_named(git, line->named->name, line->number, file, error);
    if (line->is_blamed)
        return listed_find_blamed(git, &line->sample, line->number, buffer_slice(&line->text), file,
                                  error);
    return listed_find_hit(git, buffer_slice(&line->text), file, error);
}
