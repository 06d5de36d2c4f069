/* --print: the view's rows as ANSI text. A long stretch is shared among threads by whole files,
 * each with a view of its own, while the document stands still. */
#include "base/limits.h"
#include "cli/report.h"
#include "filter/filters.h"
#include "filter/stream.h"
#include "term/ansi.h"
#include "view/layout/paint.h"
#include "view/model/annotations.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    MOST_THREADS = 4,
    MOST_SHARES = 64, /* enough that the threads finish together */
};
/* A shorter stretch is not worth a thread, and a longer one's output would have to be held. */
#define SHORTEST_SHARED (64 * KIB)
#define LONGEST_SHARED (12 * MIB)

typedef struct {
    Span lines;
    Buffer out;
    atomic_bool is_done;
} Share;

typedef struct Printing Printing;

typedef struct {
    Printing *printing;
    View *view;
    Pen pen;
    Row row;
    Supplied supplied;
    Languages *languages;
    pthread_t thread;
} Printer;

struct Printing {
    const Filtering *filtering;
    size_t threads;
    size_t lines_seen; /* when rows were last written */
    Printer printers[MOST_THREADS];
    Share shares[MOST_SHARES];
    size_t share_count;
    atomic_size_t next_share;
    /* A few buffers that were written are filled again: fresh memory costs more than the lock. */
    pthread_mutex_t lock;
    Buffer spares[MOST_THREADS];
    size_t spare_count;
};

/* With a `stream`, whose buffer `out` is, rows are written as they are made. */
static void print_lines(Printer *printer, Span lines, Buffer *out, Stream *stream) {
    View *view = printer->view;
    size_t width = view_width(view);
    bool ascii = view_options(view).ascii;
    Item item;
    for (bool more = item_from(view, (ItemId){lines.start, 0}, &item);
         more && item.id.line < lines.end; more = item_after(view, item.id, &item)) {
        supply_item(printer->printing->filtering->supplier, view, &item, &printer->supplied);
        size_t rows = layout_rows(view, paint_prepare(view, &item), SIZE_MAX);
        for (size_t index = 0; index < rows; index++) {
            row_start(&printer->row, width, ascii);
            paint_item(view, &item, index, (Emphasis){0}, &printer->row);
            pen_add_row(&printer->pen, &printer->row, out);
            if (stream && !stream_flush_if_full(stream))
                return;
        }
    }
}

static bool print_next_share(Printer *printer) {
    Printing *printing = printer->printing;
    size_t index = printing->next_share++;
    if (index >= printing->share_count)
        return false;
    Share *share = &printing->shares[index];
    pthread_mutex_lock(&printing->lock);
    share->out = printing->spare_count ? printing->spares[--printing->spare_count] : (Buffer){0};
    pthread_mutex_unlock(&printing->lock);
    print_lines(printer, share->lines, &share->out, NULL);
    share->out.failed |= view_problem(printer->view) != NULL;
    share->is_done = true;
    return true;
}

static void *help_print(void *printer) {
    while (print_next_share(printer))
        continue;
    return NULL;
}

static bool start_helper(Printing *printing, Printer *helper) {
    const View *model = printing->printers[0].view;
    if (!helper->view) {
        helper->languages = helper->languages ? helper->languages
                                              : config_new_languages(printing->filtering->config);
        helper->view = view_new(view_document(model), view_options(model), helper->languages,
                                printing->filtering->reading->feed.source->compared);
        if (!helper->view)
            return false;
        annotations_show_review(helper->view, printing->filtering->reading->feed.run.snapshot);
        view_set_width(helper->view, view_width(model), view_width(model));
    }
    view_set_options(helper->view, view_options(model));
    return pthread_create(&helper->thread, NULL, help_print, helper) == 0;
}

/* Each thread that has part of a commit must study all of it. So a commit is cut only if it is
 * long, and what follows it would not keep the other threads busy. */
static bool is_worth_cutting(const Printing *printing, Span commit, Span lines) {
    size_t len = min_size(commit.end, lines.end) - max_size(commit.start, lines.start);
    return len > (lines.end - lines.start) / 8 &&
           len * (printing->threads - 1) > 2 * sub_size(lines.end, commit.end);
}

/* A share ends before a commit or a file. */
static void cut_into_shares(Printing *printing, Span lines) {
    const View *view = printing->printers[0].view;
    size_t step = (lines.end - lines.start) / MOST_SHARES + 1;
    printing->share_count = 0;
    printing->next_share = 0;
    for (size_t i = 1, start = lines.start; i <= MOST_SHARES; i++) {
        size_t wanted = lines.start + i * step;
        size_t file = outline_file_before(view_outline(view), wanted);
        Span commit = document_change_span(view_document(view), min_size(wanted, lines.end - 1));
        size_t end = i == MOST_SHARES                             ? lines.end
                     : !is_worth_cutting(printing, commit, lines) ? commit.start
                     : file == NONE                               ? 0
                                                                  : view_file(view, file)->first;
        if (end <= start || end > lines.end)
            continue;
        Share *share = &printing->shares[printing->share_count++];
        share->lines = (Span){start, end};
        share->is_done = false;
        start = end;
    }
}

static void write_share(Printing *printing, size_t index, Stream *stream) {
    stream_write(stream, &printing->shares[index].out);
    pthread_mutex_lock(&printing->lock);
    bool is_kept = printing->spare_count < COUNT_OF(printing->spares);
    if (is_kept)
        printing->spares[printing->spare_count++] = printing->shares[index].out;
    pthread_mutex_unlock(&printing->lock);
    if (!is_kept)
        buffer_free(&printing->shares[index].out);
}

static void print_together(Printing *printing, Span lines, Stream *stream) {
    cut_into_shares(printing, lines);
    size_t running = 1;
    while (running < min_size(printing->threads, printing->share_count) &&
           start_helper(printing, &printing->printers[running]))
        running++;
    stream_write(stream, &stream->out);
    size_t written = 0;
    while (print_next_share(&printing->printers[0]))
        while (written < printing->share_count && printing->shares[written].is_done)
            write_share(printing, written++, stream);
    while (running > 1)
        pthread_join(printing->printers[--running].thread, NULL);
    while (written < printing->share_count)
        write_share(printing, written++, stream);
}

static void print_rows(Stream *stream, size_t end) {
    Printing *printing = stream->context;
    View *view = stream->view;
    /* The line that it belongs to was written during a pause in the input. */
    if (reader_line(view_reader(view), stream->done)->is.kind == TW_NO_NEWLINE &&
        stream->done == printing->lines_seen)
        buffer_add_text(&stream->out, "\\ No newline at end of file\n");
    Span lines = {stream->done, end};
    uint64_t bytes = document_bytes_between(view_document(view), lines.start, lines.end);
    if (printing->threads > 1 && !printing->filtering->supplier->review.database &&
        bytes >= SHORTEST_SHARED && bytes <= LONGEST_SHARED &&
        outline_file_before(view_outline(view), lines.start) !=
            outline_file_before(view_outline(view), end - 1))
        print_together(printing, lines, stream);
    else
        print_lines(&printing->printers[0], lines, &stream->out, stream);
    stream->done = end;
    printing->lines_seen = view_document(view)->line_count;
}

int filter_print(const Filtering *filtering) {
    Printing *printing = calloc(1, sizeof *printing);
    if (!printing)
        return report("out of memory");
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    pthread_mutex_init(&printing->lock, NULL);
    printing->filtering = filtering;
    printing->threads = processors > 1 ? min_size((size_t)processors, MOST_THREADS) : 1;
    printing->printers[0].view = filtering->reading->view;
    for (size_t i = 0; i < printing->threads; i++) {
        printing->printers[i].printing = printing;
        pen_init(&printing->printers[i].pen, filtering->theme);
    }
    int status = stream_run(filtering->reading, print_rows, printing);
    for (size_t i = 0; i < printing->threads; i++) {
        Printer *printer = &printing->printers[i];
        view_free(i > 0 ? printer->view : NULL);
        languages_free(printer->languages);
        row_free(&printer->row);
    }
    while (printing->spare_count > 0)
        buffer_free(&printing->spares[--printing->spare_count]);
    pthread_mutex_destroy(&printing->lock);
    free(printing);
    return status;
}
