#include "base/ini.h"

#include <ini.h>

typedef struct {
    Slice rest;
    int line, failed_line, failures;
    Error cause;
    IniHandler *handler;
    void *context;
} Reading;

static void note_failure(Reading *reading, const Error *cause) {
    if (reading->failures++ == 0) {
        reading->failed_line = reading->line;
        reading->cause = *cause;
    }
}

/* inih would read the tail of a long line as another line, so such a line is refused here. */
static char *next_line(char *out, int size, void *stream) {
    Reading *reading = stream;
    if (reading->rest.len == 0)
        return NULL;
    Slice line = slice_trim(slice_cut(&reading->rest, '\n'));
    reading->line++;
    if (slice_starts(line, "#") || slice_starts(line, ";"))
        line.len = 0;
    bool too_long = line.len + 3 > (size_t)size;
    if (too_long || slice_find_byte(line, '\0') != NONE) {
        Error cause;
        if (too_long)
            error_set(&cause, "the line is longer than %d bytes", size - 3);
        else
            error_set(&cause, "the line holds a NUL byte; save the file as UTF-8, not UTF-16");
        note_failure(reading, &cause);
        line.len = 0;
    }
    memcpy(out, line.ptr, line.len);
    memcpy(out + line.len, "\n", 2);
    return out;
}

static int take_setting(void *user, const char *section, const char *key, const char *value) {
    Reading *reading = user;
    Error cause = {""};
    if (!reading->handler(reading->context, section, key, value ? value : "", &cause))
        note_failure(reading, &cause);
    return 1;
}

bool ini_read(const char *name, Slice text, IniHandler *handler, void *context, Error *error) {
    Reading reading = {.rest = text, .handler = handler, .context = context};
    int malformed = ini_parse_stream(next_line, &reading, take_setting, &reading);
    if (malformed < 0)
        return fail_memory(error);
    int line = reading.failed_line;
    if (malformed > 0 && (line == 0 || malformed < line)) {
        line = malformed;
        error_set(&reading.cause, "expected 'name = value' or '[section]'");
    }
    int others = reading.failures + (malformed > 0) - 1;
    if (others > 0)
        return fail_with(error, "%s:%d: %s (and %d more)", name, line, reading.cause.text, others);
    return line == 0 || fail_with(error, "%s:%d: %s", name, line, reading.cause.text);
}
