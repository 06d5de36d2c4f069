/* The colours of each role, read from INI data for one colour depth. */
#pragma once

#include "cli/options.h"

typedef struct {
    Colour fg, bg;
    unsigned attrs;
} Look;

enum { ROLE_COUNT = BG_COUNT + FG_COUNT };

/* Looks by role: the backgrounds, then the foregrounds. */
typedef struct {
    Look looks[ROLE_COUNT];
    bool is_set[ROLE_COUNT];
} Palette;

typedef struct {
    Palette palette;
    Depth depth;
} Theme;

/* Sets a role from a value such as "#a0b0c0 on 235 bold". */
bool palette_set(Palette *palette, const char *role, const char *value, Error *error);

/* Loads the theme `name` (empty for the default) from `folder`/themes, which may be NULL, or from
 * those built in, then lays `overrides` over it. After a failure the theme is still usable. */
bool theme_load(Theme *theme, const char *name, bool light, Depth depth, const char *folder,
                const Palette *overrides, Error *error);

/* What a style looks like, in colours that the theme's depth has. */
Look theme_look(const Theme *theme, Style style);
