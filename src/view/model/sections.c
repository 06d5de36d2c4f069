#include "view/model/sections.h"

Section sections_at(const View *view, size_t line) {
    const Outline *outline = view_outline(view);
    size_t commit = outline->has_sections ? outline_commit_before(outline, line) : NONE;
    if (commit == NONE)
        return NO_SECTION;
    Slice heading = reader_line(view_reader(view), outline->commits.at[commit].first)->text;
    return section_titled(slice_from(heading, strlen(SECTION_MARK)));
}

Span sections_files(const View *view, size_t line) {
    Span lines = document_commit_span(view_document(view), line);
    return (Span){outline_files_before(view_outline(view), lines.start),
                  outline_files_before(view_outline(view), lines.end)};
}

size_t sections_find(const View *view, Section section) {
    const Outline *outline = view_outline(view);
    for (size_t i = 0; outline->has_sections && i < outline->commits.len; i++)
        if (sections_at(view, outline->commits.at[i].first) == section)
            return outline->commits.at[i].first;
    return NONE;
}

SectionSize sections_size(const View *view, size_t line) {
    Span files = sections_files(view, line);
    SectionSize size = {.files = files.end - files.start,
                        .is_whole = view_document(view)->complete ||
                                    vec_last(&view_outline(view)->commits)->first > line};
    for (size_t file = files.start; size.is_whole && file < files.end; file++) {
        size.added += view_file(view, file)->added;
        size.deleted += view_file(view, file)->deleted;
    }
    return size;
}
