/* Names the public functions, so that the shared library takes only their code from the core, and
 * so depends only on the libraries that they use. */
#include "twain.h"

typedef void (*Export)(void);

const Export exports[] = {
    (Export)tw_unified,   (Export)tw_parse,       (Export)tw_word_split,
    (Export)tw_pair_runs, (Export)tw_remap_spans,
};
