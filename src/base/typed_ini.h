/* INI text as people type it: in any letter case, with quotes, and with comments after values. */
#pragma once

#include "base/ini.h"

/* As ini_read, but sections and keys come in lower case. A value loses a "# comment" after it and
 * the quotes around its words, and if it is refused it is offered again in lower case. In
 * `literal_section`, which may be NULL, it is first offered as it was written. So `handler` must
 * change nothing when it fails. */
bool typed_ini_read(const char *name, Slice text, const char *literal_section, IniHandler *handler,
                    void *context, Error *error);
