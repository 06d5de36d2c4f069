/* What is left of twain under LESSSECURE, which a caller sets when it has more rights than whoever
 * is at the keys. An action is barred unless it is listed, so a new one starts out barred. */
#pragma once

#include "app/keymap.h"

bool secure_allows(const Keymap *keymap, const Action *action);
