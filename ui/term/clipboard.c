#include "term/clipboard.h"

#include "base/limits.h"
#include "io/child.h"
#include "io/file.h"

#include <stdlib.h>
#include <unistd.h>

/* Terminals drop longer clipboard sequences, some of them noisily. */
#define LONGEST_OSC_52 (512 * KIB)
/* GNU screen prints the rest of any string that overflows its buffer, of 256 bytes or more. */
enum { SCREEN_STRING_BYTES = 240 };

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

/* screen hands each string's content to the outer terminal, where the pieces join up again. */
static bool send_past_gnu_screen(Slice sequence) {
    Buffer strings = {0};
    for (; sequence.len > 0; sequence = slice_from(sequence, SCREEN_STRING_BYTES))
        buffer_printf(&strings, "\033P%.*s\033\\",
                      SLICE_ARGS(slice_head(sequence, SCREEN_STRING_BYTES)));
    bool sent = !strings.failed && file_write_all(STDOUT_FILENO, buffer_slice(&strings));
    buffer_free(&strings);
    return sent;
}

bool clipboard_send(const Tty *tty, Slice text) {
    if (text.len > LONGEST_OSC_52)
        return false;
    Buffer sequence = {0};
    buffer_add_text(&sequence, "\033]52;c;");
    add_base64(&sequence, text);
    buffer_add_text(&sequence, "\a");
    Slice bytes = buffer_slice(&sequence);
    bool sent = !sequence.failed && (tty->is_gnu_screen ? send_past_gnu_screen(bytes)
                                                        : file_write_all(STDOUT_FILENO, bytes));
    buffer_free(&sequence);
    return sent;
}

typedef struct {
    const char *variable; /* that must be set for it to be tried; or NULL */
    const char *argv[5];
} Copier;

/* Until one of them takes it. */
static bool pipe_to_any(const Copier *copiers, size_t count, Slice text, const Stop *stop) {
    for (const Copier *each = copiers; each < copiers + count; each++)
        if ((!each->variable || getenv(each->variable)) &&
            child_run((Program){.argv = each->argv}, (Exchange){.input = text, .stop = stop},
                      NULL) == 0)
            return true;
    return false;
}

bool clipboard_pipe(Slice text, const Stop *stop) {
    static const Copier tmux[] = {{"TMUX", {"tmux", "load-buffer", "-w", "-"}},
                                  {"TMUX", {"tmux", "load-buffer", "-"}}};
    static const Copier desktop[] = {{"WAYLAND_DISPLAY", {"wl-copy"}},
                                     {"DISPLAY", {"xclip", "-selection", "clipboard"}},
                                     {"DISPLAY", {"xsel", "--input", "--clipboard"}},
                                     {NULL, {"pbcopy"}}};
    bool is_in_tmux = pipe_to_any(tmux, COUNT_OF(tmux), text, stop);
    return pipe_to_any(desktop, COUNT_OF(desktop), text, stop) || is_in_tmux;
}
