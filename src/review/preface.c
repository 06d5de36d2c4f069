#include "review/preface.h"

#include "base/glyph.h"

#define BOLD "1"
#define DIM "2"
#define RED "31"
#define GREEN "32"
#define CYAN "36"

static void paint(PrefaceStyle style, const char *colour, Buffer *out) {
    if (style.is_coloured)
        buffer_printf(out, "\033[%sm", colour);
}

static void add_rows(PrefaceStyle style, const char *label, const char *colour, const Buffer *text,
                     Buffer *out) {
    Slice rest = buffer_slice(text);
    do {
        Slice line = slice_cut(&rest, '\n');
        slice_chop(&line, "\r");
        paint(style, colour, out);
        buffer_printf(out, "  %-8s %s ", label, style.is_ascii ? ":" : "│");
        paint(style, "", out);
        paint(style, text->len ? "" : DIM, out);
        glyph_add_safe(out, text->len ? line : SLICE("(no lines)"), "\t");
        paint(style, "", out);
        buffer_add_byte(out, '\n');
    } while (rest.len > 0);
}

static void add_conflict(const UpstreamConflict *conflict, PrefaceStyle style, Buffer *out) {
    paint(style, BOLD, out);
    buffer_add_text(out, "Conflict with upstream in ");
    glyph_add_safe(out, slice_of(conflict->path), "");
    if (conflict->line > 0)
        buffer_printf(out, ":%zu", conflict->line);
    paint(style, "", out);
    buffer_add_byte(out, '\n');
    if (conflict->words.len > 0) {
        buffer_add_text(out, "  ");
        glyph_add_safe(out, buffer_slice(&conflict->words), "");
        buffer_add_byte(out, '\n');
    } else {
        add_rows(style, "upstream", CYAN, &conflict->upstream, out);
        add_rows(style, "reviewed", RED, &conflict->reviewed, out);
        add_rows(style, "now", GREEN, &conflict->now, out);
    }
    buffer_add_byte(out, '\n');
}

static void add_since(const Snapshot *snapshot, Buffer *out) {
    const Since *since = &snapshot->since;
    if (!since->tree[0])
        buffer_add_text(out, "Nothing has been marked as seen yet, so this is the whole change.\n");
    else if (snapshot->round == LATEST_SEEN)
        buffer_printf(out, "%s since you looked.\n",
                      since->changes.len ? "What the author changed" : "Nothing changed");
    else
        buffer_printf(out, "%s since round %zu of %zu.\n",
                      since->changes.len ? "What the author changed" : "Nothing changed",
                      snapshot->round, snapshot->rounds);
    if (since->upstream_files > 0)
        buffer_printf(out, "Left out: upstream's changes to %zu file%s.\n", since->upstream_files,
                      since->upstream_files == 1 ? "" : "s");
    if (since->expired > 0)
        buffer_printf(out, "Shown in full, since what was seen has expired: %zu file%s.\n",
                      since->expired, since->expired == 1 ? "" : "s");
}

void preface_add(const Snapshot *snapshot, PrefaceStyle style, Buffer *out) {
    paint(style, BOLD, out);
    buffer_add_text(out, "Review of ");
    glyph_add_safe(out, buffer_slice(&snapshot->name), "");
    paint(style, "", out);
    buffer_add_text(out, " against ");
    glyph_add_safe(out, buffer_slice(&snapshot->against), "");
    buffer_add_text(out, strcmp(snapshot->tip, snapshot->head) != 0 ? ", with uncommitted work\n"
                                                                    : "\n");
    if (snapshot->lens == LENS_SINCE)
        add_since(snapshot, out);
    else if (snapshot->since.changes.len > 0)
        buffer_printf(out, "Unseen, or changed since you looked: %zu file%s (:since-review).\n",
                      snapshot->since.changes.len, snapshot->since.changes.len == 1 ? "" : "s");
    else if (snapshot->changes.len == 0)
        buffer_add_text(out, "There are no changes. To choose the base: twain --review BASE..\n");
    const Since *since = &snapshot->since;
    size_t conflicts = snapshot->lens == LENS_SINCE ? since->conflicts.len : 0;
    if (conflicts > 0 && style.is_drawn)
        buffer_printf(out, "Conflicts with upstream: %zu%s.\n", conflicts,
                      style.is_coloured ? " (:next-conflict)" : "");
    buffer_add_byte(out, '\n');
    for (size_t i = 0; i < conflicts; i++)
        if (!style.is_drawn ||
            !tree_changes_find(&since->changes, SIDE_NEW, since->conflicts.at[i].path))
            add_conflict(&since->conflicts.at[i], style, out);
}
