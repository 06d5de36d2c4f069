/* The part of GitHub's API that Gitea copies. */
#pragma once

#include "forge/forge.h"
#include "forge/value.h"

/* The path of something under repos/OWNER/NAME/KIND/NUMBER. */
const char *hub_path(Session *session, const char *kind, size_t number, const char *rest);
void hub_list_pulls(Session *session, Pulls *out);
Pull hub_read_pull(Session *session, size_t number);
/* `kind` keeps apart ids that are counted separately. */
Comment hub_comment(Session *session, const char *kind, const Value *value);
/* Adds the comments that are on no review. */
void hub_read_conversation(Session *session, const Pull *pull, Comments *out);
/* Adds a submitted review's summary, if it has one or a verdict. */
void hub_add_summary(Session *session, const Value *review, Comments *out);
void hub_refuse_pending(Session *session, const Pull *pull);
