/* Reads a language file. docs/languages.md describes the format. */
#include "syntax/language.h"

#include "base/asset.h"
#include "base/ini.h"

#include <stdio.h>

enum { MAX_SECTIONS = 32, MAX_USES = 32 };

typedef struct {
    Language *language;
    Lexicon sections; /* numbered from 1, which is [main] */
    uint64_t section_rules[MAX_SECTIONS];
    bool starts_word[256];
    size_t uses;
} Builder;

/* One file: the language's own, or one that it uses. */
typedef struct {
    Builder *builder;
    size_t main;  /* the section that this file's [main] adds to */
    bool excerpt; /* its other sections add there too */
    bool is_used;
} Source;

static bool parse_kind(Slice name, TokenKind *kind, Error *cause) {
    static const char *const names[TOKEN_KIND_COUNT] = {
        [TOKEN_PLAIN] = "plain",       [TOKEN_COMMENT] = "comment",
        [TOKEN_STRING] = "string",     [TOKEN_NUMBER] = "number",
        [TOKEN_KEYWORD] = "keyword",   [TOKEN_TYPE] = "type",
        [TOKEN_FUNCTION] = "function", [TOKEN_CONSTANT] = "constant",
        [TOKEN_META] = "meta",         [TOKEN_KEY] = "key"};
    for (*kind = TOKEN_PLAIN; *kind < TOKEN_KIND_COUNT; (*kind)++)
        if (slice_is(name, names[*kind]))
            return true;
    *kind = TOKEN_PLAIN;
    return fail_with(cause, "unknown name '%.*s'", SLICE_ARGS(name));
}

static bool parse_switch(Slice value, const char *on, const char *off, bool *result, Error *cause) {
    if (!slice_is(value, on) && !slice_is(value, off))
        return fail_with(cause, "expected '%s' or '%s'", on, off);
    *result = slice_is(value, on);
    return true;
}

static bool parse_spacing(Slice name, Spacing *spacing, Error *cause) {
    static const Spacing kinds[] = {SPACING_EXACT, SPACING_WORDS, SPACING_PROSE, SPACING_LINES,
                                    SPACING_FREE};
    size_t index = slice_index_in(name, "exact words prose lines free", ' ');
    if (index == NONE)
        return fail_with(cause, "expected 'exact', 'words', 'prose', 'lines' or 'free'");
    *spacing = kinds[index];
    return true;
}

static bool find_section(const Source *source, Slice name, size_t *section, Error *cause) {
    Lexicon *sections = &source->builder->sections;
    *section = source->main;
    if (slice_is(name, "main"))
        return true;
    if (name.len == 0)
        return fail_with(cause, "expected a section, such as [main]");
    size_t count = sections->entries.len;
    *section = lexicon_find(sections, name);
    if (*section)
        return true;
    *section = count + 2;
    if (*section >= MAX_SECTIONS)
        return fail_with(cause, "there are more than %d sections", MAX_SECTIONS - 1);
    return lexicon_add(sections, name, (uint16_t)*section, cause);
}

static bool take_word_setting(Builder *builder, Slice key, Slice value, Error *cause) {
    Language *language = builder->language;
    bool starts = slice_is(key, "start");
    if (starts || slice_is(key, "rest")) {
        for (size_t i = 0; i < value.len; i++) {
            unsigned char byte = (unsigned char)value.ptr[i];
            language->in_word[byte] |= !is_blank(value.ptr[i]);
            builder->starts_word[byte] |= starts && language->in_word[byte];
        }
        return true;
    }
    if (slice_is(key, "case"))
        return parse_switch(value, "ignore", "match", &language->ignore_case, cause);
    if (slice_is(key, "spacing"))
        return parse_spacing(value, &language->grammar.spacing, cause);
    if (slice_is(key, "indentation"))
        return parse_switch(value, "free", "fixed", &language->grammar.indents_freely, cause);
    if (slice_is(key, "top"))
        return parse_switch(value, "code", "prose", &language->regions[0].code, cause);
    TokenKind *shape = slice_is(key, "calls")         ? &language->calls
                       : slice_is(key, "capitalised") ? &language->capitalised
                       : slice_is(key, "capitals")    ? &language->capitals
                       : slice_is(key, "ending_in_t") ? &language->ending_in_t
                                                      : NULL;
    if (shape)
        return parse_kind(value, shape, cause);
    TokenKind kind = TOKEN_PLAIN;
    TokenKind next = TOKEN_PLAIN;
    if (!parse_kind(lexicon_next_word(&key), &kind, cause) ||
        (key.len && !parse_kind(slice_trim(key), &next, cause)))
        return false;
    return lexicon_add(&language->words, value, (uint16_t)(kind | next << WORD_KIND_BITS), cause);
}

static bool take_option(const Source *source, SyntaxRegion *region, Slice option, Error *cause) {
    bool code = slice_skip(&option, "code=");
    if (code || slice_skip(&option, "with=")) {
        size_t section = 0;
        if (!find_section(source, option, &section, cause))
            return false;
        region->sections |= 1U << section;
        region->code |= code;
        return true;
    }
    if (slice_skip(&option, "nests="))
        return pattern_compile(&source->builder->language->steps, option, &region->nest, cause);
    if (slice_skip(&option, "body="))
        return parse_kind(option, &region->body, cause);
    if (slice_is(option, "escapes"))
        region->escapes = true;
    else if (slice_is(option, "lines"))
        region->spans_lines = true;
    else if (slice_is(option, "replaces"))
        region->replaces = true;
    else if (slice_is(option, "later"))
        region->spans_lines = region->starts_next_line = true;
    else
        return fail_with(cause, "unknown option '%.*s'", SLICE_ARGS(option));
    return true;
}

/* `value` is the closing pattern and the options. */
static bool take_region(const Source *source, Rule *rule, Slice value, Error *cause) {
    Language *language = source->builder->language;
    if (language->region_count == MAX_REGIONS)
        return fail_with(cause, "there are more than %d regions", MAX_REGIONS - 1);
    SyntaxRegion region = {.edge = rule->kind_after_split, .body = rule->kind_after_split};
    Slice close = lexicon_next_word(&value);
    if (slice_is(close, "dedent"))
        region.spans_lines = region.starts_next_line = region.ends_at_dedent = true;
    else if (!slice_is(close, "$") &&
             !pattern_compile(&language->steps, close, &region.close, cause))
        return false;
    for (Slice option; (option = lexicon_next_word(&value)).len;)
        if (!take_option(source, &region, option, cause))
            return false;
    if (region.code)
        region.body = TOKEN_PLAIN;
    rule->opens = (uint8_t)language->region_count;
    language->regions[language->region_count++] = region;
    return true;
}

static bool take_rule(const Source *source, size_t section, Slice key, Slice value, Error *cause) {
    Language *language = source->builder->language;
    if (language->rule_count == MAX_RULES)
        return fail_with(cause, "there are more than %d rules", MAX_RULES);
    Rule rule = {0};
    Slice first = lexicon_next_word(&key);
    if (!parse_kind(first, &rule.kind, cause) ||
        !parse_kind(key.len ? slice_trim(key) : first, &rule.kind_after_split, cause) ||
        !pattern_compile(&language->steps, lexicon_next_word(&value), &rule.pattern, cause) ||
        (value.len && !take_region(source, &rule, value, cause)))
        return false;
    source->builder->section_rules[section] |= (uint64_t)1 << language->rule_count;
    language->rules[language->rule_count++] = rule;
    return true;
}

static bool take_hint(Language *language, HintKind kind, Slice value, Error *cause) {
    Hint hint = {.kind = kind, .region = (uint8_t)(language->region_count - 1)};
    if (!language->regions[hint.region].spans_lines)
        return fail_with(cause, "a hint must follow a region that has 'lines'");
    if (language->hint_count == MAX_HINTS)
        return fail_with(cause, "there are more than %d hints", MAX_HINTS);
    if (!pattern_compile(&language->steps, value, &hint.pattern, cause))
        return false;
    language->hints[language->hint_count++] = hint;
    return true;
}

static IniHandler take_setting;

/* The text of one section of a built-in file, heading included; empty if there is none. */
static Slice section_text(Slice text, Slice name) {
    char heading[LEXICON_WORD_BYTES + sizeof "\n[]\n"];
    (void)snprintf(heading, sizeof heading, "\n[%.*s]\n", SLICE_ARGS(name));
    text = slice_from(text, slice_find(text, slice_of(heading)));
    return slice_head(text, slice_find(text, SLICE("\n\n")));
}

/* `value` is a built-in language, and then any sections to take in place of the whole. */
static bool take_use(Builder *builder, size_t section, Slice value, Error *cause) {
    char path[64];
    Slice name = lexicon_next_word(&value);
    (void)snprintf(path, sizeof path, "languages/%.*s.ini", SLICE_ARGS(name));
    const Asset *asset = asset_find(path);
    if (!asset)
        return fail_with(cause, "there is no built-in language '%.*s'", SLICE_ARGS(name));
    if (++builder->uses > MAX_USES)
        return fail_with(cause, "'use' is given more than %d times", MAX_USES);
    Source used = {builder, section, .excerpt = value.len > 0, .is_used = true};
    if (!used.excerpt)
        return ini_read(path, asset->text, take_setting, &used, cause);
    for (Slice part; (part = lexicon_next_word(&value)).len;) {
        Slice text = section_text(asset->text, part);
        if (text.len == 0)
            return fail_with(cause, "'%.*s' has no [%.*s]", SLICE_ARGS(name), SLICE_ARGS(part));
        if (!ini_read(path, text, take_setting, &used, cause))
            return false;
    }
    return true;
}

static bool take_setting(void *context, const char *heading, const char *name, const char *text,
                         Error *cause) {
    static const char *const hints[] = {[HINT_OUTSIDE] = "outside",
                                        [HINT_INSIDE] = "inside",
                                        [HINT_LIKELY] = "likely",
                                        [HINT_UNLIKELY] = "unlikely"};
    const Source *source = context;
    if (strcmp(heading, "files") == 0)
        return true;
    Slice key = slice_of(name);
    Slice value = slice_of(text);
    /* The spacing of a script says nothing of the page around it. */
    if (source->is_used && (slice_is(key, "spacing") || slice_is(key, "indentation")))
        return true;
    if (strcmp(heading, "words") == 0)
        return take_word_setting(source->builder, key, value, cause);
    size_t section = source->main;
    if (!source->excerpt && !find_section(source, slice_of(heading), &section, cause))
        return false;
    if (slice_is(key, "use"))
        return take_use(source->builder, section, value, cause);
    for (size_t kind = 0; kind < COUNT_OF(hints); kind++)
        if (slice_is(key, hints[kind]))
            return take_hint(source->builder->language, (HintKind)kind, value, cause);
    return take_rule(source, section, key, value, cause);
}

/* A region can name a section that comes later, so its rules are gathered at the end. */
static void gather_rules(const Builder *builder, SyntaxRegion *region) {
    for (size_t section = 0; section < MAX_SECTIONS; section++)
        if (region->sections >> section & 1)
            region->rules |= builder->section_rules[section];
}

Language *language_compile(const char *name, Slice text, Error *problem) {
    Language *language = calloc(1, sizeof *language);
    if (!language) {
        error_set(problem, "%s: out of memory", name);
        return NULL;
    }
    Builder builder = {.language = language};
    Source source = {.builder = &builder, .main = 1};
    for (size_t byte = 0; byte < 256; byte++)
        builder.starts_word[byte] = language->in_word[byte] = is_name_byte((char)byte);
    language->regions[language->region_count++] = (SyntaxRegion){.sections = 1U << 1, .code = true};
    if (ini_read(name, text, take_setting, &source, problem))
        problem->text[0] = '\0';
    for (size_t i = 0; i < language->region_count; i++)
        gather_rules(&builder, &language->regions[i]);
    language_index(language, builder.starts_word);
    lexicon_free(&builder.sections);
    return language;
}

void language_free(Language *language) {
    if (!language)
        return;
    vec_free(&language->steps);
    lexicon_free(&language->words);
    free(language);
}
