/* --print: the view's rows as ANSI text. A long stretch is shared among threads by whole files,
 * each with a view of its own, while the document stands still. */
#include "base/limits.h"
#include "cli/report.h"
#include "filter/filters.h"
#include "term/ansi.h"
#include "view/layout/paint.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    /* Each of these files may cost a run of git. Past them, colours are guessed from the hunks. */
    FILES_WITH_SOURCES = 30,
    /* So many that are not at hand, before any that is, mean a diff from some other repository. */
    MOST_MISSING = 3,
    MOST_THREADS = 4,
    MOST_SHARES = 32, /* enough that the threads finish together */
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
    size_t file;
    Languages *languages;
    pthread_t thread;
} Printer;

struct Printing {
    const Config *config;
    size_t threads;
    size_t lines_seen; /* when rows were last written */
    Printer printers[MOST_THREADS];
    Share shares[MOST_SHARES];
    size_t share_count;
    atomic_size_t next_share;
    /* Buffers that were written are filled again: fresh memory costs more than the lock. */
    pthread_mutex_t lock;
    Buffer spares[MOST_SHARES];
    size_t spare_count;
};

void filter_enter_file(View *view, const Item *item, size_t *entered) {
    if (item->file == *entered || item->kind != ITEM_CODE || item->file >= FILES_WITH_SOURCES)
        return;
    size_t missing = 0;
    for (size_t file = 0; view->texts.kept.len == 0 && file < item->file; file++)
        missing += (view_state(view, file) & STATE_NO_SOURCE) != 0;
    if (missing >= MOST_MISSING)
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
        file_texts_trim(&view->texts);
        view_fetch_source(view, item->file);
        view->epoch++;
    }
}

/* With a `stream`, whose buffer `out` is, rows are written as they are made. */
static void print_lines(Printer *printer, Span lines, Buffer *out, Stream *stream) {
    View *view = printer->view;
    Item item;
    for (bool more = item_from(view, (ItemId){lines.start, 0}, &item);
         more && item.id.line < lines.end; more = item_after(view, item.id, &item)) {
        filter_enter_file(view, &item, &printer->file);
        size_t rows = layout_rows(view, paint_prepare(view, &item), SIZE_MAX);
        for (size_t index = 0; index < rows; index++) {
            row_start(&printer->row, view->width, view->options.ascii);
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
    share->out.failed |= printer->view->reader.failed;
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
        helper->languages =
            helper->languages ? helper->languages : config_new_languages(printing->config);
        helper->view =
            view_new(model->document, model->options, model->texts.origin, helper->languages);
        if (!helper->view)
            return false;
        view_set_width(helper->view, model->width, model->width);
    }
    helper->view->moved.takes_open = model->moved.takes_open;
    helper->view->hides_counts = model->hides_counts;
    return pthread_create(&helper->thread, NULL, help_print, helper) == 0;
}

/* A share ends before a file; before a commit if one is near, so that its moves are found once. */
static void cut_into_shares(Printing *printing, Span lines) {
    const View *view = printing->printers[0].view;
    size_t step = (lines.end - lines.start) / MOST_SHARES + 1;
    printing->share_count = 0;
    printing->next_share = 0;
    for (size_t i = 1, start = lines.start; i <= MOST_SHARES; i++) {
        size_t wanted = lines.start + i * step;
        size_t file = outline_file_before(view->outline, wanted);
        size_t commit = document_commit_span(view->document, wanted).start;
        size_t end = i == MOST_SHARES             ? lines.end
                     : commit + 5 * step > wanted ? commit
                     : file == NONE               ? 0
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
    printing->spares[printing->spare_count++] = printing->shares[index].out;
    pthread_mutex_unlock(&printing->lock);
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
    if (reader_line(&view->reader, stream->done)->is.kind == TW_NO_NEWLINE &&
        stream->done == printing->lines_seen)
        buffer_add_text(&stream->out, "\\ No newline at end of file\n");
    Span lines = {stream->done, end};
    uint64_t bytes = document_bytes_between(view->document, lines.start, lines.end);
    if (printing->threads > 1 && !view->annotations && bytes >= SHORTEST_SHARED &&
        bytes <= LONGEST_SHARED &&
        outline_file_before(view->outline, lines.start) !=
            outline_file_before(view->outline, end - 1))
        print_together(printing, lines, stream);
    else
        print_lines(&printing->printers[0], lines, &stream->out, stream);
    stream->done = end;
    printing->lines_seen = view->document->line_count;
}

int filter_print(Feed *feed, View *view, const Config *config, const Theme *theme) {
    Printing *printing = calloc(1, sizeof *printing);
    if (!printing)
        return report("out of memory");
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    pthread_mutex_init(&printing->lock, NULL);
    printing->config = config;
    printing->threads = processors > 1 ? min_size((size_t)processors, MOST_THREADS) : 1;
    printing->printers[0].view = view;
    for (size_t i = 0; i < printing->threads; i++) {
        printing->printers[i].printing = printing;
        printing->printers[i].file = NONE;
        pen_init(&printing->printers[i].pen, theme);
    }
    int status = stream_run(feed, view, print_rows, printing);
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
