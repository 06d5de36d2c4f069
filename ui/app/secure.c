#include "app/secure.h"

bool secure_allows(const Keymap *keymap, const Action *action) {
    static const char *const groups = "Moving Jumping Showing";
    static const char *const others =
        "back commits select select-words more-words fewer-words side both-sides copy copy-place "
        "reload cancel redraw suspend palette help quit";
    for (const ActionGroup *group = keymap->groups; group->rows; group++)
        for (const Action *row = group->rows; row->name; row++)
            if (row == action)
                return slice_index_in(slice_of(group->heading), groups, ' ') != NONE ||
                       slice_index_in(slice_of(row->name), others, ' ') != NONE;
    return false;
}
