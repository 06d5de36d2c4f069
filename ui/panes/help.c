#include "panes/help.h"

#include "app/app.h"
#include "app/list.h"
#include "base/limits.h"

enum { HELP_COLUMN_WIDTH = 60, HELP_TEXT_WIDTH = 38 };

/* A heading, an action, or with neither the blank between two groups. */
typedef struct {
    const char *heading;
    const Action *action;
} Entry;

typedef struct {
    Pane pane;
    Prompt search; /* the pane's prompt, while it is being typed in */
    const char *main_actions;
    VEC(Entry) entries;
    size_t top;
} Help;

/* `*heading` goes above it, and is then cleared. */
static void add_entry(Help *help, const char **heading, const Action *action) {
    if (!vec_reserve(&help->entries, 3)) {
        app_warn(help->pane.app, "out of memory");
        return;
    }
    if (*heading && help->entries.len > 0)
        help->entries.at[help->entries.len++] = (Entry){0};
    if (*heading)
        help->entries.at[help->entries.len++] = (Entry){.heading = *heading};
    help->entries.at[help->entries.len++] = (Entry){.action = action};
    *heading = NULL;
}

/* One character is in nearly every row, and so stands for that key. */
static bool is_sought(Help *help, const ActionGroup *group, const Action *action) {
    const char *text = buffer_text(&help->search.text);
    KeyCode key;
    if (key_parse(slice_of(text), &key) &&
        keymap_action(&app_config(help->pane.app)->keymap, key) == action)
        return true;
    return strlen(text) != 1 && (strcasestr(action->name, text) || strcasestr(action->help, text) ||
                                 strcasestr(group->heading, text));
}

static void list_entries(Help *help) {
    const Keymap *keymap = &app_config(help->pane.app)->keymap;
    const char *heading = "Most useful here";
    help->entries.len = help->top = 0;
    for (Slice names = slice_of(help->main_actions); names.len > 0 && help->search.text.len == 0;) {
        Slice name = slice_cut(&names, ' ');
        const Action *action;
        for (size_t i = 0; (action = keymap_nth(keymap, i)); i++)
            if (slice_is(name, action->name))
                add_entry(help, &heading, action);
    }
    for (const ActionGroup *group = keymap->groups; group->rows; group++) {
        heading = group->heading;
        for (const Action *action = group->rows; action->name; action++)
            if (is_sought(help, group, action))
                add_entry(help, &heading, action);
    }
}

static size_t count_columns(const Pane *pane) {
    return max_size(app_geometry(pane->app).columns / HELP_COLUMN_WIDTH, 1);
}

static size_t count_rows(const Pane *pane) {
    size_t entries = ((const Help *)pane)->entries.len;
    return max_size((entries + count_columns(pane) - 1) / count_columns(pane),
                    min_size(entries, app_geometry(pane->app).height));
}

static void move(Pane *pane, Move move, size_t count) {
    Help *help = (Help *)pane;
    size_t height = app_geometry(pane->app).height;
    help->top = list_moved(help->top, sub_size(count_rows(pane), height) + 1, height, move, count);
}

static bool key(Pane *pane, KeyCode key, const Action *action, size_t count) {
    (void)key;
    (void)count;
    Help *help = (Help *)pane;
    bool searches = action_is(action, "search") || action_is(action, "search-back");
    if (action_is(action, "help")) {
        pane_pop(pane);
    } else if (searches || (action_is(action, "cancel") && help->search.text.len > 0)) {
        prompt_open(&help->search, SLICE("/"), SLICE(""), LIMIT_PATTERN_BYTES, NULL);
        pane->prompt = searches ? &help->search : NULL;
        list_entries(help);
    } else {
        return false;
    }
    return true;
}

static void typed(Pane *pane, PromptResult result, KeyCode key) {
    Help *help = (Help *)pane;
    if (result == PROMPT_CANCELLED)
        prompt_set(&help->search, SLICE(""));
    if (result == PROMPT_CANCELLED || result == PROMPT_ACCEPTED ||
        prompt_is_backed_out_of(&help->search, result, key))
        pane->prompt = NULL;
    if (result == PROMPT_CANCELLED || result == PROMPT_CHANGED)
        list_entries(help);
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    const Help *help = (Help *)pane;
    size_t index = help->top + y;
    size_t rows = count_rows(pane);
    size_t width = row->limit / count_columns(pane);
    size_t keys_width = max_size(sub_size(min_size(width, 80), HELP_TEXT_WIDTH), 10);
    Style plain = style_of(BG_NONE, FG_TEXT);
    Buffer keys = {0};
    for (size_t column = 0; index < rows && column < count_columns(pane); column++) {
        if (column * rows + index >= help->entries.len)
            break;
        Entry entry = help->entries.at[column * rows + index];
        row_pad(row, column * width + (entry.heading ? 1 : 2), plain);
        row_add_text(row, slice_of(entry.heading), style_of(BG_NONE, FG_TITLE));
        if (!entry.action)
            continue;
        keymap_fit_keys(&app_config(pane->app)->keymap, entry.action, keys_width - 1, &keys);
        if (keys.len == 0)
            buffer_printf(&keys, ":%s", entry.action->name);
        row_add_text(row, buffer_slice(&keys), style_of(BG_NONE, FG_ACCENT));
        row_pad(row, column * width + 2 + keys_width, plain);
        row_add_text(row, slice_of(entry.action->help), plain);
    }
    buffer_free(&keys);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    const Help *help = (const Help *)pane;
    if (help->search.text.len > 0)
        buffer_printf(left, "help on %.*s", SLICE_ARGS(buffer_slice(&help->search.text)));
    else
        buffer_add_text(left, "help; a number before a key repeats it");
    if (help->entries.len == 0)
        buffer_add_text(right, "nothing matches");
    if (pane->prompt)
        return;
    app_add_hint(pane->app, "search", "search", right);
    app_add_hint(pane->app, "page-down", "more", right);
    app_add_hint(pane->app, "quit", "back", right);
}

static void release(Pane *pane) {
    prompt_free(&((Help *)pane)->search);
    vec_free(&((Help *)pane)->entries);
}

void act_help(const Call *call) {
    static const PaneType type = {.key = key,
                                  .typed = typed,
                                  .close = release,
                                  .move = move,
                                  .paint_row = paint_row,
                                  .status = status,
                                  .is_independent = true};
    const Pane *below = pane_on_top(call->app);
    Help *help = pane_push(call->app, &type, sizeof *help);
    if (!help)
        return;
    help->main_actions = below->type->main_actions ? below->type->main_actions(below) : "";
    list_entries(help);
}
