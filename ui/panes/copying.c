#include "panes/copying.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "io/child.h"
#include "io/file.h"
#include "view/move/locate.h"
#include "view/move/selection.h"

#include <unistd.h>

/* Terminals drop longer clipboard sequences, some of them noisily. */
#define LONGEST_OSC_52 (512 * KIB)

static void add_base64(Buffer *out, Slice bytes) {
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t at = 0; at < bytes.len; at += 3) {
        size_t len = min_size(bytes.len - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (i < len ? (unsigned char)bytes.ptr[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buffer_add_byte(out, digits[i <= len ? group >> (18 - 6 * i) & 63 : 64]);
    }
}

static bool pipe_to(const char *variable, const char *const argv[], Slice text) {
    return (!variable || getenv(variable)) && child_run(argv, text, 0, NULL, NULL);
}

/* OSC 52 is the only way over SSH, but nothing acknowledges it, and tmux and some terminals ignore
 * it. So the local ways are tried as well. */
static bool clipboard_set(Slice text) {
    Buffer sequence = {0};
    if (text.len <= LONGEST_OSC_52) {
        buffer_add_text(&sequence, "\033]52;c;");
        add_base64(&sequence, text);
        buffer_add_text(&sequence, "\a");
    }
    bool sent = sequence.len > 0 && !sequence.failed &&
                file_write_all(STDOUT_FILENO, buffer_slice(&sequence));
    buffer_free(&sequence);
    sent |= pipe_to("TMUX", (const char *const[]){"tmux", "load-buffer", "-w", "-", NULL}, text) ||
            pipe_to("TMUX", (const char *const[]){"tmux", "load-buffer", "-", NULL}, text);
    sent |=
        pipe_to("WAYLAND_DISPLAY", (const char *const[]){"wl-copy", NULL}, text) ||
        pipe_to("DISPLAY", (const char *const[]){"xclip", "-selection", "clipboard", NULL}, text) ||
        pipe_to("DISPLAY", (const char *const[]){"xsel", "--input", "--clipboard", NULL}, text) ||
        pipe_to(NULL, (const char *const[]){"pbcopy", NULL}, text);
    return sent;
}

void copy_code(App *app) {
    Selection selection;
    Buffer text = {0};
    size_t lines = 0;
    Error error;
    if (selection_get(app_viewport(app), &selection) &&
        !selection_copy(app_view(app), &selection, &text, &lines, &error))
        app_warn(app, error.text);
    else if (lines == 0)
        app_say(app, "there is no code here to copy");
    else if (!clipboard_set(buffer_slice(&text)))
        app_warn(app, "too long for the terminal's clipboard, and no clipboard program took it");
    else if (selection.words.end > 0)
        app_say(app, "copied the words");
    else
        app_say(app, "copied %zu %sline%s", lines, selection.side == SIDE_OLD ? "old " : "",
                lines == 1 ? "" : "s");
    buffer_free(&text);
    viewport_unselect(app_viewport(app));
}

void copy_place(App *app) {
    View *view = app_view(app);
    Item item;
    if (!app_file_item(app, &item))
        return;
    Buffer text = {0};
    glyph_add_safe(&text, outline_path(view->outline, view_file(view, item.file)), "");
    if (item.kind != ITEM_FILE)
        buffer_printf(&text, ":%zu", locate_new_number(view, &item));
    if (clipboard_set(buffer_slice(&text)))
        app_say(app, "copied %s", buffer_text(&text));
    buffer_free(&text);
}
