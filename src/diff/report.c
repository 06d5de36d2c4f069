#include "diff/report.h"

#include "base/glyph.h"
#include "diff/quote.h"
#include "diff/unified.h"

bool report_problem(Report *report, const char *path, const char *cause) {
    Buffer line = {0};
    if (path) {
        glyph_add_safe(&line, slice_of(path), "");
        buffer_add_text(&line, ": ");
    }
    glyph_add_safe(&line, slice_of(cause), "");
    sink_write(report->problems, line.failed ? SLICE("out of memory") : buffer_slice(&line));
    buffer_free(&line);
    report->trouble = true;
    return false;
}

bool report_no_memory(Report *report) {
    report->writer.pending.failed = true; /* said once, when the comparison ends */
    report->writer.stopped = true;
    return false;
}

void report_name(Report *report, PatchName name, const char *also_quoted) {
    quote_add_name(&report->writer.pending, name.prefix, name.path, also_quoted);
}

bool difference_find(Report *report, const char *path, Slice old_text, Slice new_text,
                     Difference *difference) {
    *difference = (Difference){0};
    if (text_is_binary(old_text) || text_is_binary(new_text)) {
        difference->binary = !slice_equal(old_text, new_text);
        return true;
    }
    TwStatus status = script_find(old_text, new_text, report->options.space,
                                  report->options.context, &difference->script);
    return status == TW_OK ||
           report_problem(report, path,
                          status == TW_TOO_LARGE ? "too large to compare" : "out of memory");
}

void difference_free(Difference *difference) {
    script_free(&difference->script);
}

/* The tab tells patch where a name with spaces ends. */
static void add_name_line(Report *report, const char *marker, PatchName name) {
    buffer_add_text(&report->writer.pending, marker);
    report_name(report, name, "");
    buffer_add_text(&report->writer.pending, strchr(name.path, ' ') ? "\t\n" : "\n");
}

void report_difference(Report *report, PatchName old_name, PatchName new_name,
                       const Difference *difference) {
    if (!difference_exists(difference))
        return;
    report->different = true;
    if (difference->binary) {
        writer_add(&report->writer, SLICE("Binary files "));
        report_name(report, old_name, "");
        writer_add(&report->writer, SLICE(" and "));
        report_name(report, new_name, "");
        writer_add(&report->writer, SLICE(" differ\n"));
        return;
    }
    add_name_line(report, "--- ", old_name);
    add_name_line(report, "+++ ", new_name);
    unified_write(&difference->script, report->options.context, &report->writer);
}
