#include "source/reading.h"

#include "view/model/listing.h"

Reading *reading_open(Source *source, const Config *config, bool viewed, Error *error) {
    Reading *reading = calloc(1, sizeof *reading);
    error_set(error, "out of memory");
    if (!reading)
        return NULL;
    if (feed_open(&reading->feed, source, viewed))
        reading->view = view_new(&reading->feed.document, options_for_view(&config->options),
                                 config->languages, source->compared);
    else
        *error = reading->feed.error;
    if (!reading->view) {
        reading_free(reading, false);
        return NULL;
    }
    if (source->type->is_file)
        listing_name(reading->view, slice_of(source->name));
    reading->viewport = (Viewport){.view = reading->view, .side = SIDE_NEW};
    return reading;
}

void reading_free(Reading *reading, bool may_wait) {
    if (!reading)
        return;
    view_free(reading->view);
    feed_free(&reading->feed, may_wait);
    free(reading);
}

bool reading_fits(Reading *reading, size_t rows) {
    ViewOptions shown = view_options(reading->view);
    ViewOptions printed = shown;
    printed.folds = false;
    printed.defers_moves = true; /* a commit that long does not fit, whatever its labels */
    view_set_options(reading->view, printed);
    bool fits = pos_move(reading->view, &(RowPos){0}, true, rows) + 1 < rows;
    view_set_options(reading->view, shown);
    return fits;
}
