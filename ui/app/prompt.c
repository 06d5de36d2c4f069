#include "app/prompt.h"

#include "base/utf8.h"

void prompt_set(Prompt *prompt, Slice text) {
    buffer_clear(&prompt->text);
    buffer_add(&prompt->text, text);
    prompt->cursor = prompt->text.len;
}

void prompt_open(Prompt *prompt, Slice label, Slice text, size_t limit, History *history) {
    buffer_clear(&prompt->label);
    buffer_add(&prompt->label, label);
    prompt_set(prompt, text);
    prompt->limit = limit;
    prompt->history = history;
    prompt->recalled = history ? history->len : 0;
}

void prompt_free(Prompt *prompt) {
    buffer_free(&prompt->label);
    buffer_free(&prompt->text);
    buffer_free(&prompt->draft);
}

PromptResult prompt_insert(Prompt *prompt, KeyCode point) {
    Buffer *text = &prompt->text;
    size_t end = text->len;
    utf8_add(text, (int32_t)point);
    if (text->len > prompt->limit || text->len == end) {
        bool ran_out = text->failed;
        text->len = end;
        text->failed = false;
        return ran_out ? PROMPT_NO_MEMORY : PROMPT_FULL;
    }
    char bytes[4];
    size_t len = text->len - end;
    memcpy(bytes, text->ptr + end, len);
    memmove(text->ptr + prompt->cursor + len, text->ptr + prompt->cursor, end - prompt->cursor);
    memcpy(text->ptr + prompt->cursor, bytes, len);
    prompt->cursor += len;
    return PROMPT_CHANGED;
}

static size_t step(const Prompt *prompt, size_t at, bool forward) {
    Slice text = buffer_slice(&prompt->text);
    if (forward)
        return at < text.len ? cluster_end(text, cluster_start(text, at)) : at;
    return at > 0 ? cluster_start(text, at - 1) : at;
}

static size_t word_edge(const Prompt *prompt, bool forward) {
    size_t at = prompt->cursor;
    for (bool in_word = false;;) {
        size_t next = step(prompt, at, forward);
        bool is_space = next != at && (unsigned char)prompt->text.ptr[min_size(at, next)] <= ' ';
        if (next == at || (in_word && is_space))
            return at;
        in_word |= !is_space;
        at = next;
    }
}

static PromptResult move_to(Prompt *prompt, size_t at) {
    prompt->cursor = at;
    return PROMPT_MOVED;
}

static PromptResult delete_to(Prompt *prompt, size_t at) {
    size_t start = min_size(at, prompt->cursor);
    size_t end = max_size(at, prompt->cursor);
    if (start == end)
        return PROMPT_MOVED;
    memmove(prompt->text.ptr + start, prompt->text.ptr + end, prompt->text.len - end);
    prompt->text.len -= end - start;
    prompt->cursor = start;
    return PROMPT_CHANGED;
}

static PromptResult recall(Prompt *prompt, bool newer) {
    const History *history = prompt->history;
    if (!history)
        return PROMPT_IGNORED;
    if (prompt->recalled == (newer ? history->len : 0))
        return PROMPT_MOVED;
    if (prompt->recalled == history->len) {
        buffer_clear(&prompt->draft);
        buffer_add(&prompt->draft, buffer_slice(&prompt->text));
    }
    prompt->recalled = newer ? prompt->recalled + 1 : prompt->recalled - 1;
    prompt_set(prompt, prompt->recalled < history->len ? slice_of(history->at[prompt->recalled])
                                                       : buffer_slice(&prompt->draft));
    return PROMPT_CHANGED;
}

static PromptResult motion_key(Prompt *prompt, KeyCode key) {
    switch (key) {
    case PRESS_LEFT:
    case CONTROL('B'):
        return move_to(prompt, step(prompt, prompt->cursor, false));
    case PRESS_RIGHT:
    case CONTROL('F'):
        return move_to(prompt, step(prompt, prompt->cursor, true));
    case PRESS_LEFT | WITH_CTRL:
    case PRESS_LEFT | WITH_ALT:
    case 'b' | WITH_ALT:
        return move_to(prompt, word_edge(prompt, false));
    case PRESS_RIGHT | WITH_CTRL:
    case PRESS_RIGHT | WITH_ALT:
    case 'f' | WITH_ALT:
        return move_to(prompt, word_edge(prompt, true));
    case PRESS_HOME:
    case CONTROL('A'):
        return move_to(prompt, 0);
    case PRESS_END:
    case CONTROL('E'):
        return move_to(prompt, prompt->text.len);
    case PRESS_UP:
    case CONTROL('P'):
        return recall(prompt, false);
    case PRESS_DOWN:
    case CONTROL('N'):
        return recall(prompt, true);
    default:
        return PROMPT_IGNORED;
    }
}

bool prompt_is_backed_out_of(const Prompt *prompt, PromptResult result, KeyCode key) {
    return result == PROMPT_MOVED && key == PRESS_BACKSPACE && prompt->text.len == 0;
}

bool prompt_takes_alt(KeyCode key) {
    KeyCode plain = key & ~(KeyCode)WITH_ALT;
    return plain == 'b' || plain == 'f' || plain == 'd' || plain == PRESS_BACKSPACE ||
           plain == PRESS_ENTER;
}

PromptResult prompt_key(Prompt *prompt, KeyCode key) {
    switch (key) {
    case PRESS_ENTER:
    case CONTROL('J'):
        return PROMPT_ACCEPTED;
    case PRESS_ENTER | WITH_ALT:
        return prompt->is_multiline ? prompt_insert(prompt, '\n') : PROMPT_IGNORED;
    case PRESS_ESCAPE:
    case CONTROL('C'):
    case CONTROL('G'):
        return PROMPT_CANCELLED;
    case PRESS_BACKSPACE:
    case CONTROL('H'):
        return delete_to(prompt, step(prompt, prompt->cursor, false));
    case PRESS_DELETE:
    case CONTROL('D'):
        return delete_to(prompt, step(prompt, prompt->cursor, true));
    case CONTROL('W'):
    case PRESS_BACKSPACE | WITH_ALT:
        return delete_to(prompt, word_edge(prompt, false));
    case 'd' | WITH_ALT:
        return delete_to(prompt, word_edge(prompt, true));
    case CONTROL('U'):
        return delete_to(prompt, 0);
    case CONTROL('K'):
        return delete_to(prompt, prompt->text.len);
    default:
        return key >= ' ' && key < CODE_POINTS ? prompt_insert(prompt, key)
                                               : motion_key(prompt, key);
    }
}

void history_add(History *history, Slice text) {
    if (text.len == 0 || (history->len > 0 && slice_is(text, *vec_last(history))))
        return;
    char *copy = slice_dup(text);
    if (copy && !vec_push(history, copy))
        free(copy);
}

void history_free(History *history) {
    for (size_t i = 0; i < history->len; i++)
        free(history->at[i]);
    vec_free(history);
}
