#include "view/layout/style.h"

Slice symbol_text(Symbol symbol, bool ascii) {
    static const char forms[SYMBOL_COUNT][2][4] = {
        [SYMBOL_DIVIDER] = {"│", "|"},   [SYMBOL_CURSOR] = {"▸", ">"},
        [SYMBOL_WRAP] = {"↪", "\\"},     [SYMBOL_GAP] = {"⋯", "~"},
        [SYMBOL_SPACE] = {"·", "."},     [SYMBOL_TAB] = {"→", ">"},
        [SYMBOL_MORE_LEFT] = {"‹", "<"}, [SYMBOL_MORE_RIGHT] = {"›", ">"},
        [SYMBOL_ELLIPSIS] = {"…", "~"},  [SYMBOL_MINUS] = {"−", "-"},
        [SYMBOL_NOTE_BAR] = {"┃", "#"},  [SYMBOL_NOTE] = {"●", "*"},
        [SYMBOL_VIEWED] = {"✓", "x"},    [SYMBOL_ARROW] = {"→", "->"},
        [SYMBOL_ABSENT] = {"╱", "/"},    [SYMBOL_MECHANICAL] = {"≈", "="},
    };
    return slice_of(forms[symbol][ascii]);
}
