#include "term/theme.h"

#include "base/asset.h"
#include "base/ini.h"
#include "base/limits.h"
#include "io/file.h"

#include <unistd.h>

enum { MOST_ANCESTORS = 8 };

/* In the order of BgRole, then of FgRole. */
static const char role_names[] =
    "background removed added removed-word added-word moved-away moved-here ours base theirs file "
    "bar note cursor selection match current-match "
    "text comment string number keyword type function constant meta key "
    "dim gutter minus plus move hunk title commit stand-in warning note-mark accent";
static const char colour_names[] = "black red green yellow blue magenta cyan white";
static const char attribute_names[] = "bold dim italic underline reverse";
static const char depth_names[] = "auto 24bit 256 16 none";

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
    size_t index = slice_index_in(slice_of(role), role_names, ' ');
    if (index == NONE)
        return fail_with(error, "unknown colour role '%s'", role);
    Look look = {0};
    Colour *target = &look.fg;
    for (Slice rest = slice_of(value); rest.len > 0; rest = slice_trim(rest)) {
        Slice word = slice_cut(&rest, ' ');
        size_t attribute = slice_index_in(word, attribute_names, ' ');
        if (attribute != NONE)
            look.attrs |= 1U << attribute;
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

static void overlay(Palette *palette, const Palette *over) {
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
    size_t depth = slice_index_in(slice_of(section), depth_names, ' ');
    if (depth == NONE || depth == DEPTH_AUTO)
        return fail_with(cause, "'%s' belongs in [24bit], [256], [16] or [none]", key);
    bool is_wanted = depth == loading->theme->depth ||
                     (depth == DEPTH_256 && loading->theme->depth == DEPTH_24BIT);
    if (!is_wanted && !loading->is_users)
        return true;
    /* A theme with no 24-bit colours of its own uses its 256 there. */
    size_t role = slice_index_in(slice_of(key), role_names, ' ');
    bool stands_in = depth == DEPTH_256 && loading->theme->depth == DEPTH_24BIT && role != NONE &&
                     !loading->own.is_set[role];
    Palette unused = {0};
    return palette_set(depth == loading->theme->depth || stands_in ? &loading->own : &unused, key,
                       value, cause);
}

static bool load_named(Loading loading, const char *name, bool *found, Error *error) {
    Buffer path = {0};
    Buffer text = {0};
    buffer_printf(&path, "%s/", loading.folder ? loading.folder : "");
    size_t name_start = path.len;
    buffer_printf(&path, "themes/%s.ini", name);
    const Asset *asset = path.failed ? NULL : asset_find(buffer_text(&path) + name_start);
    /* A user's "dark" can inherit from the built-in one. */
    bool is_users = loading.folder && (!asset || loading.ancestors == 0) &&
                    access(buffer_text(&path), F_OK) == 0;
    *found = is_users || asset;
    loading.is_users = is_users;
    bool ok = !is_users || file_read(buffer_text(&path), LIMIT_CONFIG_BYTES, &text, error);
    if (ok && *found)
        ok = ini_read(is_users ? buffer_text(&path) : asset->name,
                      is_users ? buffer_slice(&text) : asset->text, take_setting, &loading, error);
    overlay(&loading.theme->palette, &loading.own);
    buffer_free(&path);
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
        Buffer variant = {0};
        buffer_printf(&variant, "%s-%s", name, plain);
        ok = load_named(loading, buffer_text(&variant), &found, error) && ok;
        ok = (found || load_named(loading, name, &found, error)) && ok;
        buffer_free(&variant);
    }
    if (depth != DEPTH_NONE)
        overlay(&theme->palette, overrides);
    return ok &&
           (found ||
            fail_with(error, "unknown theme '%s'; there are dark, light and colorblind", name));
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

/* A background role that sets a foreground wins, since nothing else is sure to be readable on it.
 */
Look theme_look(const Theme *theme, Style style) {
    const Look *looks = theme->palette.looks;
    Look bg_role = looks[style.bg_role];
    Look fg_role = looks[BG_COUNT + style.fg_role];
    Colour fg = bg_role.fg   ? bg_role.fg
                : style.fg   ? style.fg
                : fg_role.fg ? fg_role.fg
                             : looks[BG_COUNT + FG_TEXT].fg;
    Colour bg = style.bg     ? style.bg
                : fg_role.bg ? fg_role.bg
                : bg_role.bg ? bg_role.bg
                             : looks[BG_NONE].bg;
    return (Look){reduce(fg, theme->depth), reduce(bg, theme->depth),
                  bg_role.attrs | fg_role.attrs | style.attrs};
}
