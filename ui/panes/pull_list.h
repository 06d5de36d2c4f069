/* The open pull requests, to filter and choose from. It is the only pane of its app. */
#pragma once

#include "app/app.h"
#include "forge/forge.h"

/* Borrows both. A choice sets `*chosen` to its number; that, or giving up, quits. */
bool pull_list_open(App *app, const Site *site, const Pulls *pulls, size_t *chosen);
