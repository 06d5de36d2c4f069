#include "cli/less_habits.h"

/* Of a list of stops, such as "4,8", only the first is taken. */
static void take_tabs(Slice *rest, LessHabits *habits) {
    size_t width = 0;
    *rest = slice_from(*rest, slice_span(*rest, " ="));
    if (slice_take_number(rest, WIDEST_TAB, &width))
        habits->tab_width = width;
}

static void take_letter(char letter, bool is_on, LessHabits *habits) {
    if (letter == 'S')
        habits->chops = is_on;
    else if (letter == 'N' || letter == 'n')
        habits->numbers = is_on && letter == 'N';
    else if (letter == 'I' || letter == 'i')
        habits->ignores_case = is_on && letter == 'I';
}

static void take_long_option(Slice word, LessHabits *habits) {
    bool is_on = !slice_skip(&word, "+");
    size_t index = slice_index_in(
        word, "chop-long-lines LINE-NUMBERS line-numbers IGNORE-CASE ignore-case", ' ');
    if (index != NONE)
        take_letter("SNnIi"[index], is_on, habits);
    else if (slice_skip(&word, "tabs"))
        take_tabs(&word, habits);
}

/* Up to a blank, or to the "$" with which less ends any text. */
static Slice take_word(Slice *rest) {
    size_t len = min_size(slice_find_byte(*rest, ' '), slice_find_byte(*rest, '$'));
    Slice word = slice_head(*rest, len);
    *rest = slice_from(*rest, word.len);
    return word;
}

LessHabits less_habits_read(Slice variable) {
    LessHabits habits = {0};
    for (Slice rest = variable; rest.len > 0;) {
        if (slice_skip(&rest, "--")) {
            bool is_prompt = slice_starts(rest, "prompt");
            take_long_option(is_prompt ? slice_cut(&rest, '$') : take_word(&rest), &habits);
            continue;
        }
        bool is_on = !slice_skip(&rest, "-+");
        Slice letter = slice_head(rest, 1);
        rest = slice_from(rest, 1);
        if (slice_is(letter, "+")) { /* `journalctl -e` puts +G there */
            Slice command = slice_starts(rest, "/") ? slice_cut(&rest, '$') : take_word(&rest);
            opening_read((Slice){letter.ptr, command.len + 1}, &habits.opening);
        } else if (slice_span(letter, "Pp") > 0) { /* man puts a whole sentence there */
            slice_cut(&rest, '$');
        } else if (slice_span(letter, "DkoOtT\"") > 0) {
            rest = slice_trim(rest);
            take_word(&rest);
        } else if (slice_is(letter, "x")) {
            take_tabs(&rest, &habits);
        } else if (letter.len > 0) {
            take_letter(letter.ptr[0], is_on, &habits);
        }
    }
    return habits;
}

bool opening_read(Slice word, Opening *opening) {
    size_t line;
    if (!slice_skip(&word, "+"))
        return false;
    if (slice_is(word, "G") || slice_is(word, "F"))
        *opening = (Opening){.kind = slice_is(word, "G") ? OPEN_AT_END : OPEN_FOLLOWING};
    else if (slice_skip(&word, "/"))
        *opening = (Opening){.kind = OPEN_AT_MATCH, .pattern = word};
    else if (slice_take_number(&word, UINT32_MAX, &line) &&
             (word.len == 0 || slice_is(word, "g") || slice_is(word, "G")))
        *opening = (Opening){.kind = OPEN_AT_LINE, .line = line};
    else
        return false;
    return true;
}
