#include "patch/header.h"

#include "patch/label.h"
#include "patch/landmark.h"
#include "patch/names.h"
#include "patch/perforce.h"

#include <ctype.h>

enum { HG_ID_DIGITS = 12, SHORTEST_RULE = 20 };

void header_reset(Header *header) {
    header->facts = (HeaderFacts){0};
    buffer_clear(&header->opening);
    buffer_clear(&header->old_name);
    buffer_clear(&header->new_name);
    buffer_clear(&header->source);
    buffer_clear(&header->target);
    buffer_clear(&header->remark);
}

void header_free(Header *header) {
    buffer_free(&header->opening);
    buffer_free(&header->old_name);
    buffer_free(&header->new_name);
    buffer_free(&header->source);
    buffer_free(&header->target);
    buffer_free(&header->remark);
}

static bool skip_hg_revisions(Slice *line) {
    bool found = false;
    for (Slice rest = *line; slice_skip(&rest, "-r "); *line = rest, found = true) {
        size_t digits = slice_span(rest, HEX_DIGITS);
        rest = slice_from(rest, digits);
        if (digits < HG_ID_DIGITS || !slice_skip(&rest, " "))
            break;
    }
    return found;
}

static bool chop_padding(Slice *line) {
    size_t len = line->len;
    while (slice_chop(line, " "))
        continue;
    return line->len < len;
}

static bool take_diff_line(Header *header, Slice line) {
    HeaderFacts *facts = &header->facts;
    if (slice_skip(&line, "--git "))
        facts->dialect = DIALECT_GIT;
    else if (slice_skip(&line, "--cc ") || slice_skip(&line, "--combined "))
        facts->dialect = DIALECT_COMBINED;
    else if (skip_hg_revisions(&line))
        facts->dialect = DIALECT_HG;
    else
        return true;
    facts->certain = true;
    buffer_clear(&header->opening);
    buffer_add(&header->opening, line);
    return true;
}

static void take_side(Slice text, Buffer *name, bool *absent, bool *at_epoch) {
    Slice label = name_read_labelled(text, name);
    *at_epoch = label_is_epoch(label);
    *absent |= slice_is(label, "(nonexistent)");
    if (slice_is(buffer_slice(name), "/dev/null")) {
        *absent = true;
        buffer_clear(name);
    }
}

static bool take_name_line(Header *header, Slice line) {
    HeaderFacts *facts = &header->facts;
    bool may_repeat = facts->dialect == DIALECT_COMBINED;
    Slice name = slice_from(line, strlen("--- "));
    /* A name that really ends with a space is followed by a tab. */
    if (is_name_line(line, "---") || is_name_line(line, "+++"))
        facts->is_padded |= chop_padding(&name);
    if ((!facts->has_old_line || may_repeat) && is_name_line(line, "---")) {
        take_side(name, &header->old_name, &facts->created, &facts->old_at_epoch);
        return facts->has_old_line = true;
    }
    if (facts->has_old_line && is_name_line(line, "+++")) {
        take_side(name, &header->new_name, &facts->deleted, &facts->new_at_epoch);
        return facts->has_new_line = true;
    }
    return false;
}

static bool take_binary_line(Header *header, Slice line) {
    HeaderFacts *facts = &header->facts;
    bool is_padded = chop_padding(&line);
    bool named = facts->dialect != DIALECT_PLAIN &&
                 (facts->dialect != DIALECT_GIT || header->opening.len > 0);
    if (named && slice_is(line, "GIT binary patch")) {
        facts->in_payload = true;
    } else if (slice_skip(&line, "Binary files") && slice_chop(&line, " differ")) {
        if (!named &&
            !names_split_binary(slice_from(line, 1), &header->old_name, &header->new_name))
            return false;
        facts->created |= slice_starts(line, " /dev/null and ");
        facts->deleted |= slice_ends(line, " and /dev/null");
    } else if (!named || !(slice_starts(line, "Binary file ") ||
                           slice_starts(line, "Cannot display: file marked as a binary"))) {
        return false;
    }
    facts->is_padded |= is_padded;
    return facts->binary = facts->certain = true;
}

/* Blocks of base 85, each after "literal N" or "delta N" and before a blank line. */
static bool take_payload_line(HeaderFacts *facts, Slice line) {
    chop_padding(&line);
    if (!facts->in_payload_block)
        return facts->in_payload_block =
                   slice_starts(line, "literal ") || slice_starts(line, "delta ");
    facts->in_payload_block = line.len > 0;
    return line.len == 0 || (line.len % 5 == 1 && slice_find_byte(line, ' ') == NONE);
}

static unsigned read_mode(Slice text) {
    unsigned mode = 0;
    size_t digits = slice_span(slice_head(text, 6), "01234567");
    for (size_t i = 0; i < digits; i++)
        mode = mode * 8 + (unsigned)(text.ptr[i] - '0');
    return mode;
}

static void read_id(Slice text, char id[GIT_ID_BYTES]) {
    size_t len = 0;
    while (len < min_size(text.len, GIT_ID_BYTES - 1) && isxdigit((unsigned char)text.ptr[len]))
        len++;
    if (len > 0)
        memcpy(id, text.ptr, len);
    id[len] = '\0';
}

/* What follows the ".." of "OLD[,OLD...]..NEW". */
static Slice after_dots(Slice text) {
    size_t dots = slice_find(text, SLICE(".."));
    return slice_from(text, dots == NONE ? text.len : dots + 2);
}

static bool take_mode_line(HeaderFacts *facts, Slice line) {
    bool is_padded = chop_padding(&line);
    if (slice_skip(&line, "old mode ")) {
        facts->old_mode = read_mode(line);
    } else if (slice_skip(&line, "new mode ")) {
        facts->new_mode = read_mode(line);
    } else if (slice_skip(&line, "new file mode ")) {
        facts->new_mode = read_mode(line);
        facts->created = true;
    } else if (slice_skip(&line, "deleted file mode ")) {
        facts->old_mode = read_mode(line);
        facts->deleted = true;
    } else if (facts->dialect == DIALECT_COMBINED && slice_skip(&line, "mode ")) {
        facts->old_mode = read_mode(line);
        facts->new_mode = read_mode(after_dots(line));
    } else if (slice_skip(&line, "index ") && after_dots(line).len > 0) {
        read_id(line, facts->old_id);
        read_id(after_dots(line), facts->new_id);
        slice_cut(&line, ' ');
        if (line.len > 0)
            facts->old_mode = facts->new_mode = read_mode(line);
    } else {
        return false;
    }
    facts->is_padded |= is_padded;
    return true;
}

/* Whether the "diff --git" line has `name`, blanks and all, before its other name. */
static bool has_first_name(const Header *header, Slice name) {
    Slice opening = slice_trim(buffer_slice(&header->opening));
    size_t at = slice_find(opening, name);
    return at != NONE && slice_starts(slice_from(opening, at + name.len), " ");
}

static bool take_git_line(Header *header, Slice line) {
    HeaderFacts *facts = &header->facts;
    bool dissimilar = slice_skip(&line, "dissimilarity index ");
    bool renamed = slice_starts(line, "rename ");
    size_t percent;
    if (dissimilar || slice_skip(&line, "similarity index ")) {
        facts->is_padded |= chop_padding(&line);
        facts->rewritten = dissimilar;
        facts->similarity = slice_take_number(&line, 100, &percent) ? (unsigned)percent : 0;
    } else if (slice_skip(&line, "rename from ") || slice_skip(&line, "copy from ")) {
        facts->is_padded |= slice_ends(line, " ") && !has_first_name(header, line);
        name_unquote(line, &header->source);
    } else if (slice_skip(&line, "rename to ") || slice_skip(&line, "copy to ")) {
        name_unquote(line, &header->target);
        facts->renamed = renamed;
        facts->copied = !renamed;
        facts->certain |= header->source.len > 0;
    } else if (slice_skip(&line, "folded ")) {
        facts->is_folded = true;
        buffer_add(&header->remark, line);
    } else if (slice_skip(&line, "remerge ") || slice_skip(&line, "remark ")) {
        buffer_add_text(&header->remark, header->remark.len ? " " : "");
        buffer_add(&header->remark, line);
    } else {
        return take_mode_line(facts, line);
    }
    return true;
}

static bool take_index_line(Header *header, Slice line) {
    Slice rule = line;
    bool is_padded = chop_padding(&rule);
    if (rule.len >= SHORTEST_RULE && slice_span(rule, "=") == rule.len) {
        header->facts.is_padded |= is_padded;
        return header->facts.certain = true;
    }
    if (slice_skip(&line, "diff "))
        return take_diff_line(header, line);
    return slice_starts(line, "RCS file: ") || slice_starts(line, "retrieving revision ");
}

static bool open_perforce(Header *header, Slice line) {
    PerforceHeader read;
    chop_padding(&line);
    if (!perforce_read_header(line, &read))
        return false;
    header->facts.dialect = DIALECT_PERFORCE;
    header->facts.binary = header->facts.certain = read.is_binary;
    header->facts.created = read.old_path.len == 0;
    header->facts.deleted = read.new_path.len == 0;
    buffer_add(&header->source, read.old_path.len ? read.old_path : read.new_path);
    buffer_add(&header->target, read.new_path.len ? read.new_path : read.old_path);
    return true;
}

bool header_take(Header *header, Slice line) {
    HeaderFacts *facts = &header->facts;
    if (facts->in_payload)
        return take_payload_line(facts, line);
    if (facts->has_new_line || facts->binary)
        return false;
    if (take_name_line(header, line))
        return true;
    if (facts->has_old_line)
        return false;
    /* Nearly every header has this line, so it is not kept waiting behind the rarer ones. */
    if (facts->dialect == DIALECT_GIT && slice_starts(line, "index "))
        return take_mode_line(facts, line);
    if (take_binary_line(header, line))
        return true;
    if (facts->dialect == DIALECT_PERFORCE)
        return slice_span(line, " ") == line.len;
    if (facts->dialect == DIALECT_INDEX)
        return take_index_line(header, line);
    return (facts->dialect == DIALECT_GIT || facts->dialect == DIALECT_COMBINED) &&
           take_git_line(header, line);
}

/* The "diff --git" line is missing, or ends a line of text, as after a template with no newline. */
static bool open_headless(Header *header, Slice line) {
    if (line.len == 0 || line.ptr[0] < 'a' || !is_header_detail(line))
        return false;
    header_reset(header);
    header->facts.dialect = DIALECT_GIT;
    return header_take(header, line);
}

bool header_open(Header *header, Slice line) {
    if (!slice_starts(line, "diff -") && !slice_starts(line, "Index: ") &&
        !is_name_line(line, "---") && !slice_starts(line, "Binary files ") &&
        !slice_starts(line, "==== "))
        return open_headless(header, line);
    header_reset(header);
    if (slice_starts(line, "==== "))
        return open_perforce(header, line);
    if (slice_skip(&line, "diff "))
        return take_diff_line(header, line);
    if (!slice_skip(&line, "Index: "))
        return header_take(header, line);
    header->facts.dialect = DIALECT_INDEX;
    header->facts.has_index_line = true;
    Slice name = line;
    chop_padding(&name);
    header->facts.created = slice_chop(&name, " (added)");
    header->facts.deleted = slice_chop(&name, " (deleted)");
    buffer_add(&header->opening, header->facts.created || header->facts.deleted ? name : line);
    return true;
}

bool header_names_a_file(const Header *header) {
    const HeaderFacts *facts = &header->facts;
    return facts->certain || facts->dialect == DIALECT_PERFORCE ||
           (facts->has_new_line &&
            header->old_name.len + header->new_name.len + header->opening.len > 0);
}

void header_take_hunk(Header *header, bool old_empty, bool new_empty) {
    header->facts.created |= header->facts.old_at_epoch && old_empty;
    header->facts.deleted |= header->facts.new_at_epoch && new_empty;
}

/* With --submodule=diff, the rename lines lack the folder that the first line has. */
static bool is_in_submodule(Header *header, Slice old_path, Slice new_path) {
    return slice_starts(buffer_slice(&header->old_name), "a/") &&
           slice_starts(buffer_slice(&header->new_name), "b/") &&
           slice_chop(&old_path, buffer_text(&header->source)) &&
           slice_chop(&new_path, buffer_text(&header->target)) && slice_ends(old_path, "/") &&
           slice_equal(old_path, new_path);
}

/* `p4 diff -du` compares a file in the depot with its copy in the workspace. */
static void prefer_depot_paths(Slice *old_path, Slice *new_path) {
    Slice old_depot = perforce_depot_path(*old_path);
    Slice new_depot = perforce_depot_path(*new_path);
    if (old_depot.len > 0)
        *old_path = old_depot;
    if (old_depot.len + new_depot.len > 0)
        *new_path = new_depot.len > 0 ? new_depot : old_depot;
}

static void drop_padding(Buffer *name) {
    Slice text = buffer_slice(name);
    chop_padding(&text);
    name->len = text.len;
}

bool header_paths(Header *header, Slice *old_path, Slice *new_path) {
    const HeaderFacts *facts = &header->facts;
    if (facts->is_padded) {
        drop_padding(&header->opening);
        drop_padding(&header->source);
        drop_padding(&header->target);
    }
    Slice opening = buffer_slice(&header->opening);
    bool moved = header->source.len > 0 && header->target.len > 0;
    if (facts->dialect == DIALECT_GIT && opening.len > 0) {
        if (!facts->has_old_line) { /* an earlier call's split was a guess */
            buffer_clear(&header->old_name);
            buffer_clear(&header->new_name);
        }
        names_split_git(opening, &header->old_name, &header->new_name);
    } else if (facts->dialect == DIALECT_COMBINED || facts->dialect == DIALECT_HG ||
               (facts->dialect == DIALECT_INDEX &&
                (!facts->has_new_line || header->old_name.len + header->new_name.len == 0))) {
        name_unquote(opening, &header->old_name);
        name_unquote(opening, &header->new_name);
    }
    *old_path = buffer_slice(&header->old_name);
    *new_path = buffer_slice(&header->new_name);
    if (facts->dialect == DIALECT_GIT && opening.len == 0 && (facts->created || facts->deleted))
        slice_skip(facts->created ? new_path : old_path, facts->created ? "b/" : "a/");
    else if (facts->dialect == DIALECT_GIT)
        names_drop_prefixes(old_path, new_path);
    if (facts->dialect == DIALECT_PLAIN)
        prefer_depot_paths(old_path, new_path);
    if (moved && !is_in_submodule(header, *old_path, *new_path)) {
        *old_path = buffer_slice(&header->source);
        *new_path = buffer_slice(&header->target);
    }
    if (new_path->len == 0 || (facts->deleted && old_path->len > 0))
        *new_path = *old_path;
    if (old_path->len == 0 || (facts->created && !moved))
        *old_path = *new_path;
    return !header_ran_out(header);
}

bool header_ran_out(const Header *header) {
    return header->opening.failed || header->old_name.failed || header->new_name.failed ||
           header->source.failed || header->target.failed || header->remark.failed;
}
