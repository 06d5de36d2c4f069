#include "app/state.h"

#include "base/require.h"
#include "term/signals.h"

#include <stdarg.h>
#include <stdio.h>

const Config *app_config(const App *app) {
    return app->config;
}

Geometry app_geometry(const App *app) {
    return app->geometry;
}

Screen *app_screen(const App *app) {
    return app->screen;
}

const Tty *app_tty(const App *app) {
    return app->tty;
}

bool app_follows(const App *app, const char *action) {
    return action_is(app->action_before, action);
}

size_t app_event_count(const App *app) {
    return app->events;
}

void app_say(App *app, const char *format, ...) {
    REQUIRE(app_is_on_loop(app));
    va_list args;
    va_start(args, format);
    vsnprintf(app->message.text, sizeof app->message.text, format, args);
    va_end(args);
    app->message_is_warning = false;
    app->dirty = true;
}

void app_warn(App *app, const char *text) {
    app_say(app, "%s", text);
    app->message_is_warning = true;
}

void app_refuse_question(App *app, const char *text) {
    app_warn(app, text);
    app->refusal = app->message;
}

void app_redraw(App *app) {
    REQUIRE(app_is_on_loop(app));
    app->dirty = true;
}

void app_show_progress(App *app) {
    app->stale = true;
}

void app_fit(App *app) {
    Geometry *geometry = &app->geometry;
    const Pane *titled = app->top;
    while (titled && !titled->type->has_title)
        titled = titled->below;
    geometry->top = geometry->rows > 2 && titled && titled->type->has_title(titled);
    geometry->height = geometry->rows - geometry->top - (geometry->rows > 1);
    for (Pane *pane = app->top; pane; pane = pane->below)
        if (pane->type->fit)
            pane->type->fit(pane);
}

void app_quit(App *app) {
    app->quits = true;
}

Row *app_start_row(App *app, size_t width) {
    row_start(&app->row, width, app->config->options.ascii);
    return &app->row;
}

void app_put_row(App *app, size_t y, size_t x) {
    row_pad(&app->row, app->row.limit, style_of(BG_NONE, FG_TEXT));
    screen_put(app->screen, app->geometry.top + y, x, &app->row);
}

void app_add_hint(const App *app, const char *action, const char *meaning, Buffer *out) {
    const Keymap *keymap = &app->config->keymap;
    size_t start = out->len;
    buffer_add_text(out, start ? "  " : "");
    size_t keys = out->len;
    keymap_add_keys(keymap, keymap_named(keymap, action), 1, out);
    if (out->len == keys)
        out->len = start;
    else
        buffer_printf(out, " %s", meaning);
}

void app_load_theme(App *app) {
    Depth depth = config_depth(app->config, app->abilities.depth, app->tty->answers);
    if (app->screen && depth_colours(depth) > depth_colours(screen_depth(app->screen)))
        depth = screen_depth(app->screen);
    config_theme(app->config, app->tty->answers.background, depth, &app->theme);
    app->dirty = true;
}

void app_resume_screen(App *app) {
    tty_size(&app->geometry.columns, &app->geometry.rows);
    screen_enter(app->screen);
    screen_resize(app->screen, app->geometry.columns, app->geometry.rows);
    app_fit(app);
    app->dirty = true;
}

void app_suspend(App *app, bool whole_job) {
    screen_leave(app->screen);
    signals_stop(whole_job);
    app_resume_screen(app);
}
