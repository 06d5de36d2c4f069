#include "source/reading.h"

#include "view/model/annotations.h"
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
    reading->options = &config->options;
    reading_reset_options(reading);
    if (source->type->is_file)
        listing_name(reading->view, slice_of(source->name));
    annotations_show_review(reading->view, reading->feed.run.snapshot);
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

bool reading_is_text(const Reading *reading) {
    const Outline *outline = &reading->feed.document.outline;
    return outline->files.len == 0 && outline->commits.len == 0;
}

void reading_reset_options(Reading *reading) {
    const LessHabits *habits = &reading->options->habits;
    ViewOptions options = options_for_view(reading->options);
    reading->follows_less =
        reading->feed.document.outline.files.len == 0 &&
        (habits->chops || habits->numbers || habits->ignores_case || habits->tab_width > 0);
    if (reading->follows_less) {
        options.wrap &= !habits->chops;
        options.numbers_text |= habits->numbers;
        options.ignores_case |= habits->ignores_case;
        options.tab_width = habits->tab_width ? habits->tab_width : options.tab_width;
    }
    view_set_options(reading->view, options);
}

void reading_copy_options(Reading *reading, const Reading *model) {
    view_set_options(reading->view, view_options(model->view));
    reading->follows_less = model->follows_less;
}

void reading_adapt(Reading *reading) {
    if (!reading->follows_less || reading->feed.document.outline.files.len == 0)
        return;
    ViewOptions usual = options_for_view(reading->options);
    ViewOptions options = view_options(reading->view);
    options.wrap = usual.wrap;
    options.ignores_case = usual.ignores_case;
    options.tab_width = usual.tab_width;
    view_set_shift(reading->view, 0);
    view_set_options(reading->view, options);
    reading->follows_less = false;
}

bool reading_fits(Reading *reading, size_t rows) {
    const Document *document = &reading->feed.document;
    reading_adapt(reading);
    ViewOptions shown = view_options(reading->view);
    ViewOptions printed = shown;
    printed.folds = false;
    printed.defers_moves = true; /* a commit that long does not fit, whatever its labels */
    bool chops_text = !shown.wrap && document->outline.files.len == 0;
    printed.wrap |= chops_text;
    view_set_options(reading->view, printed);
    size_t needed = pos_move(reading->view, &(RowPos){0}, true, rows) + 1;
    view_set_options(reading->view, shown);
    return needed < rows && !(chops_text && needed > max_size(document->line_count, 1));
}
