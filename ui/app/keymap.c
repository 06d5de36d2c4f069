#include "app/keymap.h"

#define AS_INFO(constant, ...) {__VA_ARGS__},
const ActionInfo action_info[ACTION_COUNT] = {ACTIONS(AS_INFO)};

static void unbind(Keymap *keymap, Action action, KeyCode key) {
    size_t kept = 0;
    for (size_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].action != action && keymap->bindings[i].key != key)
            keymap->bindings[kept++] = keymap->bindings[i];
    keymap->count = kept;
}

static bool add_keys(Keymap *keymap, Action action, const char *keys, Error *error) {
    for (Slice rest = slice_of(keys); rest.len > 0;) {
        Slice name = slice_trim(slice_cut(&rest, ' '));
        KeyCode key;
        if (name.len == 0)
            continue;
        if (!key_parse(name, &key))
            return fail_with(error, "unknown key '%.*s'", SLICE_ARGS(name));
        unbind(keymap, ACTION_COUNT, key);
        if (keymap->count == MOST_BINDINGS)
            return fail_with(error, "more than %d keys are bound", MOST_BINDINGS);
        keymap->bindings[keymap->count].key = key;
        keymap->bindings[keymap->count++].action = action;
    }
    return true;
}

void keymap_init(Keymap *keymap) {
    keymap->count = 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        add_keys(keymap, action, action_info[action].keys, NULL);
}

bool keymap_bind(Keymap *keymap, const char *name, const char *keys, Error *error) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (strcmp(action_info[action].name, name) != 0)
            continue;
        Keymap changed = *keymap;
        unbind(&changed, action, UINT32_MAX);
        if (!add_keys(&changed, action, keys, error))
            return false;
        *keymap = changed;
        return true;
    }
    return fail_with(error, "unknown action '%s'; write ACTION = KEY...", name);
}

Action keymap_action(const Keymap *keymap, KeyCode key) {
    for (size_t i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].key == key)
            return keymap->bindings[i].action;
    return ACTION_COUNT;
}

void keymap_add_keys(const Keymap *keymap, Action action, size_t most, Buffer *out) {
    for (size_t i = 0, added = 0; i < keymap->count && added < most; i++)
        if (keymap->bindings[i].action == action) {
            buffer_add_text(out, added++ ? " " : "");
            key_add_name(out, keymap->bindings[i].key);
        }
}
