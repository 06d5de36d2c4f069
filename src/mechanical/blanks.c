#include "mechanical/blanks.h"

#include "base/hash.h"
#include "base/limits.h"

enum { KEY_BLANK = 1, KEY_BREAK, WIDEST_HANGING_INDENT = 3, WORDS_OF_PROSE = 4 };

void blanks_free(Blanks *blanks) {
    vec_free(&blanks->texts);
    vec_free(&blanks->lines);
    vec_free(&blanks->tokens);
    vec_free(&blanks->facts);
    vec_free(&blanks->lexed);
}

bool blanks_take(Blanks *blanks, const Change *change) {
    size_t most = change->sides[SIDE_OLD].count + change->sides[SIDE_NEW].count;
    size_t ends[SIDE_COUNT];
    blanks->grammar = lexer_grammar(change->language);
    blanks->has_lexer = change->language != NULL;
    blanks->texts.len = blanks->lines.len = 0;
    if (!vec_reserve(&blanks->texts, most + 1) || !vec_reserve(&blanks->lines, most))
        return false;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        for (size_t i = 0; i < change->sides[side].count; i++) {
            const ChangedLine *line = &change->sides[side].lines[i];
            if (line->is_moved)
                continue;
            blanks->texts.at[blanks->texts.len++] = line->text;
            blanks->lines.at[blanks->lines.len++] =
                (LineFacts){.line = line->line, .is_last = line->is_last};
        }
        ends[side] = blanks->texts.len;
    }
    blanks->run = (RunText){blanks->texts.at, blanks->texts.at + ends[SIDE_OLD], ends[SIDE_OLD],
                            ends[SIDE_NEW] - ends[SIDE_OLD]};
    return true;
}

static bool is_among(char byte, const char *set) {
    return byte != '\0' && strchr(set, byte) != NULL;
}

/* Goes down one side. */
typedef struct {
    Blanks *blanks;
    const Language *language;
    LexState state;
    Slice above;
    size_t token; /* the next to look at; those before it are packed together as they are kept */
    size_t lexed_at;
    uint64_t brackets; /* a bit for each that is open, set if line breaks are free inside it */
    char last_code;
    bool is_all_string;
    bool splices_string; /* the last line ended in one, with a backslash */
} Study;

/* The lexer's token that holds a byte, or NULL. Offsets must not decrease within a line. */
static const Token *lexed_at(Study *study, size_t offset) {
    const Tokens *lexed = &study->blanks->lexed;
    while (study->lexed_at < lexed->len && lexed->at[study->lexed_at].end <= offset)
        study->lexed_at++;
    const Token *token = study->lexed_at < lexed->len ? &lexed->at[study->lexed_at] : NULL;
    return token && token->start <= offset ? token : NULL;
}

static bool is_literal(const Token *token) {
    return token && token->kind != TOKEN_COMMENT;
}

/* Whether the next line is in a string that the lexer does not know of. */
static bool is_string_unseen(const Study *study) {
    return study->is_all_string || study->splices_string;
}

static bool is_in_literal(Study *study) {
    if (is_string_unseen(study) || !study->language || study->state == 0)
        return is_string_unseen(study);
    lexer_run(study->language, study->state, SLICE(" x"), &study->blanks->lexed);
    study->lexed_at = 0;
    return is_literal(lexed_at(study, 0));
}

/* With no language, or in a line too long to lex, all that follows a quote may be a string. */
static void lex_line(Study *study, Slice text) {
    Tokens *lexed = &study->blanks->lexed;
    study->lexed_at = lexed->len = 0;
    bool is_lexed = study->language && text.len <= LIMIT_SYNTAX_LINE_BYTES;
    if (is_lexed)
        study->state = lexer_run(study->language, study->state, text, lexed);
    if (!is_lexed || is_string_unseen(study)) {
        size_t quote = 0;
        while (!is_string_unseen(study) && quote < text.len && !is_among(text.ptr[quote], "\"'`"))
            quote++;
        lexed->at[0] = (Token){(uint32_t)quote, (uint32_t)text.len, TOKEN_STRING};
        lexed->len = 1;
    }
    size_t end = line_content_end(text);
    study->splices_string = slice_ends(slice_head(text, end), "\\") && lexed->len > 0 &&
                            vec_last(lexed)->kind == TOKEN_STRING && vec_last(lexed)->start < end &&
                            vec_last(lexed)->end >= end;
}

static void pass_code(Study *study, char byte) {
    study->last_code = byte;
    if (byte == '(' || byte == '[' || byte == '{')
        study->brackets =
            study->brackets << 1 | (byte != '{' || !study->blanks->grammar.indents_freely);
    else if (byte == ')' || byte == ']' || byte == '}')
        study->brackets >>= 1;
}

static TokenClass pass_byte(Study *study, Slice text, size_t offset) {
    const Token *token = lexed_at(study, offset);
    if (token && token->kind == TOKEN_COMMENT)
        return CLASS_COMMENT;
    bool is_string = token && token->kind == TOKEN_STRING;
    pass_code(study, (char)(is_string ? '"' : text.ptr[offset]));
    return is_string ? CLASS_LITERAL : CLASS_CODE;
}

/* Only where a break can end a statement do the brackets of other lines matter. */
static void pass_line(Study *study, Slice text) {
    size_t end = line_content_end(text);
    bool counts_brackets = study->blanks->grammar.spacing == SPACING_LINES;
    study->above = text;
    if (!counts_brackets && !slice_ends(slice_head(text, end), "\\")) {
        study->state = study->language ? lexer_run(study->language, study->state, text, NULL) : 0;
        study->splices_string = false;
        return;
    }
    lex_line(study, text);
    for (size_t at = 0; counts_brackets && at < end; at++)
        if (!is_blank(text.ptr[at]))
            pass_byte(study, text, at);
}

static bool statement_goes_on(const Study *study, char next) {
    bool is_loose = study->blanks->grammar.indents_freely;
    return (study->brackets & 1) || is_among(study->last_code, is_loose ? "([{,;=&|" : "([{") ||
           is_among(next, is_loose ? ")]}." : ")]}");
}

static Slice leader_of(Slice line) {
    line = slice_trim(line);
    size_t len = slice_span(line, "/*#!-;%");
    return slice_head(line, len == line.len || is_blank(line.ptr[len]) ? len : 0);
}

static Span find_leader(Slice text, Slice above) {
    Slice leader = leader_of(text);
    Slice other = leader_of(above);
    bool goes_on =
        slice_equal(leader, other) || (slice_is(leader, "*") && slice_starts(other, "/*"));
    size_t start = line_content_start(text);
    return (Span){start,
                  start + (goes_on && !slice_starts(leader, "/*") && !slice_ends(leader, "*/")
                               ? leader.len
                               : 0)};
}

static void keep_token(Study *study, TokenFacts facts) {
    Blanks *blanks = study->blanks;
    blanks->tokens.at[blanks->facts.len] = blanks->tokens.at[study->token];
    blanks->facts.at[blanks->facts.len++] = facts;
}

static void study_line(Study *study, size_t number) {
    Blanks *blanks = study->blanks;
    Slice text = blanks->texts.at[number];
    LineFacts *line = &blanks->lines.at[number];
    line->starts_in_literal = is_in_literal(study);
    line->is_spliced = slice_ends(slice_trim(study->above), "\\");
    line->is_directive = line->is_spliced || slice_starts(slice_trim(text), "#");
    lex_line(study, text);
    Span leader = find_leader(text, study->above);
    for (size_t previous_end = 0; blanks->tokens.at[study->token].line == number; study->token++) {
        RunToken at = blanks->tokens.at[study->token];
        const Token *around =
            at.start > 0 ? lexed_at(study, min_size(previous_end, at.start - 1)) : NULL;
        TokenFacts facts = {.follows_literal = is_literal(around) &&
                                               (at.start > previous_end || around->end > at.start),
                            .continues =
                                previous_end == 0 && statement_goes_on(study, text.ptr[at.start])};
        facts.class = (uint8_t)pass_byte(study, text, at.start);
        previous_end = at.end;
        if (facts.class == CLASS_COMMENT && at.end <= leader.end)
            line->leader = leader;
        else
            keep_token(study, facts);
    }
    blanks->has_leaders |= line->leader.end > 0;
    line->ends_in_literal = is_in_literal(study);
    study->above = text;
}

bool blanks_study(Blanks *blanks, const Change *change) {
    blanks->facts.len = blanks->lexed.len = 0;
    blanks->has_leaders = false;
    if (!tokens_read(&blanks->tokens, &blanks->run, &blanks->whole) ||
        !vec_reserve(&blanks->facts, blanks->tokens.len) || !vec_reserve(&blanks->lexed, 1))
        return false;
    Study study = {0};
    size_t number = 0;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        const ChangedSide *lines = &change->sides[side];
        study = (Study){.blanks = blanks,
                        .language = change->language,
                        .state = lines->state,
                        .token = study.token,
                        .is_all_string = change->may_be_string};
        blanks->whole.old_after = blanks->whole.new_before = (uint32_t)blanks->facts.len;
        keep_token(&study, (TokenFacts){0}); /* a fence */
        study.token++;
        if (lines->count > 0)
            pass_line(&study, lines->before);
        study.brackets |= study.last_code == ','; /* one that opened further up */
        for (size_t i = 0; i < lines->count; i++) {
            if (lines->lines[i].is_moved)
                pass_line(&study, lines->lines[i].text);
            else
                study_line(&study, number++);
        }
    }
    blanks->whole.new_after = (uint32_t)blanks->facts.len;
    keep_token(&study, (TokenFacts){0});
    blanks->tokens.len = blanks->facts.len;
    return true;
}

static bool has_bare_words(Blanks *blanks, Slice line) {
    Study study = {.blanks = blanks};
    for (size_t at = 0, words = 0; at < line.len;) {
        size_t start = at;
        while (at < line.len && is_word_byte(line.ptr[at]))
            at++;
        if (at == start) {
            words = line.ptr[at++] == ' ' ? words : 0;
            continue;
        }
        const Token *token = lexed_at(&study, start);
        bool is_text = token && (token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING);
        words = is_text ? 0 : words + !token;
        if (words == WORDS_OF_PROSE)
            return true;
    }
    return false;
}

bool blanks_read_as_prose(Blanks *blanks, const Language *language, LexState state, Slice line) {
    blanks->lexed.len = 0; /* few lines have enough words in a row to be worth lexing */
    if (!has_bare_words(blanks, line))
        return false;
    lexer_run(language, state, line, &blanks->lexed);
    return has_bare_words(blanks, line);
}

static uint64_t exactly(Slice white) {
    return hash_bytes(white);
}

static char first_byte(const Blanks *blanks, size_t token) {
    return blanks_text(blanks, token).ptr[0];
}

/* Whether a token and the one before it could read as another if nothing parted them. */
static bool could_join(const Blanks *blanks, size_t token) {
    static const char operators[] = "+-*/%&|^<>=!~?:.#@$\\";
    static const char quotes[] = "\"'`";
    const RunToken *at = &blanks->tokens.at[token];
    char left = first_byte(blanks, token - 1);
    char right = first_byte(blanks, token);
    bool is_left_wordy = at[-1].is_word || is_among(left, quotes);
    bool is_right_wordy = at->is_word || is_among(right, quotes);
    if ((is_left_wordy && is_right_wordy) || (unsigned char)(left | right) >= 0x80)
        return true;
    if (is_among(left, operators) && is_among(right, operators))
        return left != '=' || !is_among(right, "-+*&!");
    /* A macro's parameters follow its name at once. */
    if (right == '(' && at[-2].line == at->line &&
        slice_is(blanks_text(blanks, token - 2), "define"))
        return true;
    return (is_digit(left) && right == '.') || (left == '.' && is_digit(right)) ||
           is_among(left, "$@\\") || is_among(right, "$\\");
}

static uint64_t key_of_blank(const Blanks *blanks, size_t token) {
    Spacing spacing = blanks->grammar.spacing;
    bool is_free = spacing == SPACING_FREE || spacing == SPACING_LINES;
    return is_free && !could_join(blanks, token) ? 0 : KEY_BLANK;
}

static uint64_t key_within_line(const Blanks *blanks, size_t token) {
    const RunToken *at = &blanks->tokens.at[token];
    Slice white = slice_range(blanks->texts.at[at->line], at[-1].end, at->start);
    if (blanks->facts.at[token].follows_literal || blanks->grammar.spacing == SPACING_EXACT ||
        (!blanks->has_lexer && slice_find_byte(white, '\t') != NONE))
        return exactly(white);
    return white.len > 0 ? key_of_blank(blanks, token) : 0;
}

uint64_t blanks_indentation(const Blanks *blanks, size_t token) {
    const RunToken *at = &blanks->tokens.at[token];
    const LineFacts *line = &blanks->lines.at[at->line];
    Grammar grammar = blanks->grammar;
    bool is_free = grammar.indents_freely ||
                   (grammar.spacing == SPACING_LINES && blanks->facts.at[token].continues);
    if (line->starts_in_literal || blanks->facts.at[token].follows_literal || !is_free)
        return at->start > 0 ? exactly(slice_head(blanks->texts.at[at->line], at->start)) : 0;
    if (line->leader.end > 0)
        return exactly(
            slice_range(blanks->texts.at[at->line], line->leader.start, line->leader.end));
    return line->is_spliced && at->start > 0 ? KEY_BLANK : 0;
}

uint64_t blanks_ending(const Blanks *blanks, size_t token) {
    const RunToken *at = &blanks->tokens.at[token];
    Slice white = slice_from(blanks->texts.at[at->line], at->end);
    slice_chop(&white, "\r");
    Spacing spacing = blanks->grammar.spacing;
    bool matters = blanks->lines.at[at->line].ends_in_literal || spacing == SPACING_EXACT ||
                   (spacing == SPACING_PROSE && white.len > 1) ||
                   first_byte(blanks, token) == '\\' || slice_find_byte(white, '\r') != NONE;
    return matters && white.len > 0 ? exactly(white) : 0;
}

bool blanks_allow_blank_line(const Blanks *blanks, size_t line) {
    const LineFacts *facts = &blanks->lines.at[line];
    Grammar grammar = blanks->grammar;
    return !facts->starts_in_literal && facts->leader.end == 0 && !facts->is_spliced &&
           grammar.spacing != SPACING_PROSE &&
           (grammar.indents_freely || grammar.spacing == SPACING_LINES);
}

/* Whether the line break before a token means no more than a blank would. */
static bool is_mere_wrap(const Blanks *blanks, size_t token) {
    const RunToken *at = &blanks->tokens.at[token];
    const TokenFacts *facts = &blanks->facts.at[token];
    const LineFacts *above = &blanks->lines.at[at[-1].line];
    if (above->ends_in_literal || blanks->lines.at[at->line].is_spliced)
        return false;
    if (facts->class == CLASS_COMMENT && facts[-1].class == CLASS_COMMENT)
        return blanks->lines.at[at->line].leader.end > 0 || !blanks->has_leaders;
    switch (blanks->grammar.spacing) {
    case SPACING_FREE:
        return !above->is_directive && first_byte(blanks, token) != '#';
    case SPACING_LINES:
        return facts->continues;
    case SPACING_PROSE:
        return at->start <= WIDEST_HANGING_INDENT && !facts->follows_literal &&
               !is_among(first_byte(blanks, token), "-*+>#|=.:~");
    default:
        return false;
    }
}

uint64_t blanks_before(const Blanks *blanks, size_t token) {
    const RunToken *at = &blanks->tokens.at[token];
    if (at[-1].line == at->line)
        return key_within_line(blanks, token);
    uint64_t key = blanks_ending(blanks, token - 1);
    for (size_t line = at[-1].line + 1; line < at->line; line++)
        if (!blanks_allow_blank_line(blanks, line))
            key = hash_more(key + 1, blanks->texts.at[line]);
    if (key == 0 && is_mere_wrap(blanks, token))
        return key_of_blank(blanks, token);
    return key * 31 + blanks_indentation(blanks, token) * 7 + KEY_BREAK;
}
