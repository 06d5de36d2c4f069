/* From a forge's comments to notes. */
#pragma once

#include "forge/forge.h"

/* Reads the comments into an empty list, gives each its uid, and brings the notes of the session's
 * review into line with them. The pull request's commits must be here. Returns how many became
 * new notes or replies. */
size_t threads_update(Session *session, const Pull *pull, Comments *comments);
/* The comment that stands for the note with that uid, or NULL. */
const Comment *threads_find(const Comments *comments, const char *uid);
