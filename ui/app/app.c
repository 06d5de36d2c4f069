#include "app/app.h"

#include <stdarg.h>
#include <stdio.h>

enum { WIDEST_TREE = 38, NARROWEST_TREE = 12 };
/* A terminal scrolls only whole rows, so each scroll sends the tree again: it had better be rare.
 */
enum { SCROLL_BESIDE_TREE = 4 };

void app_say(App *app, const char *format, ...) {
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

void app_layout(App *app) {
    Geometry *geometry = &app->geometry;
    View *view = app_view(app);
    Viewport *viewport = app_viewport(app);
    size_t tree = min_size(geometry->columns * 3 / 8, WIDEST_TREE);
    bool has_files = view->outline->files.len > 0;
    geometry->left = app->shows_tree && has_files && tree >= NARROWEST_TREE ? tree : 0;
    geometry->top = geometry->rows > 2 && (has_files || view->outline->commits.len > 0);
    geometry->height = geometry->rows - geometry->top - (geometry->rows > 1);
    viewport->height = geometry->height;
    viewport->least_scroll = geometry->left > 0 ? SCROLL_BESIDE_TREE : 1;
    size_t width = geometry->columns - geometry->left;
    if (width == view->width && view->split == view_would_split(view, width, geometry->columns))
        return;
    viewport_hold(viewport);
    view_set_width(view, width, geometry->columns);
    viewport_restore(viewport);
}

void app_load_theme(App *app) {
    config_theme(app->config, app->tty.background, app->abilities.depth, &app->theme);
    app->dirty = true;
}

void app_resume_screen(App *app) {
    tty_size(&app->geometry.columns, &app->geometry.rows);
    screen_enter(app->screen);
    screen_resize(app->screen, app->geometry.columns, app->geometry.rows);
    app_layout(app);
    app->dirty = true;
}

bool app_file_item(App *app, Item *item) {
    if (viewport_item(app_viewport(app), item) && item->file != NONE)
        return true;
    app_say(app, "the current line is in no file");
    return false;
}

size_t app_current_file(App *app) {
    const Outline *outline = app_view(app)->outline;
    Item item;
    if (outline->files.len == 0 || !viewport_item(app_viewport(app), &item))
        return NONE;
    if (item.file != NONE)
        return item.file;
    size_t before = outline_file_before(outline, item.id.line);
    return before == NONE ? 0 : min_size(before + 1, outline->files.len - 1);
}

void app_go_to_file(App *app, size_t file) {
    viewport_go(app_viewport(app),
                item_id_of(app_view(app), view_file(app_view(app), file)->first));
}
