#include "mail/replies.h"

#include "git/revisions.h"
#include "mail/quoting.h"
#include "review/renames.h"
#include "review/snapshot.h"

void replies_free(Replies *replies) {
    for (size_t i = 0; i < replies->len; i++) {
        buffer_free(&replies->at[i].name);
        buffer_free(&replies->at[i].text);
    }
    vec_free(replies);
}

/* A cover letter is number 0, as git format-patch has it. */
static void add_file_name(const Series *series, size_t index, Buffer *name) {
    enum { LONGEST_NAME = 56 };
    Slice title = slice_trim(buffer_slice(&series->letters.at[index].title));
    if (slice_starts(title, "[") && slice_find_byte(title, ']') != NONE)
        slice_cut(&title, ']');
    buffer_printf(name, "%04zu-re-", index + !series_has_cover(series));
    for (size_t i = 0; i < title.len && name->len < LONGEST_NAME; i++) {
        char lower = (char)(title.ptr[i] | ' ');
        if (is_digit(title.ptr[i]) || (lower >= 'a' && lower <= 'z'))
            buffer_add_byte(name, title.ptr[i]);
        else if (!slice_ends(buffer_slice(name), "-"))
            buffer_add_byte(name, '-');
    }
    name->len -= slice_ends(buffer_slice(name), "-");
    buffer_add_text(name, ".eml");
    buffer_text(name);
}

static bool write_replies(Series *series, const Mentions *mentions, Slice sender,
                          Replies *replies) {
    for (size_t start = 0, end = 0; start < mentions->len; start = end) {
        size_t letter = mentions->at[start].letter;
        while (end < mentions->len && mentions->at[end].letter == letter)
            end++;
        if (!vec_push(replies, (Reply){0}))
            return false;
        Reply *reply = vec_last(replies);
        add_file_name(series, letter, &reply->name);
        envelope_add_reply(&series->letters.at[letter].envelope, &reply->text);
        quoting_add_body(series, &mentions->at[start], end - start, sender, &reply->text);
        if (reply->name.failed || reply->text.failed)
            return false;
    }
    return true;
}

bool replies_make(const Review *review, Replies *replies, Error *error) {
    Notes notes = {0};
    if (!notes_list(review, &notes, error))
        return false;
    notes_drop_resolved(&notes);
    if (notes.len == 0) {
        notes_free(&notes);
        return true;
    }
    Series series = {0};
    Mentions mentions = {0};
    Buffer sender = {0};
    git_name_user(review->git, &sender);
    bool ok =
        series_read(&series, review, error) &&
        (!review_branch(review) || notes_follow_renames(review, &notes, error)) &&
        mentions_place(&series, review, &notes, &mentions, error) &&
        ((!sender.failed && write_replies(&series, &mentions, buffer_slice(&sender), replies)) ||
         fail_memory(error)) &&
        (!series.reader.failed || fail_with(error, "%s", series.reader.error.text));
    buffer_free(&sender);
    vec_free(&mentions);
    series_free(&series);
    notes_free(&notes);
    return ok;
}
