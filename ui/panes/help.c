#include "panes/help.h"

#include "app/app.h"
#include "app/list.h"

enum { HELP_COLUMN_WIDTH = 60, HELP_TEXT_WIDTH = 38 };

typedef struct {
    Pane pane;
    size_t top;
} Help;

/* A heading, an action, or with neither the blank between two groups. */
typedef struct {
    const char *heading;
    const Action *action;
} Entry;

/* Finds entry number `wanted`, and returns how many there are. */
static size_t find_entry(const Pane *pane, size_t wanted, Entry *entry) {
    size_t index = 0;
    *entry = (Entry){0};
    for (const ActionGroup *group = app_config(pane->app)->keymap.groups; group->rows; group++) {
        index += index > 0;
        if (index++ == wanted)
            entry->heading = group->heading;
        for (const Action *action = group->rows; action->name; action++)
            if (index++ == wanted)
                entry->action = action;
    }
    return index;
}

static size_t count_columns(const Pane *pane) {
    return max_size(app_geometry(pane->app).columns / HELP_COLUMN_WIDTH, 1);
}

static size_t count_rows(const Pane *pane) {
    return (find_entry(pane, NONE, &(Entry){0}) + count_columns(pane) - 1) / count_columns(pane);
}

static void move(Pane *pane, Move move, size_t count) {
    Help *help = (Help *)pane;
    size_t height = app_geometry(pane->app).height;
    help->top = list_moved(help->top, sub_size(count_rows(pane), height) + 1, height, move, count);
}

static bool key(Pane *pane, KeyCode key, const Action *action, size_t count) {
    (void)key;
    (void)count;
    bool closes = action_is(action, "help");
    if (closes)
        pane_pop(pane);
    return closes;
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    size_t index = ((Help *)pane)->top + y;
    size_t rows = count_rows(pane);
    size_t width = row->limit / count_columns(pane);
    size_t keys_width = max_size(sub_size(min_size(width, 80), HELP_TEXT_WIDTH), 10);
    Style plain = style_of(BG_NONE, FG_TEXT);
    Buffer keys = {0};
    for (size_t column = 0; index < rows && column < count_columns(pane); column++) {
        Entry entry;
        find_entry(pane, column * rows + index, &entry);
        row_pad(row, column * width + (entry.heading ? 1 : 2), plain);
        row_add_text(row, slice_of(entry.heading), style_of(BG_NONE, FG_TITLE));
        if (!entry.action)
            continue;
        keymap_fit_keys(&app_config(pane->app)->keymap, entry.action, keys_width - 1, &keys);
        row_add_text(row, buffer_slice(&keys), style_of(BG_NONE, FG_ACCENT));
        row_pad(row, column * width + 2 + keys_width, plain);
        row_add_text(row, slice_of(entry.action->help), plain);
    }
    buffer_free(&keys);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    buffer_add_text(left, "help; a number before a key repeats it");
    app_add_hint(pane->app, "page-down", "more", right);
    app_add_hint(pane->app, "quit", "back", right);
}

void act_help(const Call *call) {
    static const PaneType type = {
        .key = key, .move = move, .paint_row = paint_row, .status = status, .is_independent = true};
    pane_push(call->app, &type, sizeof(Help));
}
