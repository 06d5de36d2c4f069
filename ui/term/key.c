#include "term/key.h"

#include "base/utf8.h"

#include <strings.h>

enum { FUNCTION_KEYS = 12 };

typedef struct {
    const char *name;
    KeyCode code;
} Named;

/* In an INI file, a semicolon after a space starts a comment. */
static const Named names[] = {
    {"Space", ' '},           {"Semicolon", ';'},        {"Tab", PRESS_TAB},
    {"Enter", PRESS_ENTER},   {"Esc", PRESS_ESCAPE},     {"Backspace", PRESS_BACKSPACE},
    {"Up", PRESS_UP},         {"Down", PRESS_DOWN},      {"Right", PRESS_RIGHT},
    {"Left", PRESS_LEFT},     {"Home", PRESS_HOME},      {"End", PRESS_END},
    {"PgUp", PRESS_PAGE_UP},  {"PgDn", PRESS_PAGE_DOWN}, {"Insert", PRESS_INSERT},
    {"Delete", PRESS_DELETE},
};
static const Named modifiers[] = {{"Ctrl-", WITH_CTRL}, {"Alt-", WITH_ALT}, {"Shift-", WITH_SHIFT}};

static bool skip_name(Slice *text, const char *name) {
    size_t len = strlen(name);
    if (text->len < len || strncasecmp(text->ptr, name, len) != 0)
        return false;
    *text = slice_from(*text, len);
    return true;
}

static bool parse_base(Slice name, KeyCode *key) {
    int32_t point;
    if (name.len > 0 && utf8_decode(name, 0, &point) == name.len && point > ' ') {
        *key = (KeyCode)point;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (name.len == strlen(names[i].name) && skip_name(&name, names[i].name)) {
            *key = names[i].code;
            return true;
        }
    size_t number;
    if (!skip_name(&name, "F") || !slice_take_number(&name, FUNCTION_KEYS, &number) || number == 0)
        return false;
    *key = PRESS_F1 + (KeyCode)number - 1;
    return name.len == 0;
}

bool key_parse(Slice name, KeyCode *key) {
    KeyCode with = 0;
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (skip_name(&name, modifiers[i].name))
            with |= modifiers[i].code;
    if (!parse_base(name, key))
        return false;
    if ((with & WITH_CTRL) && *key >= '@' && *key <= 'z') {
        *key = CONTROL(*key);
        with &= ~(KeyCode)WITH_CTRL;
    }
    /* A terminal sends no Ctrl or Shift with other characters. */
    bool can_be_sent =
        *key >= CODE_POINTS || *key == PRESS_TAB || !(with & (WITH_CTRL | WITH_SHIFT));
    *key |= with;
    return can_be_sent;
}

void key_add_name(Buffer *out, KeyCode key) {
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (key & modifiers[i].code)
            buffer_add_text(out, modifiers[i].name);
    key &= WITH_SHIFT - 1;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].code == key) {
            buffer_add_text(out, names[i].name);
            return;
        }
    if (key >= PRESS_F1)
        buffer_printf(out, "F%u", key - PRESS_F1 + 1);
    else if (key < ' ')
        buffer_printf(out, "Ctrl-%c", (int)key + '@');
    else
        utf8_add(out, (int32_t)key);
}
