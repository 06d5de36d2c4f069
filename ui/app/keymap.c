#include "app/keymap.h"

#include "base/require.h"

enum { MOST_KEYS_SHOWN = 8 };

static void unbind(Keymap *keymap, const Action *action, KeyCode key) {
    size_t kept = 0;
    for (size_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].action != action && keymap->bindings[i].key != key)
            keymap->bindings[kept++] = keymap->bindings[i];
    keymap->count = kept;
}

static bool add_keys(Keymap *keymap, const Action *action, const char *keys, Error *error) {
    for (Slice rest = slice_of(keys); rest.len > 0;) {
        Slice name = slice_trim(slice_cut(&rest, ' '));
        KeyCode key;
        if (name.len == 0)
            continue;
        if (!key_parse(name, &key))
            return fail_with(error, "unknown key '%.*s'", SLICE_ARGS(name));
        unbind(keymap, NULL, key);
        if (keymap->count == MOST_BINDINGS)
            return fail_with(error, "more than %d keys are bound", MOST_BINDINGS);
        keymap->bindings[keymap->count].key = key;
        keymap->bindings[keymap->count++].action = action;
    }
    return true;
}

const Action *keymap_nth(const Keymap *keymap, size_t index) {
    for (const ActionGroup *group = keymap->groups; group->rows; group++)
        for (const Action *action = group->rows; action->name; action++)
            if (index-- == 0)
                return action;
    return NULL;
}

void keymap_add_group(Keymap *keymap, ActionGroup group) {
    ActionGroup *end = keymap->groups;
    while (end->rows)
        end++;
    REQUIRE(end + 1 < keymap->groups + MOST_GROUPS);
    *end = group;
    for (const Action *action = group.rows; action->name; action++)
        add_keys(keymap, action, action->keys, NULL);
}

void keymap_init(Keymap *keymap, const ActionGroup *groups) {
    *keymap = (Keymap){0};
    for (; groups->rows; groups++)
        keymap_add_group(keymap, *groups);
}

static const Action *find(const Keymap *keymap, const char *name) {
    const Action *action;
    for (size_t i = 0; (action = keymap_nth(keymap, i)) && !action_is(action, name); i++)
        continue;
    return action;
}

const Action *keymap_named(const Keymap *keymap, const char *name) {
    const Action *action = find(keymap, name);
    REQUIRE(action);
    return action;
}

bool keymap_bind(Keymap *keymap, const char *name, const char *keys, Error *error) {
    const Action *action = find(keymap, name);
    if (!action)
        return fail_with(error, "unknown action '%s'; write ACTION = KEY...", name);
    Keymap changed = *keymap;
    unbind(&changed, action, UINT32_MAX);
    if (!add_keys(&changed, action, keys, error))
        return false;
    *keymap = changed;
    return true;
}

const Action *keymap_action(const Keymap *keymap, KeyCode key) {
    for (size_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].key == key)
            return keymap->bindings[i].action;
    return NULL;
}

void keymap_add_keys(const Keymap *keymap, const Action *action, size_t most, Buffer *out) {
    for (size_t i = 0, added = 0; i < keymap->count && added < most; i++)
        if (keymap->bindings[i].action == action) {
            buffer_add_text(out, added++ ? " " : "");
            key_add_name(out, keymap->bindings[i].key);
        }
}

void keymap_fit_keys(const Keymap *keymap, const Action *action, size_t width, Buffer *out) {
    size_t most = MOST_KEYS_SHOWN;
    do {
        buffer_clear(out);
        keymap_add_keys(keymap, action, most, out);
    } while (--most > 0 && out->len > width);
}
