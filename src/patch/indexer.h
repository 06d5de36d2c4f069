/* Cuts a document's bytes into lines as they come, and passes each through the parser to the
 * outline. It leaves checkpoints, and rulings on the lines that needed a look ahead. */
#pragma once

#include "patch/document.h"

/* Takes `bytes`, the newest in the document's store. */
bool indexer_take(Document *document, Slice bytes, Error *error);
/* Takes the lines that were waiting for more. */
bool indexer_finish(Document *document, Error *error);
