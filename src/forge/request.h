/* Requests to a forge's API, by way of gh, glab or curl. A path is relative to the API's root. An
 * answer other than success fails the session, with a message that says what to do. */
#pragma once

#include "forge/value.h"

const Value *request_get(Session *session, const char *path);
const char *request_text(Session *session, const char *path);
/* The first entry of a list, which is read through all its pages. */
const Value *request_list(Session *session, const char *path);

/* One that does no harm if it is made twice. `json` may be NULL. */
const Value *request_repeatable(Session *session, const char *method, const char *path,
                                const char *json);
/* One that must not be. `uid` is a marker that will be there if it has worked. */
const Value *request_once(Session *session, const char *method, const char *path, const char *json,
                          const char *uid);
