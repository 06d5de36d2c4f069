/* --notes=mail: a review's replies, as a mailbox or as files. */
#pragma once

#include "base/buffer.h"
#include "review/database.h"

/* Adds the mailbox to `out`. Unless `folder` is NULL, it writes a file there for each reply
 * instead, all or none, and adds their paths. */
bool mail_command_write(const Review *review, const char *folder, Buffer *out, Error *error);
