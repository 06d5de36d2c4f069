/* --print: the view's rows as ANSI text. A long stretch is shared among threads by whole files,
 * each with a view of its own, while the document stands still. */
#include "ansi.h"
#include "base/limits.h"
#include "filters.h"
#include "report.h"
#include "view/paint.h"

#include <pthread.h>
#include <unistd.h>

enum {
    /* Each of these files may cost a run of git. Past them, colours are guessed from the hunks. */
    FILES_WITH_SOURCES = 50,
    MOST_THREADS = 4,
};
/* A smaller share is not worth a thread, and a larger one's output would have to be held. */
#define SMALLEST_SHARE (64 * KIB)
#define LARGEST_SHARE (4 * MIB)

typedef struct {
    View *view;
    Stream *stream; /* NULL for a helper, which gathers its output in `out` */
    Buffer out;
    Span lines;
    Pen pen;
    Row row;
    size_t file;
    Languages *languages;
    pthread_t thread;
} Printer;

typedef struct {
    const Config *config;
    size_t threads;
    size_t lines_seen; /* when rows were last written */
    Printer printers[MOST_THREADS];
} Press;

void filter_enter_file(View *view, const Item *item, size_t *entered) {
    if (item->file == *entered || item->kind != ITEM_CODE || item->file >= FILES_WITH_SOURCES)
        return;
    *entered = item->file;
    /* A hunk at the top of its file, with none after it, has nothing to guess. */
    const File *file = view_file(view, item->file);
    size_t hunks = reader_line(&view->reader, file->end - 1)->hunks;
    const Line *first = reader_line(&view->reader, file->body);
    if (first->new_next <= 1 && first->hunks == hunks)
        return;
    view->wanted_source = NONE;
    paint_prepare(view, item);
    if (view->wanted_source == item->file) {
        sources_trim(&view->sources);
        view_fetch_source(view, item->file);
        view->epoch++;
    }
}

static void *print_share(void *context) {
    Printer *printer = context;
    View *view = printer->view;
    Buffer *out = printer->stream ? &printer->stream->out : &printer->out;
    Item item;
    for (bool more = item_from(view, (Key){printer->lines.start, 0}, &item);
         more && item.key.line < printer->lines.end; more = item_after(view, item.key, &item)) {
        filter_enter_file(view, &item, &printer->file);
        size_t rows = sheet_rows(view, paint_prepare(view, &item), SIZE_MAX);
        for (size_t index = 0; index < rows; index++) {
            row_start(&printer->row, view->width, view->options.ascii);
            paint_item(view, &item, index, (Emphasis){0}, &printer->row);
            pen_add_row(&printer->pen, &printer->row, out);
            if (printer->stream && !stream_flush_if_full(printer->stream))
                return NULL;
        }
    }
    return NULL;
}

static bool start_helper(const Press *press, Printer *helper, Span lines) {
    const View *model = press->printers[0].view;
    if (!helper->view) {
        helper->languages =
            helper->languages ? helper->languages : config_new_languages(press->config);
        helper->view =
            view_new(model->document, model->options, model->sources.origin, helper->languages);
        if (!helper->view)
            return false;
        view_set_width(helper->view, model->width, model->width);
    }
    helper->view->moved.takes_open = model->moved.takes_open;
    helper->view->hides_counts = model->hides_counts;
    helper->lines = lines;
    return pthread_create(&helper->thread, NULL, print_share, helper) == 0;
}

/* Gives shares to helpers from the end backwards. Returns how many started, and shortens `lines`.
 */
static size_t share_out(Press *press, Span *lines) {
    const View *view = press->printers[0].view;
    size_t started = 0;
    while (started + 1 < press->threads && !view->annotations) {
        size_t share = (lines->end - lines->start) / (press->threads - started);
        size_t file = outline_file_before(view->outline, lines->end - share);
        Span taken = {file == NONE ? 0 : view_file(view, file)->first, lines->end};
        uint64_t bytes = document_bytes_between(view->document, taken.start, taken.end);
        if (taken.start <= lines->start || bytes < SMALLEST_SHARE || bytes > LARGEST_SHARE ||
            !start_helper(press, &press->printers[started + 1], taken))
            break;
        lines->end = taken.start;
        started++;
    }
    return started;
}

static void print_rows(Stream *stream, size_t end) {
    Press *press = stream->context;
    Printer *own = &press->printers[0];
    /* The line that it belongs to was written during a pause in the input. */
    if (reader_line(&own->view->reader, stream->done)->is.kind == TW_NO_NEWLINE &&
        stream->done == press->lines_seen)
        buffer_add_text(&stream->out, "\\ No newline at end of file\n");
    own->stream = stream;
    own->lines = (Span){stream->done, end};
    size_t helpers = share_out(press, &own->lines);
    print_share(own);
    for (Printer *helper = &press->printers[helpers]; helper > own; helper--) {
        pthread_join(helper->thread, NULL);
        helper->out.failed |= helper->view->reader.failed;
        stream_write(stream, &stream->out);
        stream_write(stream, &helper->out);
    }
    stream->done = end;
    press->lines_seen = own->view->document->line_count;
}

int filter_print(Feed *feed, View *view, const Config *config, const Theme *theme) {
    Press *press = calloc(1, sizeof *press);
    if (!press)
        return report("out of memory");
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    press->config = config;
    press->threads = processors > 1 ? min_size((size_t)processors, MOST_THREADS) : 1;
    press->printers[0].view = view;
    for (size_t i = 0; i < press->threads; i++) {
        press->printers[i].file = NONE;
        pen_init(&press->printers[i].pen, theme);
    }
    int status = stream_run(feed, view, print_rows, press);
    for (size_t i = 0; i < press->threads; i++) {
        Printer *printer = &press->printers[i];
        view_free(i > 0 ? printer->view : NULL);
        languages_free(printer->languages);
        row_free(&printer->row);
        buffer_free(&printer->out);
    }
    free(press);
    return status;
}
