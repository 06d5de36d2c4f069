/* Keys, and their names in help and configuration. */
#pragma once

#include "base/buffer.h"

enum { CODE_POINTS = 0x110000 };

/* A code point, a control character or one of these, with any modifiers. */
typedef uint32_t KeyCode;
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_UP = CODE_POINTS,
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_INSERT,
    PRESS_DELETE,
    PRESS_F1 = CODE_POINTS + 0x100, /* F2 to F12 are the numbers after it */
    WITH_SHIFT = 1 << 24,
    WITH_ALT = 2 << 24,
    WITH_CTRL = 4 << 24,
};
#define CONTROL(letter) ((KeyCode)(letter)&0x1F)

/* Reads a name such as "j", "Space", "Ctrl-D", "Shift-Down" or "F1". */
bool key_parse(Slice name, KeyCode *key);
void key_add_name(Buffer *out, KeyCode key);
