#include "patch/mail.h"

#include "base/newlines.h"
#include "base/utf8.h"
#include "patch/commit.h"
#include "patch/landmark.h"

enum {
    /* A longer line is taken in pieces, so that none need be held whole. Mail allows 998 bytes. */
    LONGEST_PIECE = 65536,
    /* Text that may come before a header, such as a note to whoever the mail is passed on to. */
    MOST_LINES_SOUGHT = 32,
};

void mail_free(MailDecoder *decoder) {
    buffer_free(&decoder->line);
    buffer_free(&decoder->field);
    buffer_free(&decoder->unflowed);
}

static bool is_decoding(const MailDecoder *decoder) {
    const MailFields *fields = &decoder->fields;
    return decoder->stage == MAIL_BODY && !fields->is_opaque &&
           (fields->encoding != ENCODING_NONE || fields->is_flowed);
}

static void start_header(MailDecoder *decoder) {
    decoder->stage = MAIL_HEADER;
    decoder->fields = (MailFields){0};
    buffer_clear(&decoder->field);
}

static void start_body(MailDecoder *decoder) {
    MailFields *fields = &decoder->fields;
    decoder->stage = MAIL_BODY;
    decoder->base64 = (Base64){0};
    decoder->flowed = (Flowed){.deletes_space = fields->deletes_space};
    if (fields->boundary.len > 0 && decoder->depth < MAIL_MOST_DEPTH) {
        decoder->boundaries[decoder->depth++] = fields->boundary;
        *fields = (MailFields){0};
    } else if (fields->is_message && fields->encoding == ENCODING_NONE) {
        start_header(decoder);
    }
}

static void take_header_line(MailDecoder *decoder, Slice text) {
    if (text.len > 0 && is_blank(text.ptr[0])) {
        buffer_add(&decoder->field, slice_head(text, sub_size(LONGEST_PIECE, decoder->field.len)));
        return;
    }
    mail_fields_take(&decoder->fields, buffer_slice(&decoder->field));
    decoder->field.len = 0;
    decoder->found |= decoder->fields.is_mail || decoder->fields.encoding != ENCODING_NONE;
    bool is_field = mail_is_field(text) || slice_starts(text, ">From ");
    /* grep's "name:text" looks like a field too. */
    if (!decoder->found && (++decoder->lines_sought > MOST_LINES_SOUGHT || (!is_field && text.len)))
        decoder->stage = MAIL_OFF;
    else if (is_field)
        buffer_add(&decoder->field, text);
    else if (decoder->found)
        start_body(decoder);
    else
        decoder->stage = MAIL_SOUGHT;
}

static void seek_header(MailDecoder *decoder, Slice text) {
    slice_skip(&text, UTF8_BOM);
    Landmark landmark = landmark_of(text);
    if (landmark == LANDMARK_MAIL && slice_starts(text, "From ")) {
        decoder->found = true;
        start_header(decoder);
    } else if (landmark != LANDMARK_NONE || ++decoder->lines_sought > MOST_LINES_SOUGHT) {
        decoder->stage = MAIL_OFF;
    } else if (mail_is_field(text)) {
        start_header(decoder);
        take_header_line(decoder, text);
    }
}

/* Passes on the whole lines of `unflowed`, or all of it. */
static void unflow(MailDecoder *decoder, bool all, Buffer *out) {
    Slice rest = buffer_slice(&decoder->unflowed);
    for (size_t len; (len = slice_find_byte(rest, '\n')) != NONE; rest = slice_from(rest, len + 1))
        flowed_add_line(&decoder->flowed, slice_head(rest, len + 1), out);
    if (rest.len > 0 && (all || rest.len >= LONGEST_PIECE)) {
        flowed_add_line(&decoder->flowed, rest, out);
        decoder->flowed.is_open = true;
        rest.len = 0;
    }
    if (rest.len > 0)
        memmove(decoder->unflowed.ptr, rest.ptr, rest.len);
    decoder->unflowed.len = rest.len;
}

static void note_ending(MailDecoder *decoder, const Buffer *out, size_t start) {
    if (out->len > start)
        decoder->owes_newline = out->ptr[out->len - 1] != '\n';
}

/* Ends the decoded text, so that what comes next is on a line of its own. */
static void end_body(MailDecoder *decoder, Buffer *out) {
    size_t start = out->len;
    unflow(decoder, true, out);
    note_ending(decoder, out, start);
    if (decoder->owes_newline)
        buffer_add_byte(out, '\n');
    decoder->owes_newline = false;
    decoder->fields = (MailFields){0};
}

/* A relay may have added blanks after it. */
static bool chop_soft_break(Slice *text) {
    Slice rest = *text;
    while (rest.len > 0 && is_blank(rest.ptr[rest.len - 1]))
        rest.len--;
    if (!slice_chop(&rest, "="))
        return false;
    *text = rest;
    return true;
}

static void decode_line(MailDecoder *decoder, Slice line, Slice text, Buffer *out) {
    size_t start = out->len;
    Buffer *target = decoder->fields.is_flowed ? &decoder->unflowed : out;
    if (decoder->fields.encoding == ENCODING_BASE64) {
        transfer_add_base64(&decoder->base64, slice_trim(text), target);
    } else if (decoder->fields.encoding == ENCODING_QUOTED) {
        Slice ending = slice_from(line, text.len);
        bool goes_on = ending.len > 0 && chop_soft_break(&text);
        transfer_add_quoted(text, target);
        buffer_add(target, goes_on ? SLICE("") : ending);
    } else {
        buffer_add(target, line);
    }
    unflow(decoder, false, out);
    note_ending(decoder, out, start);
}

/* Takes the line that starts the next mail or part, or ends the last part. */
static bool take_separator(MailDecoder *decoder, Slice text, Buffer *out) {
    if (slice_starts(text, "From ") && commit_opened_by(text) == COMMIT_MAIL) {
        end_body(decoder, out);
        decoder->depth = 0;
        start_header(decoder);
        return true;
    }
    for (size_t depth = slice_skip(&text, "--") ? decoder->depth : 0; depth > 0; depth--) {
        Slice boundary = {decoder->boundaries[depth - 1].bytes, decoder->boundaries[depth - 1].len};
        Slice after = slice_trim(slice_from(text, boundary.len));
        if (!slice_equal(slice_head(text, boundary.len), boundary) ||
            (after.len > 0 && !slice_is(after, "--")))
            continue;
        end_body(decoder, out);
        decoder->depth = depth - (after.len > 0);
        if (after.len == 0)
            start_header(decoder);
        return true;
    }
    return false;
}

static void take_body_line(MailDecoder *decoder, Slice line, Slice text, Buffer *out) {
    bool was_held = is_decoding(decoder);
    bool separates = !decoder->mid_line && take_separator(decoder, text, out);
    if (!was_held)
        return;
    /* Mailing lists add a plain footer even to base64. */
    if (!separates && decoder->fields.encoding == ENCODING_BASE64 &&
        !transfer_is_base64(slice_trim(text)))
        end_body(decoder, out);
    if (is_decoding(decoder))
        decode_line(decoder, line, text, out);
    else
        buffer_add(out, line);
}

static void take_line(MailDecoder *decoder, Slice line, Buffer *out) {
    Slice text = line;
    bool is_ended = slice_chop(&text, "\n");
    if (is_ended)
        slice_chop(&text, "\r");
    if (decoder->stage == MAIL_BODY)
        take_body_line(decoder, line, text, out);
    else if (decoder->stage == MAIL_HEADER && !decoder->mid_line)
        take_header_line(decoder, text);
    else if (!decoder->mid_line)
        seek_header(decoder, text);
    decoder->mid_line = !is_ended;
}

/* The whole lines at the start of `bytes` that neither need decoding nor can end the body. */
static size_t plain_length(const MailDecoder *decoder, Slice bytes) {
    if (decoder->stage != MAIL_BODY || is_decoding(decoder) || decoder->mid_line ||
        decoder->line.len > 0)
        return 0;
    Newlines newlines = {.text = bytes};
    size_t len = 0;
    for (size_t end; (end = newlines_next(&newlines)) != NONE; len = end + 1)
        if (bytes.ptr[len] == 'F' || (bytes.ptr[len] == '-' && decoder->depth > 0))
            break;
    return len;
}

void mail_decode(MailDecoder *decoder, Slice bytes, Buffer *out) {
    while (bytes.len > 0 && decoder->stage != MAIL_OFF) {
        Slice plain = slice_head(bytes, plain_length(decoder, bytes));
        buffer_add(out, plain);
        bytes = slice_from(bytes, plain.len);
        Slice piece = slice_head(bytes, LONGEST_PIECE - decoder->line.len);
        size_t newline = slice_find_byte(piece, '\n');
        piece = slice_head(piece, newline == NONE ? NONE : newline + 1);
        bytes = slice_from(bytes, piece.len);
        /* What needs no decoding does not wait for its line to end. */
        if (!is_decoding(decoder))
            buffer_add(out, piece);
        if (newline != NONE && decoder->line.len == 0) {
            take_line(decoder, piece, out);
            continue;
        }
        buffer_add(&decoder->line, piece);
        if (newline != NONE || decoder->line.len == LONGEST_PIECE) {
            take_line(decoder, buffer_slice(&decoder->line), out);
            decoder->line.len = 0;
        }
    }
    buffer_add(out, bytes);
    out->failed |= decoder->line.failed || decoder->field.failed || decoder->unflowed.failed;
}

void mail_finish(MailDecoder *decoder, Buffer *out) {
    if (is_decoding(decoder)) {
        if (decoder->line.len > 0)
            take_line(decoder, buffer_slice(&decoder->line), out);
        unflow(decoder, true, out);
    }
    out->failed |= decoder->unflowed.failed;
    decoder->stage = MAIL_OFF;
}
