#include "mechanical/gaps.h"

#include "base/hash.h"
#include "base/limits.h"

enum { KEY_BLANK = 1, KEY_BREAK, WIDEST_HANGING_INDENT = 3, WORDS_OF_PROSE = 4 };

void gaps_free(Gaps *gaps) {
    vec_free(&gaps->texts);
    vec_free(&gaps->lines);
    vec_free(&gaps->tokens);
    vec_free(&gaps->facts);
    vec_free(&gaps->lexed);
}

bool gaps_take(Gaps *gaps, const Change *change) {
    size_t most = change->sides[SIDE_OLD].count + change->sides[SIDE_NEW].count;
    size_t ends[SIDE_COUNT];
    gaps->grammar = lexer_grammar(change->language);
    gaps->has_lexer = change->language != NULL;
    gaps->texts.len = gaps->lines.len = 0;
    if (!vec_reserve(&gaps->texts, most + 1) || !vec_reserve(&gaps->lines, most))
        return false;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        for (size_t i = 0; i < change->sides[side].count; i++) {
            const ChangedLine *line = &change->sides[side].lines[i];
            if (line->is_moved)
                continue;
            gaps->texts.at[gaps->texts.len++] = line->text;
            gaps->lines.at[gaps->lines.len++] =
                (LineFacts){.line = line->line, .is_last = line->is_last};
        }
        ends[side] = gaps->texts.len;
    }
    gaps->run = (RunText){gaps->texts.at, gaps->texts.at + ends[SIDE_OLD], ends[SIDE_OLD],
                          ends[SIDE_NEW] - ends[SIDE_OLD]};
    return true;
}

static bool is_among(char byte, const char *set) {
    return byte != '\0' && strchr(set, byte) != NULL;
}

/* Goes down one side. */
typedef struct {
    Gaps *gaps;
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
    const Tokens *lexed = &study->gaps->lexed;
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
    lexer_run(study->language, study->state, SLICE(" x"), &study->gaps->lexed);
    study->lexed_at = 0;
    return is_literal(lexed_at(study, 0));
}

/* With no language, or in a line too long to lex, all that follows a quote may be a string. */
static void lex_line(Study *study, Slice text) {
    Tokens *lexed = &study->gaps->lexed;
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
            study->brackets << 1 | (byte != '{' || !study->gaps->grammar.indents_freely);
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
    bool counts_brackets = study->gaps->grammar.spacing == SPACING_LINES;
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
    bool is_loose = study->gaps->grammar.indents_freely;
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
    Gaps *gaps = study->gaps;
    gaps->tokens.at[gaps->facts.len] = gaps->tokens.at[study->token];
    gaps->facts.at[gaps->facts.len++] = facts;
}

static void study_line(Study *study, size_t number) {
    Gaps *gaps = study->gaps;
    Slice text = gaps->texts.at[number];
    LineFacts *line = &gaps->lines.at[number];
    line->starts_in_literal = is_in_literal(study);
    line->is_spliced = slice_ends(slice_trim(study->above), "\\");
    line->is_directive = line->is_spliced || slice_starts(slice_trim(text), "#");
    lex_line(study, text);
    Span leader = find_leader(text, study->above);
    for (size_t previous_end = 0; gaps->tokens.at[study->token].line == number; study->token++) {
        RunToken at = gaps->tokens.at[study->token];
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
    gaps->has_leaders |= line->leader.end > 0;
    line->ends_in_literal = is_in_literal(study);
    study->above = text;
}

bool gaps_study(Gaps *gaps, const Change *change) {
    gaps->facts.len = gaps->lexed.len = 0;
    gaps->has_leaders = false;
    if (!tokens_read(&gaps->tokens, &gaps->run, &gaps->whole) ||
        !vec_reserve(&gaps->facts, gaps->tokens.len) || !vec_reserve(&gaps->lexed, 1))
        return false;
    Study study = {0};
    size_t number = 0;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        const ChangedSide *lines = &change->sides[side];
        study = (Study){.gaps = gaps,
                        .language = change->language,
                        .state = lines->state,
                        .token = study.token,
                        .is_all_string = change->may_be_string};
        gaps->whole.old_after = gaps->whole.new_before = (uint32_t)gaps->facts.len;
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
    gaps->whole.new_after = (uint32_t)gaps->facts.len;
    keep_token(&study, (TokenFacts){0});
    gaps->tokens.len = gaps->facts.len;
    return true;
}

bool gaps_read_as_prose(Gaps *gaps, const Language *language, LexState state, Slice line) {
    Study study = {.gaps = gaps};
    lexer_run(language, state, line, &gaps->lexed);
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

static uint64_t exactly(Slice blanks) {
    return hash_bytes(blanks);
}

static char first_byte(const Gaps *gaps, size_t token) {
    return gaps_text(gaps, token).ptr[0];
}

/* Whether a token and the one before it could read as another if nothing parted them. */
static bool could_join(const Gaps *gaps, size_t token) {
    static const char operators[] = "+-*/%&|^<>=!~?:.#@$\\";
    static const char quotes[] = "\"'`";
    const RunToken *at = &gaps->tokens.at[token];
    char left = first_byte(gaps, token - 1);
    char right = first_byte(gaps, token);
    bool is_left_wordy = at[-1].is_word || is_among(left, quotes);
    bool is_right_wordy = at->is_word || is_among(right, quotes);
    if ((is_left_wordy && is_right_wordy) || (unsigned char)(left | right) >= 0x80)
        return true;
    if (is_among(left, operators) && is_among(right, operators))
        return left != '=' || !is_among(right, "-+*&!");
    /* A macro's parameters follow its name at once. */
    if (right == '(' && at[-2].line == at->line && slice_is(gaps_text(gaps, token - 2), "define"))
        return true;
    return (is_digit(left) && right == '.') || (left == '.' && is_digit(right)) ||
           is_among(left, "$@\\") || is_among(right, "$\\");
}

static uint64_t key_of_blank(const Gaps *gaps, size_t token) {
    Spacing spacing = gaps->grammar.spacing;
    bool is_free = spacing == SPACING_FREE || spacing == SPACING_LINES;
    return is_free && !could_join(gaps, token) ? 0 : KEY_BLANK;
}

static uint64_t key_within_line(const Gaps *gaps, size_t token) {
    const RunToken *at = &gaps->tokens.at[token];
    Slice blanks = slice_range(gaps->texts.at[at->line], at[-1].end, at->start);
    if (gaps->facts.at[token].follows_literal || gaps->grammar.spacing == SPACING_EXACT ||
        (!gaps->has_lexer && slice_find_byte(blanks, '\t') != NONE))
        return exactly(blanks);
    return blanks.len > 0 ? key_of_blank(gaps, token) : 0;
}

uint64_t gaps_indentation(const Gaps *gaps, size_t token) {
    const RunToken *at = &gaps->tokens.at[token];
    const LineFacts *line = &gaps->lines.at[at->line];
    Grammar grammar = gaps->grammar;
    bool is_free = grammar.indents_freely ||
                   (grammar.spacing == SPACING_LINES && gaps->facts.at[token].continues);
    if (line->starts_in_literal || gaps->facts.at[token].follows_literal || !is_free)
        return at->start > 0 ? exactly(slice_head(gaps->texts.at[at->line], at->start)) : 0;
    if (line->leader.end > 0)
        return exactly(slice_range(gaps->texts.at[at->line], line->leader.start, line->leader.end));
    return line->is_spliced && at->start > 0 ? KEY_BLANK : 0;
}

uint64_t gaps_ending(const Gaps *gaps, size_t token) {
    const RunToken *at = &gaps->tokens.at[token];
    Slice blanks = slice_from(gaps->texts.at[at->line], at->end);
    slice_chop(&blanks, "\r");
    Spacing spacing = gaps->grammar.spacing;
    bool matters = gaps->lines.at[at->line].ends_in_literal || spacing == SPACING_EXACT ||
                   (spacing == SPACING_PROSE && blanks.len > 1) ||
                   first_byte(gaps, token) == '\\' || slice_find_byte(blanks, '\r') != NONE;
    return matters && blanks.len > 0 ? exactly(blanks) : 0;
}

bool gaps_allow_blank_line(const Gaps *gaps, size_t line) {
    const LineFacts *facts = &gaps->lines.at[line];
    Grammar grammar = gaps->grammar;
    return !facts->starts_in_literal && facts->leader.end == 0 && !facts->is_spliced &&
           grammar.spacing != SPACING_PROSE &&
           (grammar.indents_freely || grammar.spacing == SPACING_LINES);
}

/* Whether the line break before a token means no more than a blank would. */
static bool is_mere_wrap(const Gaps *gaps, size_t token) {
    const RunToken *at = &gaps->tokens.at[token];
    const TokenFacts *facts = &gaps->facts.at[token];
    const LineFacts *above = &gaps->lines.at[at[-1].line];
    if (above->ends_in_literal || gaps->lines.at[at->line].is_spliced)
        return false;
    if (facts->class == CLASS_COMMENT && facts[-1].class == CLASS_COMMENT)
        return gaps->lines.at[at->line].leader.end > 0 || !gaps->has_leaders;
    switch (gaps->grammar.spacing) {
    case SPACING_FREE:
        return !above->is_directive && first_byte(gaps, token) != '#';
    case SPACING_LINES:
        return facts->continues;
    case SPACING_PROSE:
        return at->start <= WIDEST_HANGING_INDENT && !facts->follows_literal &&
               !is_among(first_byte(gaps, token), "-*+>#|=.:~");
    default:
        return false;
    }
}

uint64_t gaps_before(const Gaps *gaps, size_t token) {
    const RunToken *at = &gaps->tokens.at[token];
    if (at[-1].line == at->line)
        return key_within_line(gaps, token);
    uint64_t key = gaps_ending(gaps, token - 1);
    for (size_t line = at[-1].line + 1; line < at->line; line++)
        if (!gaps_allow_blank_line(gaps, line))
            key = hash_more(key + 1, gaps->texts.at[line]);
    if (key == 0 && is_mere_wrap(gaps, token))
        return key_of_blank(gaps, token);
    return key * 31 + gaps_indentation(gaps, token) * 7 + KEY_BREAK;
}
