/* Notes among the code: the text they are on is underlined, and they follow their last line. */
#pragma once

#include "view/sheet.h"

void note_bands_add(View *view, Sheet *sheet);
