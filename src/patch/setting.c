#include "patch/setting.h"

#include "patch/other_format.h"

static bool is_export(Slice opening) {
    return slice_starts(opening, "# HG ") ||
           slice_find(opening, SLICE(" Mon Sep 17 00:00:00 2001")) != NONE;
}

static Medium medium_after_text(Medium medium, Slice text) {
    if (medium == MEDIUM_EXPORT && slice_starts(text, "Subject: Re: "))
        return MEDIUM_MAIL;
    if (!medium_is_undecided(medium))
        return medium;
    if (slice_starts(text, "From: ") || slice_starts(text, "Subject: "))
        return MEDIUM_MAIL;
    return slice_ends(slice_trim(text), ":") || slice_starts(text, "```") ? MEDIUM_PREFACE
                                                                          : MEDIUM_TEXT;
}

/* Whether a line of text leaves the zone as it is. A fence ends a patch that was written by hand.
 */
static bool stays_in_zone(Zone zone, Slice text, bool is_empty) {
    if (zone == ZONE_OTHER_FORMAT)
        return other_format_continues(text);
    return is_empty || (zone == ZONE_BROKEN_OFF && !slice_starts(text, "```"));
}

static void take_text(Setting *setting, Slice text) {
    bool is_empty = slice_span(text, " \r") == text.len;
    if (!is_empty)
        setting->medium = (uint8_t)medium_after_text(setting->medium, text);
    if (setting_in_message(setting))
        setting->zone = ZONE_MESSAGE;
    else if (other_format_may_open(text) && other_format_opens(text))
        setting->zone = ZONE_OTHER_FORMAT;
    else if (!stays_in_zone(setting->zone, text, is_empty))
        setting->zone = ZONE_TEXT;
}

static void take_detail(Setting *setting, Slice text) {
    if (!slice_starts(text, "index "))
        return;
    setting->has_index = true;
    if (setting->medium == MEDIUM_TEXT)
        setting->medium = MEDIUM_CUSTOM_LOG;
}

void setting_take_cut(Setting *setting) {
    if (setting->has_index && !setting_in_mail(setting))
        setting->zone = ZONE_BROKEN_OFF;
}

void setting_take(Setting *setting, Slice text, Landmark landmark, bool has_margin) {
    if (!setting->has_flush_line && !has_margin && text.len > 0 && (uint8_t)text.ptr[0] > ' ')
        setting->has_flush_line = true;
    if (landmark == LANDMARK_HUNK) {
        setting->zone = ZONE_HUNKS;
        setting->medium = medium_is_undecided(setting->medium) ? MEDIUM_PATCH : setting->medium;
    } else if (landmark == LANDMARK_FILE &&
               !(setting->zone == ZONE_OTHER_FORMAT && other_format_starts_hunk(text))) {
        setting->has_index &= setting->zone == ZONE_HEADER && text.ptr[0] == '-';
        setting->zone = ZONE_HEADER;
    } else if (landmark == LANDMARK_DETAIL && setting->zone == ZONE_HEADER) {
        take_detail(setting, text);
    } else if (landmark == LANDMARK_MAIL) {
        setting->medium = is_export(text) ? MEDIUM_EXPORT : MEDIUM_MAIL;
        setting->zone = ZONE_TEXT;
    } else if (landmark == LANDMARK_COMMIT && (has_margin || !setting_in_mail(setting))) {
        setting->medium = MEDIUM_LOG;
        setting->zone = ZONE_COMMIT;
    } else {
        take_text(setting, text);
    }
}
