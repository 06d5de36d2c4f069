#include "patch/outline_lookalikes.h"

#include "patch/colour.h"
#include "patch/word_diff.h"

void lookalikes_probe_words(Outline *outline, Slice line, unsigned kind) {
    bool has_marker = kind == TW_ADD || kind == TW_DEL;
    if (has_marker && line.ptr[0] == ESC)
        outline->lines_to_probe = 0; /* a coloured marker is git's own */
    else if (word_diff_marks(slice_head(line, PARSER_LINE_HEAD), has_marker))
        *(kind == TW_META ? &outline->saw_marks_off_rows : &outline->saw_word_marks) = true;
}

/* A word diff has a unified diff's headers. It shows itself by hunks that do not add up, or that
 * change nothing, and by its marks. Prose seldom starts with "+", so marks within a hunk that adds
 * lines are taken for code. */
void lookalikes_judge(Outline *outline) {
    File *file = vec_last(&outline->files);
    bool suspect = outline->hunk_cut || file->added + file->deleted == 0;
    bool has_marks = outline->saw_marks_off_rows || (outline->saw_word_marks && file->added == 0);
    /* With blanks for indicators, all rows pass for context, and are too many. */
    has_marks |= (file->flags & FILE_MISCOUNTED) && file->added + file->deleted == 0 &&
                 outline->header.facts.new_id[0];
    if (!suspect || !(has_marks || outline->word_diffs > 0) || (file->flags & FILE_AS_TEXT))
        return;
    file->flags |= FILE_AS_TEXT;
    outline->word_diffs++;
    outline->added -= file->added;
    outline->deleted -= file->deleted;
    file->added = file->deleted = 0;
}

void lookalikes_probe_indicators(Outline *outline, Slice line, const Parsed *parsed,
                                 const Parser *parser) {
    const File *file = vec_last(&outline->files);
    Indicators *indicators = &outline->indicators;
    size_t changes = (size_t)file->added + file->deleted;
    if (parsed->follows_cut && parser->setting.has_index && !indicators->has_started)
        indicators_start(indicators,
                         sub_size(file->end - file->body, indicators->signless_lines + changes),
                         file->deleted, file->added);
    if (indicators_take(indicators, line, parsed->landmark)) {
        outline->saw_marks_off_rows = outline->hunk_cut = true;
        lookalikes_judge(outline);
    }
}
