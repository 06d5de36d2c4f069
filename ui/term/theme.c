#include "term/theme.h"

#include "base/asset.h"
#include "base/limits.h"
#include "base/typed_ini.h"
#include "io/file.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_ANCESTORS = 8 };

static const char *const role_names[ROLE_COUNT] = {
    [BG_NONE] = "background",
    [BG_DEL_KEPT] = "removed-kept",
    [BG_ADD_KEPT] = "added-kept",
    [BG_DEL] = "removed",
    [BG_ADD] = "added",
    [BG_DEL_WORD] = "removed-word",
    [BG_ADD_WORD] = "added-word",
    [BG_DEL_QUIET] = "removed-quiet",
    [BG_ADD_QUIET] = "added-quiet",
    [BG_DEL_SIGN] = "removed-sign",
    [BG_ADD_SIGN] = "added-sign",
    [BG_MOVED_DEL] = "moved-away",
    [BG_MOVED_ADD] = "moved-here",
    [BG_OURS] = "ours",
    [BG_BASE] = "base",
    [BG_THEIRS] = "theirs",
    [BG_OURS_WORD] = "ours-word",
    [BG_THEIRS_WORD] = "theirs-word",
    [BG_ABSENT] = "absent",
    [BG_FILE] = "file",
    [BG_BAR] = "bar",
    [BG_NOTE] = "note",
    [BG_CURSOR] = "cursor",
    [BG_SELECTION] = "selection",
    [BG_MATCH] = "match",
    [BG_CURRENT_MATCH] = "current-match",
    [BG_COUNT + FG_TEXT] = "text",
    [BG_COUNT + TOKEN_COMMENT] = "comment",
    [BG_COUNT + TOKEN_STRING] = "string",
    [BG_COUNT + TOKEN_NUMBER] = "number",
    [BG_COUNT + TOKEN_KEYWORD] = "keyword",
    [BG_COUNT + TOKEN_TYPE] = "type",
    [BG_COUNT + TOKEN_FUNCTION] = "function",
    [BG_COUNT + TOKEN_CONSTANT] = "constant",
    [BG_COUNT + TOKEN_META] = "meta",
    [BG_COUNT + TOKEN_KEY] = "key",
    [BG_COUNT + FG_DIM] = "dim",
    [BG_COUNT + FG_GUTTER] = "gutter",
    [BG_COUNT + FG_DEL] = "minus",
    [BG_COUNT + FG_ADD] = "plus",
    [BG_COUNT + FG_DEL_NUMBER] = "minus-number",
    [BG_COUNT + FG_ADD_NUMBER] = "plus-number",
    [BG_COUNT + FG_MOVED] = "move",
    [BG_COUNT + FG_MECHANICAL] = "mechanical",
    [BG_COUNT + FG_HUNK] = "hunk",
    [BG_COUNT + FG_TITLE] = "title",
    [BG_COUNT + FG_COMMIT] = "commit",
    [BG_COUNT + FG_STAND_IN] = "stand-in",
    [BG_COUNT + FG_WARNING] = "warning",
    [BG_COUNT + FG_NOTE] = "note-mark",
    [BG_COUNT + FG_ACCENT] = "accent",
};
static const char *const depth_names[] = {
    [DEPTH_24BIT] = "24bit", [DEPTH_256] = "256", [DEPTH_16] = "16", [DEPTH_NONE] = "none"};
static const char *const attribute_names[] = {[ATTR_BOLD] = "bold",
                                              [ATTR_DIM] = "dim",
                                              [ATTR_ITALIC] = "italic",
                                              [ATTR_UNDERLINE] = "underline",
                                              [ATTR_REVERSE] = "reverse"};
/* As terminals number them. */
static const char colour_names[] = "black red green yellow blue magenta cyan white";

/* The value that has this name in one of the tables above, or NONE. */
static size_t value_named(Slice name, const char *const *names, size_t count) {
    for (size_t value = 0; value < count; value++)
        if (names[value] && slice_is(name, names[value]))
            return value;
    return NONE;
}

size_t depth_colours(Depth depth) {
    return depth == DEPTH_24BIT ? 1 << 24 : depth == DEPTH_256 ? 256 : depth == DEPTH_16 ? 16 : 0;
}

static bool parse_colour(Slice word, Colour *colour) {
    size_t index = 0;
    if (slice_is(word, "default")) {
        *colour = 0;
        return true;
    }
    if (slice_skip(&word, "#")) {
        *colour = COLOUR_RGB | ((Colour)strtoul(word.ptr, NULL, 16) & COLOUR_VALUE);
        return word.len == 6 && slice_span(word, "0123456789abcdefABCDEF") == 6;
    }
    bool bright = slice_skip(&word, "bright-");
    if (bright || !slice_take_number(&word, 255, &index))
        index = slice_index_in(word, colour_names, ' ');
    else if (word.len > 0)
        return false;
    *colour = COLOUR_INDEXED | (Colour)((index + (bright ? 8 : 0)) & 0xFF);
    return index != NONE;
}

bool palette_set(Palette *palette, const char *role, const char *value, Error *error) {
    size_t index = value_named(slice_of(role), role_names, ROLE_COUNT);
    if (index == NONE)
        return fail_with(error, "unknown colour role '%s'", role);
    Look look = {0};
    Colour *target = &look.fg;
    for (Slice rest = slice_of(value); rest.len > 0; rest = slice_trim(rest)) {
        Slice word = slice_cut(&rest, ' ');
        size_t attribute = value_named(word, attribute_names, COUNT_OF(attribute_names));
        if (attribute != NONE)
            look.attrs |= (unsigned)attribute;
        else if (slice_is(word, "on") && rest.len > 0)
            target = &look.bg;
        else if (!parse_colour(word, target))
            return fail_with(error, "'%.*s' is no colour; write a name, 0 to 255, or #rrggbb",
                             SLICE_ARGS(word));
    }
    palette->looks[index] = look;
    palette->is_set[index] = true;
    return true;
}

typedef struct {
    Theme *theme;
    const char *folder;
    size_t ancestors;
    bool is_users; /* so mistakes are looked for at every depth */
    Palette own;
} Loading;

/* Halfway to the terminal's background, which is taken to be as dark or as light as the tint. */
static Colour fade_tint(Colour tint) {
    bool is_light = (tint >> 16 & 0xFF) + (tint >> 8 & 0xFF) + (tint & 0xFF) > 3 * 0x80;
    return tint & COLOUR_RGB
               ? COLOUR_RGB | ((tint >> 1 & 0x7F7F7F) + (is_light ? 0x808080 : 0x0B0C0E))
               : 0;
}

/* The same colours, as far as the depth allows, at the faintest strength. */
static Look fade(Look look) {
    Colour tint = fade_tint(look.bg);
    unsigned attrs = look.bg ? look.attrs : look.attrs ? 0 : ATTR_DIM;
    return (Look){look.bg && !tint ? 0 : look.fg, tint == look.bg ? 0 : tint, attrs};
}

/* A theme may set just the main roles. Those that go with them must then not clash. */
static void overlay(Palette *palette, const Palette *over) {
    static const struct {
        size_t role, leader;
        bool fades;
    } followers[] = {
        {BG_DEL_KEPT, BG_DEL, true},
        {BG_ADD_KEPT, BG_ADD, true},
        {BG_DEL_SIGN, BG_DEL, false},
        {BG_ADD_SIGN, BG_ADD, false},
        {BG_DEL_QUIET, BG_DEL, false},
        {BG_ADD_QUIET, BG_ADD, false},
        {BG_COUNT + FG_DEL_NUMBER, BG_COUNT + FG_DEL, false},
        {BG_COUNT + FG_ADD_NUMBER, BG_COUNT + FG_ADD, false},
    };
    for (size_t i = 0; i < COUNT_OF(followers); i++) {
        Look look = over->looks[followers[i].leader];
        if (over->is_set[followers[i].leader])
            palette->looks[followers[i].role] = followers[i].fades ? fade(look) : look;
    }
    for (size_t role = 0; role < ROLE_COUNT; role++)
        if (over->is_set[role])
            palette->looks[role] = over->looks[role];
}

static bool load_named(Loading loading, const char *name, bool *found, Error *error);

static bool take_setting(void *context, const char *section, const char *key, const char *value,
                         Error *cause) {
    Loading *loading = context;
    if (!section[0] && strcmp(key, "inherit") == 0) {
        bool found = false;
        Loading parent = {.theme = loading->theme,
                          .folder = loading->folder,
                          .ancestors = loading->ancestors + 1};
        if (parent.ancestors > MOST_ANCESTORS)
            return fail_with(cause, "themes inherit from each other in a circle");
        return load_named(parent, value, &found, cause) &&
               (found || fail_with(cause, "unknown theme '%s'", value));
    }
    size_t depth = value_named(slice_of(section), depth_names, COUNT_OF(depth_names));
    if (depth == NONE)
        return fail_with(cause, "'%s' belongs in [24bit], [256], [16] or [none]", key);
    bool is_wanted = depth == loading->theme->depth ||
                     (depth == DEPTH_256 && loading->theme->depth == DEPTH_24BIT);
    if (!is_wanted && !loading->is_users)
        return true;
    /* A theme with no 24-bit colours of its own uses its 256 there. */
    size_t role = value_named(slice_of(key), role_names, ROLE_COUNT);
    bool stands_in = depth == DEPTH_256 && loading->theme->depth == DEPTH_24BIT && role != NONE &&
                     !loading->own.is_set[role];
    Palette unused = {0};
    return palette_set(depth == loading->theme->depth || stands_in ? &loading->own : &unused, key,
                       value, cause);
}

static bool load_named(Loading loading, const char *name, bool *found, Error *error) {
    char path[PATH_MAX]; /* so that a built-in theme needs no memory */
    Buffer text = {0};
    const char *folder = loading.folder ? loading.folder : "";
    if (snprintf(path, sizeof path, "%s/themes/%s.ini", folder, name) >= PATH_MAX)
        return fail_with(error, "the theme's path is too long");
    const Asset *asset = asset_find(path + strlen(folder) + strlen("/"));
    /* A user's "dark" can inherit from the built-in one. */
    bool is_users = loading.folder && (!asset || loading.ancestors == 0) && access(path, F_OK) == 0;
    *found = is_users || asset;
    loading.is_users = is_users;
    loading.theme->is_users |= is_users;
    bool ok = !is_users || file_read(path, LIMIT_CONFIG_BYTES, &text, error);
    if (ok && *found)
        ok = is_users
                 ? typed_ini_read(path, buffer_slice(&text), NULL, take_setting, &loading, error)
                 : ini_read(asset->name, asset->text, take_setting, &loading, error);
    overlay(&loading.theme->palette, &loading.own);
    buffer_free(&text);
    return ok;
}

bool theme_load(Theme *theme, const char *name, bool light, Depth depth, const char *folder,
                const Palette *overrides, Error *error) {
    *theme = (Theme){.depth = depth};
    const char *plain = light ? "light" : "dark";
    Loading loading = {.theme = theme, .folder = folder};
    bool found = false;
    bool ok = true;
    if (strcmp(name, "dark") != 0 && strcmp(name, "light") != 0)
        ok = load_named(loading, plain, &found, error);
    if (name[0]) {
        char variant[OPTION_TEXT_BYTES + sizeof "-light"];
        snprintf(variant, sizeof variant, "%s-%s", name, plain);
        ok = load_named(loading, variant, &found, error) && ok;
        ok = (found || load_named(loading, name, &found, error)) && ok;
    }
    theme->is_missing = !found;
    if (depth != DEPTH_NONE)
        overlay(&theme->palette, overrides);
    return ok &&
           (found ||
            fail_with(error, "unknown theme '%s'; there are dark, light and colorblind", name));
}

static void suit_roles(Theme *theme, const Palette *overrides, size_t count) {
    Theme any = {.depth = theme->depth};
    bool found;
    if (theme->is_users || !load_named((Loading){.theme = &any}, "any-background", &found, NULL))
        return;
    for (size_t role = 0; role < count; role++)
        theme->on_any[role] = overrides->is_set[role] ? 0 : any.palette.looks[role].fg;
}

void theme_suit_any_background(Theme *theme, const Palette *overrides) {
    suit_roles(theme, overrides, ROLE_COUNT);
}

void theme_suit_tints(Theme *theme, const Palette *overrides) {
    suit_roles(theme, overrides, BG_COUNT);
}

static Colour cube_level(Colour channel) {
    return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40;
}

/* Colours that came with the input, or from a user's setting, may be more than the terminal has. */
static Colour reduce(Colour colour, Depth depth) {
    if (depth == DEPTH_NONE || colour == 0)
        return 0;
    if ((colour & COLOUR_RGB) && depth != DEPTH_24BIT)
        colour = COLOUR_INDEXED | (16 + 36 * cube_level(colour >> 16 & 0xFF) +
                                   6 * cube_level(colour >> 8 & 0xFF) + cube_level(colour & 0xFF));
    Colour index = colour & COLOUR_VALUE;
    if (depth != DEPTH_16 || index < 16)
        return colour;
    if (index >= 232)
        return COLOUR_INDEXED | (index < 238 ? 0U : index < 248 ? 8U : 7U);
    Colour red = (index - 16) / 36;
    Colour green = (index - 16) / 6 % 6;
    Colour blue = (index - 16) % 6;
    Colour half = (Colour)max_size(red, max_size(green, blue)) / 2;
    return COLOUR_INDEXED | (Colour)(red > half) | (Colour)(green > half) << 1 |
           (Colour)(blue > half) << 2;
}

Look look_reduce(Look look, Depth depth) {
    return (Look){reduce(look.fg, depth), reduce(look.bg, depth), look.attrs};
}

static Colour either(Colour first, Colour second) {
    return first ? first : second;
}

/* A background role's foreground wins, since nothing else is sure to be readable on it. */
Look theme_look(const Theme *theme, Style style) {
    const Look *looks = theme->palette.looks;
    Look under = looks[style.bg_role];
    Look text = looks[BG_COUNT + style.fg_role];
    Colour bg = either(either(style.bg, text.bg), either(under.bg, looks[BG_NONE].bg));
    Colour of_role = either(bg ? 0 : theme->on_any[BG_COUNT + style.fg_role], text.fg);
    Colour plain = either(looks[BG_COUNT + FG_TEXT].fg, bg ? theme->on_any[style.bg_role] : 0);
    Colour fg = either(either(under.fg, style.fg), either(of_role, plain));
    return look_reduce((Look){fg, bg, under.attrs | text.attrs | style.attrs}, theme->depth);
}
