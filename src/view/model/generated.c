#include "view/model/generated.h"

/* Generators sign their output at its top. */
enum { SIGNATURE_LINES = 5, SIGNATURE_BYTES = 200 };

static const char *reason_from_name(Slice name) {
    static const char *const lock_names[] = {"go.sum", "go.work.sum", "npm-shrinkwrap.json",
                                             "Package.resolved"};
    static const char *const lock_endings[] = {".lock",      "-lock.json", "-lock.yaml",
                                               ".lock.json", ".lockfile",  ".lock.hcl"};
    static const char *const generated_endings[] = {
        ".min.js", ".min.css", ".js.map", ".css.map", ".pb.go",        ".pb.cc",
        ".pb.h",   "_pb2.py",  ".g.dart", ".g.cs",    ".freezed.dart", ".Designer.cs",
    };
    for (size_t i = 0; i < COUNT_OF(lock_names); i++)
        if (slice_is(name, lock_names[i]))
            return "lock file";
    for (size_t i = 0; i < COUNT_OF(lock_endings); i++)
        if (slice_ends(name, lock_endings[i]))
            return "lock file";
    for (size_t i = 0; i < COUNT_OF(generated_endings); i++)
        if (slice_ends(name, generated_endings[i]))
            return "generated file";
    return NULL;
}

static bool is_signature(Slice line) {
    line = slice_trim(slice_head(line, SIGNATURE_BYTES));
    bool is_comment = slice_span(line, "/#*<;-%") > 0;
    return is_comment && (slice_find(line, SLICE("@generated")) != NONE ||
                          (slice_find(line, SLICE("enerated")) != NONE &&
                           slice_find(line, SLICE("DO NOT EDIT")) != NONE));
}

const char *generated_reason(Reader *reader, size_t file) {
    const Outline *outline = &reader->document->outline;
    const File *record = &outline->files.at[file];
    const char *reason = reason_from_name(slice_basename(outline_path(outline, record)));
    size_t end = min_size(record->end, record->body + 2 * (size_t)SIGNATURE_LINES);
    for (size_t index = record->body; !reason && index < end; index++) {
        const Line *line = reader_line(reader, index);
        size_t number = record->flags & FILE_DELETED ? line->is.old_no : line->is.new_no;
        if (number > 0 && number <= SIGNATURE_LINES && is_signature(line_content(line)))
            reason = "generated file";
    }
    return reason;
}
