#include "samples.h"

static void add_line(Random *random, SampleKind kind, Buffer *text) {
    static const char *const code[] = {
        "",
        "",
        "",
        "}",
        "    }",
        "int f(void) {",
        "    if (x) {",
        "\t\tgo();",
        "        x++;",
        "    } else {",
        "  \t",
        "_label:",
        "$v = 1;  ",
        "\f",
    };
    static const char *const spaces[] = {"", "", " ", "  ", "\t", "\r", " \r", "\v"};
    switch (kind) {
    case SAMPLE_LETTERS:
        buffer_add_byte(text, "aaabbc"[random_below(random, 6)]);
        break;
    case SAMPLE_CODE:
        buffer_add_text(text, code[random_below(random, COUNT_OF(code))]);
        break;
    case SAMPLE_SPACES:
        for (size_t words = random_below(random, 3) + 1; words-- > 0;) {
            buffer_add_text(text, spaces[random_below(random, COUNT_OF(spaces))]);
            buffer_add_text(text, words ? "x" : "");
        }
        break;
    case SAMPLE_PROSE:
        if (random_below(random, 4))
            buffer_printf(text, "line %zu", random_below(random, 1000000));
        break;
    default:
        buffer_add_number(text, random_below(random, 3000));
    }
    buffer_add_byte(text, '\n');
}

void sample_pair(Random *random, Recipe recipe, Buffer *old_text, Buffer *new_text) {
    buffer_clear(old_text);
    buffer_clear(new_text);
    for (size_t line = 0; line < recipe.lines; line++) {
        if (random_below(random, recipe.spacing) > 0) {
            size_t start = old_text->len;
            add_line(random, recipe.kind, old_text);
            buffer_add(new_text, slice_from(buffer_slice(old_text), start));
            continue;
        }
        for (size_t n = random_below(random, recipe.longest + 1); n > 0; n--, line++)
            add_line(random, recipe.kind, old_text);
        for (size_t n = random_below(random, recipe.longest + 1); n > 0; n--)
            add_line(random, recipe.kind, new_text);
    }
}

void sample_any_pair(Random *random, size_t most_lines, Buffer *old_text, Buffer *new_text) {
    Recipe recipe = {.kind = (SampleKind)random_below(random, SAMPLE_KINDS)};
    recipe.lines = random_below(random, most_lines + 1);
    recipe.spacing = 1 + random_below(random, 1 + recipe.lines / 2);
    recipe.longest = 1 + random_below(random, 1 + recipe.lines / 4);
    sample_pair(random, recipe, old_text, new_text);
    old_text->len = sub_size(old_text->len, random_below(random, 6) == 0);
    new_text->len = sub_size(new_text->len, random_below(random, 6) == 0);
}
