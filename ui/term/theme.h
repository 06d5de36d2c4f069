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
    /* Colours of text for an unknown background: for a foreground role, where it lies on no tint;
     * for a background role, of plain text on it. Otherwise all 0. */
    Colour on_any[ROLE_COUNT];
    Depth depth;
    bool is_plain;   /* printing writes no escape sequence, not even for an attribute */
    bool is_users;   /* some of it came from the user's files */
    bool is_missing; /* there is none of that name, and this is the default */
} Theme;

/* How many there are at that depth, by which depths are compared. */
size_t depth_colours(Depth depth);

/* Sets a role from a value such as "#a0b0c0 on 235 bold". */
bool palette_set(Palette *palette, const char *role, const char *value, Error *error);

/* Loads the theme `name` (empty for the default) from `folder`/themes, which may be NULL, or from
 * those built in, then lays `overrides` over it. After a failure the theme is still usable. */
bool theme_load(Theme *theme, const char *name, bool light, Depth depth, const char *folder,
                const Palette *overrides, Error *error);

/* Makes a built-in dark theme readable on a light background too. It leaves alone what the user
 * chose: a theme of their own, and the roles in `overrides`. */
void theme_suit_any_background(Theme *theme, const Palette *overrides);
/* The part of that which costs a dark terminal nothing: plain text on a tint is never black. */
void theme_suit_tints(Theme *theme, const Palette *overrides);

/* What a style looks like, in colours that the theme's depth has. */
Look theme_look(const Theme *theme, Style style);
/* The nearest look in the colours of `depth`. */
Look look_reduce(Look look, Depth depth);
