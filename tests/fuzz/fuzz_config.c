/* Any bytes as a configuration file, and as what a terminal sends. */
#include "app/actions.h"
#include "app/prompt.h"
#include "cli/config.h"
#include "target.h"
#include "term/ansi.h"
#include "term/decoder.h"

static void read_config(Slice text) {
    Config config = {0};
    Error error;
    options_init(&config.options);
    keymap_init(&config.keymap, action_groups);
    if (!config_read(&config, "file", text, &error) && !slice_starts(slice_of(error.text), "file:"))
        abort();
    if (config.options.tab_width == 0)
        abort();
    Theme theme;
    Pen pen;
    Buffer out = {0};
    config_theme(&config, BACKGROUND_AUTO, DEPTH_256, &theme);
    pen_init(&pen, &theme);
    for (unsigned role = 0; role < FG_COUNT; role++)
        pen_set(&pen, style_of(role % BG_COUNT, role), &out);
    for (size_t i = 0; i < config.keymap.count; i++) {
        KeyCode key;
        buffer_clear(&out);
        key_add_name(&out, config.keymap.bindings[i].key);
        if (!key_parse(buffer_slice(&out), &key) || key != config.keymap.bindings[i].key)
            abort();
    }
    buffer_free(&out);
}

static void type_at_prompt(Slice bytes) {
    Decoder decoder = {0};
    Prompt prompt = {0};
    prompt_open(&prompt, SLICE(""), SLICE(""), 100, NULL);
    for (int64_t now = 1; bytes.len > 0; bytes = slice_from(bytes, 3), now += now % 301) {
        decoder_add(&decoder, slice_head(bytes, 3), now);
        for (Event event; decoder_next(&decoder, now, &event);)
            if (event.kind == EVENT_KEY)
                prompt_key(&prompt, event.key);
        if (prompt.cursor > prompt.text.len)
            abort();
    }
    prompt_free(&prompt);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice text = {(const char *)data, size};
    read_config(text);
    type_at_prompt(text);
    return 0;
}
